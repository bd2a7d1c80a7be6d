package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

const (
	streams     = 4
	streamUnits = 256
	walkUnits   = streams * streamUnits
	stateSize   = 2
)

func walkKernels() {
	walk(1, MOVBLZX)
	walk(2, MOVWLZX)
}

func walk(size int, loadUnit func(from, to Op)) {
	const unrolled = 2
	TEXT(fmt.Sprint("walk", 8*size), NOSPLIT,
		"func(states *uint16, text *byte, columns *uint32, next []uint16, first, guess uint16)")
	states, text := Load(Param("states"), GP64()), Load(Param("text"), GP64())
	columns, next := Load(Param("columns"), GP64()), Load(Param("next").Base(), GP64())
	var state [streams]reg.GPVirtual
	for s, start := range [streams]string{"first", "guess", "guess", "guess"} {
		state[s] = GP64()
		Load(Param(start), state[s].As32())
	}
	i := GP64()
	XORL(i.As32(), i.As32())

	Label("step")
	for ahead := range unrolled {
		for s := range streams {
			unit, position := GP64(), s*streamUnits+ahead
			loadUnit(Mem{Base: text, Index: i, Scale: uint8(size), Disp: position * size}, unit.As32())
			ADDL(Mem{Base: columns, Index: unit, Scale: 4}, state[s].As32())
			MOVWLZX(Mem{Base: next, Index: state[s], Scale: stateSize}, state[s].As32())
			MOVW(state[s].As16(), Mem{Base: states, Index: i, Scale: stateSize, Disp: position * stateSize})
		}
	}
	ADDQ(U8(unrolled), i)
	CMPQ(i, U32(streamUnits))
	JLT(LabelRef("step"))
	RET()
}

func markAbove() {
	TEXT("markAbove", NOSPLIT, "func(marks *uint64, states *uint16, floor uint16)")
	marks, states := Load(Param("marks"), GP64()), Load(Param("states"), GP64())
	floor := broadcastParam("floor", VPBROADCASTW)
	Comment("A state above the floor leaves a negative difference, which packing keeps.")
	for at := 0; at < walkUnits; at += vector {
		low := apply(VPSUBW, Mem{Base: states, Disp: at * stateSize}, floor)
		high := apply(VPSUBW, Mem{Base: states, Disp: at*stateSize + vector}, floor)
		MOVL(maskOf(apply(VPERMQ, U8(0xD8), apply(VPACKSSWB, high, low))).As32(), Mem{Base: marks, Disp: at / 8})
	}
	finish()
}
