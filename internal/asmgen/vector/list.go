package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// listSuspects16 has no branch on whether a step holds a suspect. In big-endian
// Chinese one in ten does, and each wrong guess would stall the loads that follow.
func listSuspects16() {
	const step = 2 * vector
	TEXT("listSuspects16", NOSPLIT, "func(found []uint16, p []byte, bigEndian bool) (n, read int)")
	found, full := slice("found")
	base, last := slice("p")
	SUBQ(U8(step/2), full)
	SUBQ(U8(step), last)
	n, at := GP64(), GP64()
	XORL(n.As32(), n.As32())
	MOVQ(U32(2), at)
	order := byteOrder()
	zero, newline := zeros(), load(octets('\n'))
	evenThenOdd := []byte{0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15}
	gather := load(table("evenThenOdd", append(evenThenOdd, evenThenOdd...)))

	// split returns the low and the high bytes of 32 units, with the middle quarters exchanged.
	split := func(m Mem, bigEndian bool) (low, high reg.VecVirtual) {
		a, b := apply(VPSHUFB, gather, load(m)), apply(VPSHUFB, gather, load(m.Offset(vector)))
		even, odd := apply(VPUNPCKLQDQ, b, a), apply(VPUNPCKHQDQ, b, a)
		if bigEndian {
			return odd, even
		}
		return even, odd
	}
	is := func(v reg.VecVirtual, to Op) reg.VecVirtual { return apply(VPCMPEQB, to, v) }
	or := func(a, b reg.VecVirtual) reg.VecVirtual { return apply(VPOR, a, b) }
	and := func(a, b reg.VecVirtual) reg.VecVirtual { return apply(VPAND, a, b) }
	unless := func(a, b reg.VecVirtual) reg.VecVirtual { return apply(VPANDN, a, b) }

	loop := func(name string, bigEndian bool) {
		Label(name)
		CMPQ(at, last)
		JG(LabelRef("done"))
		here := Mem{Base: address(Mem{Base: base, Index: at, Scale: 1})}
		// This loop is too long for the processor to run far ahead of its loads.
		PREFETCHT0(here.Offset(4096))
		low, high := split(here, bigEndian)
		lowBefore, highBefore := split(here.Offset(-2), bigEndian)
		highIsLF, lowBeforeIsLF := is(high, newline), is(lowBefore, newline)
		lowIsZero, highIsZero := is(low, zero), is(high, zero)

		lesser := apply(VPMINUB, low, high)
		opener := or(and(lowIsZero, highIsZero), or(is(lesser, octets(0xFE)), is(lesser, octets(0xBB))))
		suspect := and(opener, and(lowBeforeIsLF, is(highBefore, zero)))
		suspect = or(suspect, and(highIsLF, or(lowIsZero, is(low, octets('\r')))))
		stray, repeats := highIsLF, is(high, highBefore)
		if bigEndian {
			stray = or(stray, unless(is(low, newline), highIsZero))
			repeats = and(repeats, or(highIsLF, lowBeforeIsLF))
		}
		afterSmall := is(apply(VPSUBUSB, octets(0x08), highBefore), zero)
		suspect = or(suspect, unless(stray, or(afterSmall, repeats)))
		VPERMQ(U8(0b11_01_10_00), suspect, suspect)
		mask := maskOf(suspect)

		Label(name + "List")
		Comment("With no bit set, the entry is written but not counted.")
		unit := GP64()
		TZCNTQ(mask, unit)
		LEAQ(Mem{Base: at, Index: unit, Scale: 2, Disp: -2}, unit)
		MOVW(unit.As16(), Mem{Base: found, Index: n, Scale: 2})
		SBBQ(I8(-1), n)
		BLSRQ(mask, mask)
		JNZ(LabelRef(name + "List"))
		ADDQ(U8(step), at)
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
