// Command oneshot generates the AVX2 kernel of simd.OneShot.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vector       = 32
	blockVectors = 4
	block        = blockVectors * vector
)

type instruction = func(...operand.Op)

// An anchor is one unit of the needle, and the text shifted by its offset.
type anchor struct {
	base  reg.Register
	value reg.VecVirtual
}

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("oneShot", build.NOSPLIT, "func(text *byte, until int, needle *byte, last, size int) (pos int, match bool)")
	build.CMPQ(build.Load(build.Param("size"), build.GP64()), operand.U8(1))
	build.JEQ(operand.LabelRef("narrow"))
	kernel(2, build.VPBROADCASTW, build.VPCMPEQW)
	build.Label("narrow")
	kernel(1, build.VPBROADCASTB, build.VPCMPEQB)
	build.Generate()
}

// kernel emits two loops. One tests a vector at a time and can locate a hit. The
// other only skips blocks, on the needle's ends alone for as long as they suffice.
func kernel(size int, broadcast, equal instruction) {
	label := func(name string) string { return fmt.Sprint(name, 8*size) }
	anchors := loadAnchors(size, broadcast)
	until := build.Load(build.Param("until"), build.GP64())
	pos, careful, lastWindow, lastBlock, hits := build.GP64(), build.GP64(), build.GP64(), build.GP64(), build.GP64()
	build.XORL(pos.As32(), pos.As32())
	build.XORL(careful.As32(), careful.As32())
	build.LEAQ(operand.Mem{Base: until, Disp: -vector}, lastWindow)
	build.LEAQ(operand.Mem{Base: until, Disp: -block}, lastBlock)

	// narrow returns the lanes of passed, which may be nil, that pass some more anchors.
	narrow := func(passed reg.VecVirtual, anchors []anchor, disp int) reg.VecVirtual {
		for _, a := range anchors {
			one := build.YMM()
			equal(operand.Mem{Base: a.base, Index: pos, Scale: 1, Disp: disp}, a.value, one)
			if passed != nil {
				build.VPAND(passed, one, one)
			}
			passed = one
		}
		return passed
	}

	build.Comment("The last window is moved back, over positions that have already failed.")
	build.Label(label("window"))
	build.CMPQ(pos, lastWindow)
	build.CMOVQGT(lastWindow, pos)
	build.VPMOVMSKB(narrow(nil, anchors, 0), hits.As32())
	build.TESTL(hits.As32(), hits.As32())
	build.JNZ(operand.LabelRef(label("found")))
	build.ADDQ(operand.U8(vector), pos)
	build.CMPQ(pos, careful)
	build.JLT(operand.LabelRef(label("window")))
	build.JMP(operand.LabelRef(label("test")))

	build.Label(label("block"))
	var passed [blockVectors]reg.VecVirtual
	for _, pair := range [][]anchor{anchors[:2], anchors[2:]} {
		for i := range passed {
			passed[i] = narrow(passed[i], pair, i*vector)
		}
		low, high := build.YMM(), build.YMM()
		build.VPOR(passed[0], passed[1], low)
		build.VPOR(passed[2], passed[3], high)
		build.VPOR(low, high, low)
		build.VPMOVMSKB(low, hits.As32())
		build.TESTL(hits.As32(), hits.As32())
		build.JZ(operand.LabelRef(label("advance")))
	}
	build.LEAQ(operand.Mem{Base: pos, Disp: block}, careful)
	build.JMP(operand.LabelRef(label("window")))

	build.Label(label("advance"))
	build.ADDQ(operand.U32(block), pos)
	build.Label(label("test"))
	build.CMPQ(pos, lastBlock)
	build.JLE(operand.LabelRef(label("block")))
	build.CMPQ(pos, until)
	build.JLT(operand.LabelRef(label("window")))
	result(until, 0)

	build.Label(label("found"))
	build.TZCNTL(hits.As32(), hits.As32())
	build.ADDQ(hits, pos)
	compare(anchors[0].base, pos, size, label)
}

// loadAnchors returns the needle's first unit, its last, the one halfway between,
// and the one halfway from that to the last.
func loadAnchors(size int, broadcast instruction) []anchor {
	text := build.Load(build.Param("text"), build.GP64())
	needle := build.Load(build.Param("needle"), build.GP64())
	last := build.Load(build.Param("last"), build.GP64())
	middle, later := build.GP64(), build.GP64()
	half := func(r reg.Register) {
		build.SHRQ(operand.U8(1), r)
		if size > 1 {
			build.ANDQ(operand.I8(-size), r)
		}
	}
	build.MOVQ(last, middle)
	half(middle)
	build.LEAQ(operand.Mem{Base: middle, Index: last, Scale: 1}, later)
	half(later)

	anchors := []anchor{{text, build.YMM()}}
	broadcast(operand.Mem{Base: needle}, anchors[0].value)
	for _, offset := range []reg.Register{last, middle, later} {
		a := anchor{offset, build.YMM()}
		broadcast(operand.Mem{Base: needle, Index: offset, Scale: 1}, a.value)
		build.ADDQ(text, a.base)
		anchors = append(anchors, a)
	}
	return anchors
}

// compare returns pos, and whether the whole needle is there. It goes from the end
// to the start in pieces, of which the last may overlap the one before.
func compare(text, pos reg.Register, size int, label func(string) string) {
	const long, short = 16, 4
	needle, left := build.Load(build.Param("needle"), build.GP64()), build.Load(build.Param("last"), build.GP64())
	ref := func(name string) operand.LabelRef { return operand.LabelRef(label(name)) }
	build.ADDQ(pos, text)
	build.ADDQ(operand.U8(size), left)
	build.CMPQ(left, operand.U8(long))
	build.JLT(ref("brief"))

	pieces := func(name string, piece int, differ func(a, b operand.Mem)) {
		build.Label(label(name))
		differ(operand.Mem{Base: text, Index: left, Scale: 1, Disp: -piece}, operand.Mem{Base: needle, Index: left, Scale: 1, Disp: -piece})
		build.JNE(ref("differs"))
		build.SUBQ(operand.U8(piece), left)
		build.CMPQ(left, operand.U8(piece))
		build.JGT(ref(name))
		differ(operand.Mem{Base: text}, operand.Mem{Base: needle})
		build.JNE(ref("differs"))
	}
	pieces("long", long, func(a, b operand.Mem) {
		x := build.XMM()
		build.VMOVDQU(a, x)
		build.VPXOR(b, x, x)
		build.VPTEST(x, x)
	})
	result(pos, 1)

	build.Label(label("brief"))
	build.Comment("The anchors cover a needle of up to four units.")
	build.CMPQ(left, operand.U8(4*size))
	build.JLE(ref("whole"))
	pieces("short", short, func(a, b operand.Mem) {
		x := build.GP32()
		build.MOVL(a, x)
		build.CMPL(x, b)
	})
	build.Label(label("whole"))
	result(pos, 1)
	build.Label(label("differs"))
	result(pos, 0)
}

func result(pos reg.Register, match uint8) {
	build.Store(pos, build.ReturnIndex(0))
	slot, err := build.ReturnIndex(1).Resolve()
	if err != nil {
		panic(err)
	}
	build.MOVB(operand.U8(match), slot.Addr)
	build.VZEROUPPER()
	build.RET()
}
