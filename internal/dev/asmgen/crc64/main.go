// Command crc64 generates the kernel of simd.UpdateCRC64.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lanes, laneSize = 4, 16

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("foldCRC64", build.NOSPLIT, "func(sum *[64]byte, factors *[2]uint64, p []byte)")
	sum := build.Load(build.Param("sum"), build.GP64())
	p := build.Load(build.Param("p").Base(), build.GP64())
	left := build.Load(build.Param("p").Len(), build.GP64())
	factors := build.XMM()
	build.VMOVDQU(operand.Mem{Base: build.Load(build.Param("factors"), build.GP64())}, factors)
	var held [lanes]reg.VecVirtual
	for i := range held {
		held[i] = build.XMM()
		build.VMOVDQU(operand.Mem{Base: sum, Disp: i * laneSize}, held[i])
	}

	build.Label("block")
	for i, lane := range held {
		low := build.XMM()
		build.VPCLMULQDQ(operand.U8(0x00), factors, lane, low)
		build.VPCLMULQDQ(operand.U8(0x11), factors, lane, lane)
		build.VPXOR(operand.Mem{Base: p, Disp: i * laneSize}, low, low)
		build.VPXOR(low, lane, lane)
	}
	build.ADDQ(operand.U8(lanes*laneSize), p)
	build.SUBQ(operand.U8(lanes*laneSize), left)
	build.JNZ(operand.LabelRef("block"))

	for i, lane := range held {
		build.VMOVDQU(lane, operand.Mem{Base: sum, Disp: i * laneSize})
	}
	build.RET()
	build.Generate()
}
