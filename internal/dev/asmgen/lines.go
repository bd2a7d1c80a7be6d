package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
)

func copyLines() {
	// step is enough for most lines of prose, so that the processor can guess where the loop ends.
	const step = 2 * vector
	TEXT("copyLines", NOSPLIT, "func(dst, text *byte, end int, head []byte, counter, most int, terminator byte) (read, written, lines int)")
	dst, text := Load(Param("dst"), GP64()), Load(Param("text"), GP64())
	end, counter := Load(Param("end"), GP64()), Load(Param("counter"), GP64())
	head, headLen := Load(Param("head").Base(), GP64()), Load(Param("head").Len(), GP64())
	most, terminator := Load(Param("most"), GP64()), broadcastParam("terminator", VPBROADCASTB)
	read, written, lines := GP64(), GP64(), GP64()
	XORQ(read, read)
	XORQ(written, written)
	XORQ(lines, lines)
	to, at, scratch, v, w := GP64(), GP64(), GP64(), YMM(), YMM()

	Label("line")
	LEAQ(Mem{Base: dst, Index: written, Scale: 1}, to)
	XORQ(at, at)
	Label("head")
	VMOVDQU(Mem{Base: head, Index: at, Scale: 1}, v)
	VMOVDQU(v, Mem{Base: to, Index: at, Scale: 1})
	ADDQ(U8(vector), at)
	CMPQ(at, headLen)
	JB(LabelRef("head"))
	MOVBLZX(Mem{Base: head, Index: counter, Scale: 1}, scratch.As32())
	ADDQ(lines, scratch)
	MOVB(scratch.As8(), Mem{Base: to, Index: counter, Scale: 1})

	Comment("From here on, the text at an offset goes to the same offset from to.")
	ADDQ(headLen, to)
	SUBQ(read, to)
	LEAQ(Mem{Base: read, Disp: -step}, at)
	Label("text")
	ADDQ(U8(step), at)
	CMPQ(at, end)
	JAE(LabelRef("done"))
	VMOVDQU(Mem{Base: text, Index: at, Scale: 1}, v)
	VMOVDQU(Mem{Base: text, Index: at, Scale: 1, Disp: vector}, w)
	VMOVDQU(v, Mem{Base: to, Index: at, Scale: 1})
	VMOVDQU(w, Mem{Base: to, Index: at, Scale: 1, Disp: vector})
	TZCNTQ(bitsOf(apply(VPCMPEQB, terminator, v), apply(VPCMPEQB, terminator, w)), scratch)
	JCS(LabelRef("text"))
	LEAQ(Mem{Base: at, Index: scratch, Scale: 1, Disp: 1}, at)
	CMPQ(at, end)
	JA(LabelRef("done"))
	MOVQ(at, read)
	LEAQ(Mem{Base: to, Index: at, Scale: 1}, written)
	SUBQ(dst, written)
	INCQ(lines)
	CMPQ(lines, most)
	JB(LabelRef("line"))

	Label("done")
	finish(read, written, lines)
}
