package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

func foldCRC64() {
	const lanes, laneSize = 4, 16
	TEXT("foldCRC64", NOSPLIT, "func(sum *[64]byte, factors *[2]uint64, p []byte)")
	sum := Load(Param("sum"), GP64())
	p, left := slice("p")
	factors := XMM()
	VMOVDQU(pointer("factors"), factors)
	var held [lanes]reg.VecVirtual
	for i := range held {
		held[i] = XMM()
		VMOVDQU(Mem{Base: sum, Disp: i * laneSize}, held[i])
	}

	Label("block")
	for i, lane := range held {
		low := XMM()
		VPCLMULQDQ(U8(0x00), factors, lane, low)
		VPCLMULQDQ(U8(0x11), factors, lane, lane)
		VPXOR(Mem{Base: p, Disp: i * laneSize}, low, low)
		VPXOR(low, lane, lane)
	}
	ADDQ(U8(lanes*laneSize), p)
	SUBQ(U8(lanes*laneSize), left)
	JNZ(LabelRef("block"))

	for i, lane := range held {
		VMOVDQU(lane, Mem{Base: sum, Disp: i * laneSize})
	}
	RET()
}
