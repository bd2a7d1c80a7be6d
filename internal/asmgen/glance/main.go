// Command glance generates the AVX2 kernels of simd.Glance.
package main

import (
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
	kernel("glance8", 1, build.VPBROADCASTB, build.VPCMPEQB)
	kernel("glance16", 2, build.VPBROADCASTW, build.VPCMPEQW)
	build.Generate()
}

// kernel emits two loops. One tests a vector at a time and can locate a hit. The
// other only skips blocks, on the needle's ends alone for as long as they suffice.
func kernel(name string, size int, broadcast, equal instruction) {
	build.TEXT(name, build.NOSPLIT, "func(text *byte, until int, needle *byte, last int) int")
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
	build.Label("window")
	build.CMPQ(pos, lastWindow)
	build.CMOVQGT(lastWindow, pos)
	build.VPMOVMSKB(narrow(nil, anchors, 0), hits.As32())
	build.TESTL(hits.As32(), hits.As32())
	build.JNZ(operand.LabelRef("found"))
	build.ADDQ(operand.U8(vector), pos)
	build.CMPQ(pos, careful)
	build.JLT(operand.LabelRef("window"))
	build.JMP(operand.LabelRef("test"))

	build.Label("block")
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
		build.JZ(operand.LabelRef("advance"))
	}
	build.LEAQ(operand.Mem{Base: pos, Disp: block}, careful)
	build.JMP(operand.LabelRef("window"))

	build.Label("advance")
	build.ADDQ(operand.U32(block), pos)
	build.Label("test")
	build.CMPQ(pos, lastBlock)
	build.JLE(operand.LabelRef("block"))
	build.CMPQ(pos, until)
	build.JLT(operand.LabelRef("window"))
	result(until)

	build.Label("found")
	build.TZCNTL(hits.As32(), hits.As32())
	build.ADDQ(hits, pos)
	result(pos)
}

// loadAnchors returns the needle's first unit, its last, the one halfway between,
// and the one halfway from that to the last.
func loadAnchors(size int, broadcast instruction) []anchor {
	text := build.Load(build.Param("text"), build.GP64())
	needle := build.Load(build.Param("needle"), build.GP64())
	last := build.Load(build.Param("last"), build.GP64())
	halfwayToLast := func(from reg.Register) reg.Register {
		offset := build.GP64()
		build.LEAQ(operand.Mem{Base: last, Index: from, Scale: 1}, offset)
		build.SHRQ(operand.U8(1), offset)
		build.ANDQ(operand.I8(-size), offset)
		return offset
	}
	first := build.GP64()
	build.XORL(first.As32(), first.As32())
	middle := halfwayToLast(first)

	var anchors []anchor
	for _, offset := range []reg.Register{first, last, middle, halfwayToLast(middle)} {
		a := anchor{offset, build.YMM()}
		broadcast(operand.Mem{Base: needle, Index: offset, Scale: 1}, a.value)
		build.ADDQ(text, a.base)
		anchors = append(anchors, a)
	}
	return anchors
}

func result(r reg.Register) {
	build.Store(r, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}
