// Command skim generates the AVX2 kernels of simd.Skim.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	anchors      = 3
	vector       = 32
	blockVectors = 4

	// ahead is how far the loop prefetches, since the processor's own prefetching
	// stops at each page. It must ask for every line: every other is worse than none.
	ahead     = 2048
	cacheLine = 64
)

func main() {
	build.ConstraintExpr("!purego")
	kernel("skim8", build.VPCMPEQB, build.VPMINUB)
	kernel("skim16", build.VPCMPEQW, build.VPMINUW)
	build.Generate()
}

// kernel emits a function that returns the offset of the first block of text[:n]
// with a candidate or a unit that is not plain, or n.
func kernel(name string, equal, least func(...operand.Op)) {
	build.TEXT(name, build.NOSPLIT, "func(text *byte, n int, offsets *[3]int, lanes *[7]uint32) int")
	text := build.Load(build.Param("text"), build.GP64())
	n := build.Load(build.Param("n"), build.GP64())
	offsets := build.Load(build.Param("offsets"), build.GP64())
	lanes := build.Load(build.Param("lanes"), build.GP64())
	broadcast := func(i int) reg.VecVirtual {
		v := build.YMM()
		build.VPBROADCASTD(operand.Mem{Base: lanes, Disp: 4 * i}, v)
		return v
	}
	var base [anchors]reg.Register
	var value, mask [anchors]reg.VecVirtual
	for i := range anchors {
		base[i], value[i], mask[i] = build.GP64(), broadcast(i), broadcast(anchors+i)
		build.MOVQ(operand.Mem{Base: offsets, Disp: 8 * i}, base[i])
		build.ADDQ(text, base[i])
	}
	ceiling, zero, pos := broadcast(2*anchors), build.YMM(), build.GP64()
	build.VPXOR(zero, zero, zero)
	build.XORQ(pos, pos)
	build.JMP(operand.LabelRef("test"))

	build.Label("block")
	for line := 0; line < blockVectors*vector; line += cacheLine {
		build.PREFETCHT0(operand.Mem{Base: base[0], Index: pos, Scale: 1, Disp: ahead + line})
	}
	stop, low, high := build.YMM(), build.YMM(), build.YMM()
	for v := range blockVectors {
		at := func(i int) operand.Mem { return operand.Mem{Base: base[i], Index: pos, Scale: 1, Disp: v * vector} }
		all := build.YMM()
		build.VMOVDQU(at(0), all)
		if v == 0 {
			build.VMOVDQA(all, low)
			build.VMOVDQA(all, high)
		} else {
			least(all, low, low)
			build.VPMAXUB(all, high, high)
		}
		build.VPOR(all, mask[0], all)
		equal(all, value[0], all)
		for i := 1; i < anchors; i++ {
			one := build.YMM()
			build.VPOR(at(i), mask[i], one)
			equal(one, value[i], one)
			build.VPAND(one, all, all)
		}
		if v == 0 {
			build.VMOVDQA(all, stop)
		} else {
			build.VPOR(all, stop, stop)
		}
	}
	equal(low, zero, low)
	build.VPSUBUSB(ceiling, high, high)
	build.VPOR(low, high, low)
	build.VPOR(low, stop, stop)
	build.VPTEST(stop, stop)
	build.JNZ(operand.LabelRef("done"))
	build.ADDQ(operand.U32(blockVectors*vector), pos)
	build.Label("test")
	build.CMPQ(pos, n)
	build.JLT(operand.LabelRef("block"))

	build.Label("done")
	build.VZEROUPPER()
	build.Store(pos, build.ReturnIndex(0))
	build.RET()
}
