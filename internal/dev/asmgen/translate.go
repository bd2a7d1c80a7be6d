package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

func translate() {
	TEXT("translateVector", NOSPLIT, "func(dst, text *byte, n int, flips *byte, rows uint16, wide, bigEndian bool)")
	dst, text, n := Load(Param("dst"), GP64()), Load(Param("text"), GP64()), Load(Param("n"), GP64())
	flips, rows, wide := Load(Param("flips"), GP64()), Load(Param("rows"), GP32()), Load(Param("wide"), GP32())
	shift, shifts := GP32(), YMM()
	Load(Param("bigEndian"), shift)
	SHLL(U8(3), shift)
	VMOVD(shift, shifts.AsX())
	VPBROADCASTD(shifts.AsX(), shifts)
	lowByte, bias := load(words(0xFF)), load(octets(0x70))
	lanes, classes := []reg.VecVirtual{YMM(), YMM()}, []reg.VecVirtual{YMM(), YMM()}

	Label("block")
	TESTL(wide, wide)
	JNZ(LabelRef("units"))
	for i, v := range lanes {
		VMOVDQU(Mem{Base: text, Disp: i * vector}, v)
	}
	ADDQ(U8(2*vector), text)
	JMP(LabelRef("loaded"))

	Label("units")
	for i, v := range lanes {
		halves := []reg.VecVirtual{v, YMM()}
		for j, half := range halves {
			VMOVDQU(Mem{Base: text, Disp: (2*i + j) * vector}, half)
			VPSRLVD(shifts, half, half)
			VPAND(lowByte, half, half)
		}
		VPACKUSWB(halves[1], v, v)
		VPERMQ(U8(0xD8), v, v)
	}
	ADDQ(U32(4*vector), text)

	Label("loaded")
	for i, v := range lanes {
		VMOVDQA(v, classes[i])
	}
	left, row, first, table := GP32(), GP64(), YMM(), YMM()
	MOVL(rows, left)
	TESTL(left, left)
	JZ(LabelRef("store"))

	Label("row")
	Comment("The bias sets the top bit of lanes in other rows, for which a shuffle gives zero.")
	TZCNTL(left, row.As32())
	SHLL(U8(4), row.As32())
	VMOVD(row.As32(), first.AsX())
	VPBROADCASTB(first.AsX(), first)
	VBROADCASTI128(Mem{Base: flips, Index: row, Scale: 1}, table)
	for i, v := range lanes {
		flip := apply(VPSHUFB, apply(VPADDUSB, bias, apply(VPXOR, first, v)), table)
		VPXOR(flip, classes[i], classes[i])
	}
	BLSRL(left, left)
	JNZ(LabelRef("row"))

	Label("store")
	for i, v := range classes {
		VMOVDQU(v, Mem{Base: dst, Disp: i * vector})
	}
	ADDQ(U8(2*vector), dst)
	SUBQ(U8(2*vector), n)
	JNZ(LabelRef("block"))
	finish()
}
