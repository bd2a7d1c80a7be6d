// Command marks generates the AVX2 kernel that makes a bitmap of one code unit.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
)

func main() {
	ConstraintExpr("!purego")
	for _, bits := range []int{8, 16} {
		mark(bits)
	}
	Generate()
}

func mark(bits int) {
	TEXT(fmt.Sprint("markUnits", bits), NOSPLIT, "func(marks []uint64, text []byte, unit uint16)")
	marks, words := Load(Param("marks").Base(), GP64()), Load(Param("marks").Len(), GP64())
	text, unit := Load(Param("text").Base(), GP64()), YMM()
	VMOVD(Load(Param("unit"), GP32()), unit.AsX())
	broadcast, compare := VPBROADCASTB, VPCMPEQB
	if bits == 16 {
		broadcast, compare = VPBROADCASTW, VPCMPEQW
	}
	broadcast(unit.AsX(), unit)

	Label("word")
	for half := range 2 {
		equal, mask := YMM(), GP32()
		compare(Mem{Base: text, Disp: 32 * half}, unit, equal)
		VPMOVMSKB(equal, mask)
		if bits == 16 {
			ANDL(U32(0x5555_5555), mask)
		}
		MOVL(mask, Mem{Base: marks, Disp: 4 * half})
	}
	ADDQ(Imm(64), text)
	ADDQ(Imm(8), marks)
	DECQ(words)
	JNZ(LabelRef("word"))
	VZEROUPPER()
	RET()
}
