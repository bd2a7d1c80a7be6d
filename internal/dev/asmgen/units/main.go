// Command units generates the AVX2 kernels that count and find one code unit.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

const (
	vector = 32
	stride = 4 * vector
	page   = 4096 // the smallest that amd64 has
)

func main() {
	ConstraintExpr("!purego")
	for _, bits := range []int{8, 16} {
		count(begin("unitsCount", bits))
		index(begin("unitsIndex", bits))
		lastIndex(begin("unitsLastIndex", bits))
	}
	Generate()
}

// A kernel is a function in the making, with its arguments loaded.
type kernel struct {
	wide    bool
	text, n reg.Register
	unit    reg.VecVirtual
}

func begin(name string, bits int) kernel {
	TEXT(fmt.Sprint(name, bits), NOSPLIT, "func(text []byte, unit uint16) int")
	k := kernel{bits == 16, Load(Param("text").Base(), GP64()), Load(Param("text").Len(), GP64()), YMM()}
	VMOVD(Load(Param("unit"), GP32()), k.unit.AsX())
	if k.wide {
		VPBROADCASTW(k.unit.AsX(), k.unit)
	} else {
		VPBROADCASTB(k.unit.AsX(), k.unit)
	}
	return k
}

func finish(result reg.Register) {
	VZEROUPPER()
	Store(result, ReturnIndex(0))
	RET()
}

func (k kernel) at(i reg.Register, disp int) Mem {
	return Mem{Base: k.text, Index: i, Scale: 1, Disp: disp}
}

func (k kernel) compare(m Mem) reg.VecVirtual {
	equal := YMM()
	if k.wide {
		VPCMPEQW(m, k.unit, equal)
	} else {
		VPCMPEQB(m, k.unit, equal)
	}
	return equal
}

func (k kernel) compareStride(m Mem) (equal [4]reg.VecVirtual) {
	for i := range equal {
		equal[i] = k.compare(m.Offset(i * vector))
	}
	return equal
}

func maskOf(v reg.VecVirtual) reg.GPVirtual {
	mask := GP64()
	VPMOVMSKB(v, mask.As32())
	return mask
}

// reduce folds four vectors into one with op.
func reduce(op func(a, b, dst Op), v [4]reg.VecVirtual) reg.VecVirtual {
	a, b := YMM(), YMM()
	op(v[0], v[1], a)
	op(v[2], v[3], b)
	op(a, b, a)
	return a
}

// halves returns the masks of the first and the second 64 bytes of a stride.
func halves(equal [4]reg.VecVirtual) (low, high reg.GPVirtual) {
	join := func(a, b reg.VecVirtual) reg.GPVirtual {
		mask := maskOf(b)
		SHLQ(U8(vector), mask)
		ORQ(maskOf(a), mask)
		return mask
	}
	return join(equal[0], equal[1]), join(equal[2], equal[3])
}

// partial returns the mask of the size bytes at start, where size is below 32.
// It loads a whole vector, from whichever end keeps the load inside the pages
// that those bytes occupy.
func (k kernel) partial(start reg.Register, size reg.GPVirtual) reg.GPVirtual {
	mask, scratch := GP64(), GP64()
	XORL(mask.As32(), mask.As32())
	TESTQ(size, size)
	JZ(LabelRef("masked"))
	MOVQ(start, scratch)
	ANDL(U32(page-1), scratch.As32())
	CMPL(scratch.As32(), U32(page-vector))
	JA(LabelRef("pageEnd"))
	BZHIQ(size, maskOf(k.compare(Mem{Base: start})), mask)
	JMP(LabelRef("masked"))

	Label("pageEnd")
	SHLXQ(size, maskOf(k.compare(Mem{Base: start, Index: size, Scale: 1, Disp: -vector})), mask)
	SHRQ(U8(vector), mask)
	Label("masked")
	return mask
}

// while emits a loop that runs body as long as step bytes are left.
func while(name string, left reg.Register, step int, body func()) {
	CMPQ(left, U32(step))
	JB(LabelRef(name + "Done"))
	Label(name)
	body()
	SUBQ(U32(step), left)
	CMPQ(left, U32(step))
	JAE(LabelRef(name))
	Label(name + "Done")
}

