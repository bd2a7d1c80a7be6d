package main

import (
	"bytes"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// squeezes returns 256 shuffles. Each takes four units that have been spread to
// three bytes and a gap apiece, and keeps the last one, two or three of those
// bytes. Its index has two bits for each unit, one set for each byte to drop.
func squeezes() []byte {
	all := make([]byte, 0, 256*16)
	for index := range 256 {
		var keep []byte
		for unit := range 4 {
			for i := index>>(2*unit)&1 + index>>(2*unit+1)&1; i < 3; i++ {
				keep = append(keep, byte(4*unit+i))
			}
		}
		all = append(append(all, keep...), make([]byte, 16-len(keep))...)
	}
	return all
}

func transcode() {
	TEXT("transcode", NOSPLIT, "func(dst, src []byte, bigEndian bool) (read, written int)")
	dst := Load(Param("dst").Base(), GP64())
	src, left := slice("src")
	straight := []byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	orders := table("orders", append(bytes.Repeat(straight, 2), bytes.Repeat(swapped, 2)...))
	order := byteOrder()
	SHLL(U8(5), order.As32())
	native := load(Mem{Base: address(orders), Index: order, Scale: 1})
	aboveASCII, u := load(words(0xFF80)), YMM()

	// narrow writes the 32 units at from if they are ASCII, and else jumps.
	narrow := func(from, to Mem, otherwise string) {
		a, b := apply(VPSHUFB, native, load(from)), apply(VPSHUFB, native, load(from.Offset(vector)))
		VPTEST(aboveASCII, apply(VPOR, a, b))
		JNZ(LabelRef(otherwise))
		VMOVDQU(apply(VPERMQ, U8(0xD8), apply(VPACKUSWB, b, a)), to)
	}

	CMPQ(left, U8(2*vector))
	JB(LabelRef("short"))
	Label("ascii")
	narrow(Mem{Base: src}, Mem{Base: dst}, "mixed")
	ADDQ(U8(2*vector), src)
	ADDQ(U8(vector), dst)
	SUBQ(U8(2*vector), left)
	Label("more")
	CMPQ(left, U8(2*vector))
	JAE(LabelRef("ascii"))

	Comment("An ASCII tail overlaps units that are already written, one byte each.")
	end := GP64()
	MOVQ(left, end)
	SHRQ(U8(1), end)
	ADDQ(dst, end)
	narrow(Mem{Base: src, Index: left, Scale: 1, Disp: -2 * vector}, Mem{Base: end, Disp: -vector}, "short")
	MOVQ(end, dst)
	ADDQ(left, src)
	JMP(LabelRef("done"))

	Label("mixed")
	for range 2 {
		expand(apply(VPSHUFB, native, load(Mem{Base: src})), dst)
		ADDQ(U8(vector), src)
	}
	SUBQ(U8(2*vector), left)
	JMP(LabelRef("more"))

	Label("short")
	CMPQ(left, U8(vector))
	JB(LabelRef("partial"))
	expand(apply(VPSHUFB, native, load(Mem{Base: src})), dst)
	ADDQ(U8(vector), src)
	SUBQ(U8(vector), left)

	Label("partial")
	TESTQ(left, left)
	JZ(LabelRef("done"))
	loadPartial(src, left, u, "done")
	expand(apply(VPSHUFB, native, u), dst)
	ADDQ(left, src)
	Comment("Take back the byte written for each unit of padding.")
	SHRQ(U8(1), left)
	LEAQ(Mem{Base: dst, Index: left, Scale: 1, Disp: -vector / 2}, dst)

	Label("done")
	SUBQ(Load(Param("src").Base(), GP64()), src)
	SUBQ(Load(Param("dst").Base(), GP64()), dst)
	finish(src, dst)
}

// expand writes the 16 units of u as UTF-8 and advances dst, or jumps to done if
// one is a surrogate.
func expand(u reg.VecVirtual, dst reg.Register) {
	zero, top := zeros(), apply(VPAND, words(0xF800), u)
	testMask(apply(VPCMPEQW, words(0xD800), top))
	JNZ(LabelRef("done"))
	one := apply(VPCMPEQW, zero, apply(VPAND, words(0xFF80), u))
	upToTwo := apply(VPCMPEQW, zero, top)

	// The low byte of front leads a sequence of three. Its high byte is the
	// middle of one, or the lead of a sequence of two.
	front := apply(VPOR, apply(VPSRLW, U8(12), u), apply(VPAND, words(0x3F00), apply(VPSLLW, U8(2), u)))
	front = apply(VPOR, apply(VPOR, words(0x80E0), front), apply(VPAND, words(0x4000), upToTwo))
	last := YMM()
	VPBLENDVB(one, u, apply(VPOR, words(0x0080), apply(VPAND, words(0x003F), u)), last)
	drops := maskOf(apply(VPOR, apply(VPSRLW, U8(8), one), apply(VPSLLW, U8(8), upToTwo)))

	low, high := apply(VPUNPCKLWD, last, front), apply(VPUNPCKHWD, last, front)
	upper := func(v reg.VecVirtual) reg.Register {
		x := XMM()
		VEXTRACTI128(U8(1), v, x)
		return x
	}
	shuffles := address(table("squeezes", squeezes()))
	for _, four := range []reg.Register{low.AsX(), high.AsX(), upper(low), upper(high)} {
		index, dropped := GP64(), GP64()
		MOVBLZX(drops.As8(), index.As32())
		SHRL(U8(8), drops.As32())
		POPCNTL(index.As32(), dropped.As32())
		SHLL(U8(4), index.As32())
		VPSHUFB(Mem{Base: shuffles, Index: index, Scale: 1}, four, four)
		VMOVDQU(four, Mem{Base: dst})
		SUBQ(U8(4*3), dropped)
		SUBQ(dropped, dst)
	}
}
