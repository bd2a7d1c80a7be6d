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

// The fields of simd's skimLanes, by their place.
const (
	valueLane   = 0
	maskLane    = anchors
	ceilingLane = 2 * anchors
	shiftLane   = ceilingLane + 1
)

func main() {
	build.ConstraintExpr("!purego")
	kernel("skim8", false)
	kernel("skim16", true)
	build.Generate()
}

// A loop is one variant of a kernel, with the registers that the variants share.
type loop struct {
	wide, masked  bool
	lanes, pos, n reg.Register
	base          [anchors]reg.Register // the text, shifted by each anchor's offset
}

// kernel emits a function that returns the offset of the first block of text[:n]
// with a candidate or a unit that is not dull, or n.
func kernel(name string, wide bool) {
	build.TEXT(name, build.NOSPLIT, "func(text *byte, n int, offsets *[3]int, lanes *byte, masked bool) int")
	text := build.Load(build.Param("text"), build.GP64())
	offsets := build.Load(build.Param("offsets"), build.GP64())
	l := loop{wide: wide, lanes: build.Load(build.Param("lanes"), build.GP64()), pos: build.GP64(), n: build.Load(build.Param("n"), build.GP64())}
	for i := range anchors {
		l.base[i] = build.GP64()
		build.MOVQ(operand.Mem{Base: offsets, Disp: 8 * i}, l.base[i])
		build.ADDQ(text, l.base[i])
	}
	build.XORQ(l.pos, l.pos)
	masked := build.Load(build.Param("masked"), build.GP32())
	build.TESTL(masked, masked)
	build.JNZ(operand.LabelRef("masked"))
	l.emit("exact")
	build.JMP(operand.LabelRef("done"))
	build.Label("masked")
	l.masked = true
	l.emit("masked")

	build.Label("done")
	build.VZEROUPPER()
	build.Store(l.pos, build.ReturnIndex(0))
	build.RET()
}

func (l loop) broadcast(lane int) reg.VecVirtual {
	v := build.YMM()
	build.VPBROADCASTD(operand.Mem{Base: l.lanes, Disp: 4 * lane}, v)
	return v
}

func (l loop) emit(name string) {
	equal, least := build.VPCMPEQB, build.VPMINUB
	ceiling, shift := l.broadcast(ceilingLane), l.broadcast(shiftLane)
	if l.wide {
		equal, least = build.VPCMPEQW, build.VPMINUW
	}
	var value, mask [anchors]reg.VecVirtual
	for i := range anchors {
		value[i] = l.broadcast(valueLane + i)
		if l.masked {
			mask[i] = l.broadcast(maskLane + i)
		}
	}
	passes := func(i int, units operand.Op) reg.VecVirtual {
		if l.masked {
			units = apply(or, units, mask[i])
		}
		return apply(equal, units, value[i])
	}
	build.JMP(operand.LabelRef(name + "Test"))

	build.Label(name + "Block")
	for line := 0; line < blockVectors*vector; line += cacheLine {
		build.PREFETCHT0(operand.Mem{Base: l.base[0], Index: l.pos, Scale: 1, Disp: ahead + line})
	}
	var stop, low, high reg.VecVirtual
	for v := range blockVectors {
		at := func(i int) operand.Mem { return operand.Mem{Base: l.base[i], Index: l.pos, Scale: 1, Disp: v * vector} }
		units := build.YMM()
		build.VMOVDQU(at(0), units)
		lowered := units
		if l.wide {
			lowered = apply(build.VPMINUB, apply(build.VPSUBB, shift, units), units)
		}
		low, high = join(least, low, units), join(build.VPMAXUB, high, lowered)
		all := passes(0, units)
		for i := 1; i < anchors; i++ {
			all = apply(and, passes(i, at(i)), all)
		}
		stop = join(or, stop, all)
	}
	stop = apply(or, apply(build.VPSUBUSB, ceiling, high), stop)
	zero := build.YMM()
	build.VPXOR(zero, zero, zero)
	stop = apply(or, apply(equal, zero, low), stop)
	build.VPTEST(stop, stop)
	build.JNZ(operand.LabelRef("done"))
	build.ADDQ(operand.U32(blockVectors*vector), l.pos)
	build.Label(name + "Test")
	build.CMPQ(l.pos, l.n)
	build.JLT(operand.LabelRef(name + "Block"))
}

func or(operands ...operand.Op)  { build.VPOR(operands[0], operands[1], operands[2]) }
func and(operands ...operand.Op) { build.VPAND(operands[0], operands[1], operands[2]) }

func apply(instruction func(...operand.Op), a, b operand.Op) reg.VecVirtual {
	v := build.YMM()
	instruction(a, b, v)
	return v
}

// join is apply, where there may be nothing so far.
func join(instruction func(...operand.Op), soFar, next reg.VecVirtual) reg.VecVirtual {
	if soFar == nil {
		return next
	}
	return apply(instruction, next, soFar)
}