func count(k kernel) {
	total, zero, sums := GP64(), YMM(), YMM()
	add := func(mask reg.GPVirtual) {
		POPCNTL(mask.As32(), mask.As32())
		ADDQ(mask, total)
	}
	XORL(total.As32(), total.As32())
	CMPQ(k.n, U32(stride))
	JB(LabelRef("short"))
	VPXOR(zero, zero, zero)
	VPXOR(sums, sums, sums)
	while("strides", k.n, stride, func() {
		hits := reduce(func(a, b, dst Op) { VPADDB(a, b, dst) }, k.compareStride(Mem{Base: k.text}))
		VPABSB(hits, hits)
		VPSADBW(zero, hits, hits)
		VPADDQ(hits, sums, sums)
		ADDQ(U32(stride), k.text)
	})
	upper := XMM()
	VEXTRACTI128(U8(1), sums, upper)
	VPADDQ(sums.AsX(), upper, upper)
	VPSRLDQ(U8(8), upper, sums.AsX())
	VPADDQ(sums.AsX(), upper, upper)
	VMOVQ(upper, total)

	Label("short")
	while("vectors", k.n, vector, func() {
		add(maskOf(k.compare(Mem{Base: k.text})))
		ADDQ(U8(vector), k.text)
	})
	add(k.partial(k.text, k.n.(reg.GPVirtual)))
	if k.wide {
		Comment("Both bytes of each unit were counted.")
		SHRQ(U8(1), total)
	}
	finish(total)
}

func index(k kernel) {
	p, mask := GP64(), GP64()
	MOVQ(k.text, p)
	var equal [4]reg.VecVirtual
	while("strides", k.n, stride, func() {
		equal = k.compareStride(Mem{Base: p})
		hits := maskOf(reduce(VPOR, equal))
		TESTL(hits.As32(), hits.As32())
		JNZ(LabelRef("inStride"))
		ADDQ(U32(stride), p)
	})
	while("vectors", k.n, vector, func() {
		VPMOVMSKB(k.compare(Mem{Base: p}), mask.As32())
		TESTL(mask.As32(), mask.As32())
		JNZ(LabelRef("inMask"))
		ADDQ(U8(vector), p)
	})
	MOVQ(k.partial(p, k.n.(reg.GPVirtual)), mask)
	missUnless(mask)

	Label("inStride")
	low, high := halves(equal)
	second := GP64()
	LEAQ(Mem{Base: p, Disp: 2 * vector}, second)
	MOVQ(low, mask)
	TESTQ(low, low)
	CMOVQEQ(high, mask)
	CMOVQEQ(second, p)

	Label("inMask")
	TZCNTQ(mask, mask)
	SUBQ(k.text, p)
	ADDQ(mask, p)
	finish(p)
}

func lastIndex(k kernel) {
	// When a hit is found, mask describes the bytes from offset base on.
	base, mask := GP64(), GP64()
	var equal [4]reg.VecVirtual
	while("strides", k.n, stride, func() {
		equal = k.compareStride(k.at(k.n, -stride))
		hits := maskOf(reduce(VPOR, equal))
		TESTL(hits.As32(), hits.As32())
		JNZ(LabelRef("inStride"))
	})
	while("vectors", k.n, vector, func() {
		LEAQ(Mem{Base: k.n, Disp: -vector}, base)
		VPMOVMSKB(k.compare(k.at(base, 0)), mask.As32())
		TESTL(mask.As32(), mask.As32())
		JNZ(LabelRef("inMask"))
	})
	XORL(base.As32(), base.As32())
	MOVQ(k.partial(k.text, k.n.(reg.GPVirtual)), mask)
	missUnless(mask)

	Label("inStride")
	low, high := halves(equal)
	LEAQ(Mem{Base: k.n, Disp: -2 * vector}, base)
	SUBQ(U32(stride), k.n)
	MOVQ(high, mask)
	TESTQ(high, high)
	CMOVQEQ(low, mask)
	CMOVQEQ(k.n, base)

	Label("inMask")
	BSRQ(mask, mask)
	ADDQ(mask, base)
	if k.wide {
		DECQ(base)
	}
	finish(base)
}

// missUnless returns -1 if mask is empty, and otherwise jumps to inMask.
func missUnless(mask reg.GPVirtual) {
	TESTQ(mask, mask)
	JNZ(LabelRef("inMask"))
	DECQ(mask)
	finish(mask)
}
