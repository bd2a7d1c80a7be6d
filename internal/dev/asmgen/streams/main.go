// Command streams generates the amd64 kernels of simd.Walk and simd.MarkAbove.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	streams     = 4
	streamUnits = 256
	walkUnits   = streams * streamUnits
	stateSize   = 2
	vector      = 32
)

func main() {
	build.ConstraintExpr("!purego")
	walk(1, build.MOVBLZX)
	walk(2, build.MOVWLZX)
	markAbove()
	build.Generate()
}

func walk(size int, loadUnit func(from, to operand.Op)) {
	const unrolled = 2
	build.TEXT(fmt.Sprint("walk", 8*size), build.NOSPLIT,
		"func(states *uint16, text *byte, columns *uint32, next []uint16, first, guess uint16)")
	states, text := build.Load(build.Param("states"), build.GP64()), build.Load(build.Param("text"), build.GP64())
	columns, next := build.Load(build.Param("columns"), build.GP64()), build.Load(build.Param("next").Base(), build.GP64())
	var state [streams]reg.GPVirtual
	for s, start := range [streams]string{"first", "guess", "guess", "guess"} {
		state[s] = build.GP64()
		build.Load(build.Param(start), state[s].As32())
	}
	i := build.GP64()
	build.XORL(i.As32(), i.As32())

	build.Label("step")
	for ahead := range unrolled {
		for s := range streams {
			unit, position := build.GP64(), s*streamUnits+ahead
			loadUnit(operand.Mem{Base: text, Index: i, Scale: uint8(size), Disp: position * size}, unit.As32())
			build.ADDL(operand.Mem{Base: columns, Index: unit, Scale: 4}, state[s].As32())
			build.MOVWLZX(operand.Mem{Base: next, Index: state[s], Scale: stateSize}, state[s].As32())
			build.MOVW(state[s].As16(), operand.Mem{Base: states, Index: i, Scale: stateSize, Disp: position * stateSize})
		}
	}
	build.ADDQ(operand.U8(unrolled), i)
	build.CMPQ(i, operand.U32(streamUnits))
	build.JLT(operand.LabelRef("step"))
	build.RET()
}

func markAbove() {
	build.TEXT("markAbove", build.NOSPLIT, "func(marks *uint64, states *uint16, floor uint16)")
	marks, states := build.Load(build.Param("marks"), build.GP64()), build.Load(build.Param("states"), build.GP64())
	floor := build.YMM()
	build.VMOVD(build.Load(build.Param("floor"), build.GP32()), floor.AsX())
	build.VPBROADCASTW(floor.AsX(), floor)
	build.Comment("A state above the floor leaves a negative difference, which packing keeps.")
	for at := 0; at < walkUnits; at += vector {
		low, high, bits := build.YMM(), build.YMM(), build.GP32()
		build.VPSUBW(operand.Mem{Base: states, Disp: at * stateSize}, floor, low)
		build.VPSUBW(operand.Mem{Base: states, Disp: at*stateSize + vector}, floor, high)
		build.VPACKSSWB(high, low, low)
		build.VPERMQ(operand.U8(0xD8), low, low)
		build.VPMOVMSKB(low, bits)
		build.MOVL(bits, operand.Mem{Base: marks, Disp: at / 8})
	}
	build.VZEROUPPER()
	build.RET()
}
