package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// unitKernels emits those that count and find one code unit.
func unitKernels() {
	for _, bits := range []int{8, 16} {
		count(begin("unitsCount", bits))
		index(begin("unitsIndex", bits))
		lastIndex(begin("unitsLastIndex", bits))
	}
}

// A unitKernel is a function in the making, with its arguments loaded.
type unitKernel struct {
	wide    bool
	text, n reg.GPVirtual
	unit    reg.VecVirtual
}

func begin(name string, bits int) unitKernel {
	TEXT(fmt.Sprint(name, bits), NOSPLIT, "func(text []byte, unit uint16) int")
	broadcast := VPBROADCASTB
	if bits == 16 {
		broadcast = VPBROADCASTW
	}
	text, n := slice("text")
	return unitKernel{bits == 16, text, n, broadcastParam("unit", broadcast)}
}

func (k unitKernel) at(i reg.Register, disp int) Mem {
	return Mem{Base: k.text, Index: i, Scale: 1, Disp: disp}
}

func (k unitKernel) compare(m Mem) reg.VecVirtual {
	if k.wide {
		return apply(VPCMPEQW, m, k.unit)
	}
	return apply(VPCMPEQB, m, k.unit)
}

func (k unitKernel) compareStride(m Mem) (equal [4]reg.VecVirtual) {
	for i := range equal {
		equal[i] = k.compare(m.Offset(i * vector))
	}
	return equal
}

// partial returns the mask of the size bytes at start, where size is below 32.
// It loads a whole vector, from whichever end keeps the load inside the pages
// that those bytes occupy.
func (k unitKernel) partial(start reg.Register, size reg.GPVirtual) reg.GPVirtual {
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

func count(k unitKernel) {
	total := GP64()
	add := func(mask reg.GPVirtual) {
		POPCNTL(mask.As32(), mask.As32())
		ADDQ(mask, total)
	}
	XORL(total.As32(), total.As32())
	CMPQ(k.n, U32(stride))
	JB(LabelRef("short"))
	zero, sums := zeros(), zeros()
	while("strides", k.n, stride, func() {
		hits := reduce(VPADDB, k.compareStride(Mem{Base: k.text}))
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
	add(k.partial(k.text, k.n))
	if k.wide {
		Comment("Both bytes of each unit were counted.")
		SHRQ(U8(1), total)
	}
	finish(total)
}

func index(k unitKernel) {
	p, mask := GP64(), GP64()
	MOVQ(k.text, p)
	var equal [4]reg.VecVirtual
	while("strides", k.n, stride, func() {
		equal = k.compareStride(Mem{Base: p})
		testMask(reduce(VPOR, equal))
		JNZ(LabelRef("inStride"))
		ADDQ(U32(stride), p)
	})
	while("vectors", k.n, vector, func() {
		VPMOVMSKB(k.compare(Mem{Base: p}), mask.As32())
		TESTL(mask.As32(), mask.As32())
		JNZ(LabelRef("inMask"))
		ADDQ(U8(vector), p)
	})
	MOVQ(k.partial(p, k.n), mask)
	missUnless(mask)

	Label("inStride")
	low, high := bitsOf(equal[0], equal[1]), bitsOf(equal[2], equal[3])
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

func lastIndex(k unitKernel) {
	// When a hit is found, mask describes the bytes from offset base on.
	base, mask := GP64(), GP64()
	var equal [4]reg.VecVirtual
	while("strides", k.n, stride, func() {
		equal = k.compareStride(k.at(k.n, -stride))
		testMask(reduce(VPOR, equal))
		JNZ(LabelRef("inStride"))
	})
	while("vectors", k.n, vector, func() {
		LEAQ(Mem{Base: k.n, Disp: -vector}, base)
		VPMOVMSKB(k.compare(k.at(base, 0)), mask.As32())
		TESTL(mask.As32(), mask.As32())
		JNZ(LabelRef("inMask"))
	})
	XORL(base.As32(), base.As32())
	MOVQ(k.partial(k.text, k.n), mask)
	missUnless(mask)

	Label("inStride")
	low, high := bitsOf(equal[0], equal[1]), bitsOf(equal[2], equal[3])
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
