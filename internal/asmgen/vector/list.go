package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// listSuspects16 has no branch on whether a stride holds a byte 0x0A. In Chinese
// one in five does, and each wrong guess would stall the loads that follow.
func listSuspects16() {
	TEXT("listSuspects16", NOSPLIT, "func(found []int32, p []byte, bigEndian bool) (n, read int)")
	found, full := slice("found")
	base, last := slice("p")
	SUBQ(U8(stride/2), full)
	SUBQ(U32(stride+2), last)
	n, at := GP64(), GP64()
	XORL(n.As32(), n.As32())
	MOVQ(U32(2), at)
	order := byteOrder()
	zero, ones, newlineBytes := zeros(), load(octets(1)), load(octets('\n'))
	newline, limit, belowMark := stored('\n', order), load(words(0x08FF)), load(words(0xFE+0xFF-1))
	small := func(m Mem) reg.VecVirtual { return apply(VPCMPEQW, zero, apply(VPSUBUSW, limit, load(m))) }

	loop := func(name string, bigEndian bool) {
		Label(name)
		CMPQ(at, last)
		JG(LabelRef("done"))
		here := address(Mem{Base: base, Index: at, Scale: 1})
		// This loop is too long for the processor to run far ahead of its loads.
		PREFETCHT0(Mem{Base: here, Disp: 4096})
		PREFETCHT0(Mem{Base: here, Disp: 4096 + 2*vector})
		var least, greatestSum reg.VecVirtual
		listed := func(m Mem) reg.VecVirtual {
			u := load(m)
			if sum := apply(VPMADDUBSW, ones, u); least == nil {
				least, greatestSum = u, sum
			} else {
				least, greatestSum = apply(VPMINUW, u, least), apply(VPMAXUW, sum, greatestSum)
			}
			excused := apply(VPCMPEQW, newline, u)
			if !bigEndian {
				excused = apply(VPANDN, excused, apply(VPANDN, small(m.Offset(2)), small(m.Offset(-2))))
			}
			return apply(VPANDN, apply(VPCMPEQB, newlineBytes, u), excused)
		}
		half := func(m Mem) reg.GPVirtual {
			packed := apply(VPACKSSWB, listed(m.Offset(vector)), listed(m))
			VPERMQ(U8(0b11_01_10_00), packed, packed)
			return maskOf(apply(VPCMPEQB, zero, packed))
		}
		mask, high := half(Mem{Base: here}), half(Mem{Base: here, Disp: 2 * vector})
		Comment("Only a byte order mark and U+FFFF have bytes that add up to so much.")
		stop := maskOf(apply(VPOR, apply(VPCMPGTW, belowMark, greatestSum), apply(VPCMPEQW, zero, least)))
		TESTL(stop.As32(), stop.As32())
		JNZ(LabelRef("done"))
		SHLQ(U8(32), high)
		ORQ(high, mask)
		NOTQ(mask)

		Label(name + "List")
		Comment("With no bit set, the entry is written but not counted.")
		unit := GP64()
		TZCNTQ(mask, unit)
		LEAQ(Mem{Base: at, Index: unit, Scale: 2, Disp: -2}, unit)
		MOVL(unit.As32(), Mem{Base: found, Index: n, Scale: 4})
		SBBQ(I8(-1), n)
		BLSRQ(mask, mask)
		JNZ(LabelRef(name + "List"))
		ADDQ(U32(stride), at)
		CMPQ(n, full)
		JLE(LabelRef(name))
		JMP(LabelRef("done"))
	}
	TESTL(order.As32(), order.As32())
	JZ(LabelRef("little"))
	loop("big", true)
	loop("little", false)
	Label("done")
	finish(n, at)
}
