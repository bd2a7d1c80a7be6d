package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

func replace() {
	TEXT("replace", NOSPLIT, "func(dst, src []byte, old, with byte)")
	dst := Load(Param("dst").Base(), GP64())
	src, last := slice("src")
	old := broadcastParam("old", VPBROADCASTB)
	flip := apply(VPXOR, broadcastParam("with", VPBROADCASTB), old)
	step := func(i reg.Register) {
		v := load(Mem{Base: src, Index: i, Scale: 1})
		VMOVDQU(apply(VPXOR, v, apply(VPAND, flip, apply(VPCMPEQB, old, v))), Mem{Base: dst, Index: i, Scale: 1})
	}
	i := GP64()
	XORL(i.As32(), i.As32())
	SUBQ(U8(vector), last)
	Label("loop")
	step(i)
	ADDQ(U8(vector), i)
	CMPQ(i, last)
	JL(LabelRef("loop"))
	step(last)
	finish()
}
