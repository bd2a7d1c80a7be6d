package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// listSuspects16 passes lightly over each stride that has no zero unit, no byte
// order mark and no byte 0x0A that could be a stray one, and lists the others.
func listSuspects16() {
	const step = 2 * vector
	TEXT("listSuspects16", NOSPLIT, "func(found []uint16, p []byte, bigEndian bool) (n, read int)")
	found, full := slice("found")
	base, last := slice("p")
	SUBQ(U8(stride/2), full)
	SUBQ(U8(step), last)
	lastStride := address(Mem{Base: last, Disp: step - stride})
	n, at := GP64(), GP64()
	XORL(n.As32(), n.As32())
	MOVQ(U32(2), at)
	order := byteOrder()
	zero, newline := zeros(), load(octets('\n'))
	evenThenOdd := []byte{0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15}
	gather := load(table("evenThenOdd", append(evenThenOdd, evenThenOdd...)))
	here := func() Mem { return Mem{Base: address(Mem{Base: base, Index: at, Scale: 1})} }

	// list takes one step.
	list := func(name string, bigEndian bool) {
		suspect := suspectsOfStep(here(), zero, newline, gather, bigEndian)
		mask := maskOf(suspect)
		Label(name)
		Comment("With no bit set, the entry is written but not counted.")
		unit := GP64()
		TZCNTQ(mask, unit)
		LEAQ(Mem{Base: at, Index: unit, Scale: 2, Disp: -2}, unit)
		MOVW(unit.As16(), Mem{Base: found, Index: n, Scale: 2})
		SBBQ(I8(-1), n)
		BLSRQ(mask, mask)
		JNZ(LabelRef(name))
		ADDQ(U8(step), at)
	}
	loop := func(name string, bigEndian bool) {
		JMP(LabelRef(name))
		Label(name + "Next")
		ADDQ(U32(stride), at)
		Label(name)
		CMPQ(at, lastStride)
		JG(LabelRef(name + "Tail"))
		m := here()
		// A wrong guess at the branch below stalls the loads that follow.
		PREFETCHT0(m.Offset(2048))
		PREFETCHT0(m.Offset(2048 + step))
		doubt := doubtOfStride(m, zero, newline, bigEndian)
		TESTL(doubt.As32(), doubt.As32())
		JZ(LabelRef(name + "Next"))
		list(name+"First", bigEndian)
		Label(name + "Tail")
		CMPQ(at, last)
		JG(LabelRef("done"))
		list(name+"Second", bigEndian)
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

// doubtOfStride returns a mask that is zero only if the stride at m has no suspect.
func doubtOfStride(m Mem, zero, newline reg.VecVirtual, bigEndian bool) reg.GPVirtual {
	mark := words(0xFEFF)
	if bigEndian {
		mark = words(0xFFFE)
	}
	v := loadStride(m)
	var odd [4]reg.VecVirtual
	for i, u := range v {
		stray := apply(VPCMPEQB, newline, u)
		if bigEndian {
			excused := apply(VPOR, apply(VPCMPEQW, words(0x0A00), u), apply(VPCMPEQW, words(0x0A4E), u)) // newline and 上
			stray = apply(VPANDN, stray, excused)
		}
		odd[i] = apply(VPOR, stray, apply(VPCMPEQW, mark, u))
	}
	mask := maskOf(apply(VPOR, reduce(VPOR, odd), apply(VPCMPEQW, zero, reduce(VPMINUW, v))))
	if !bigEndian {
		ANDL(U32(0xAAAAAAAA), mask.As32()) // the high bytes
	}
	return mask
}

// suspectsOfStep returns a byte of ones for each of the 32 units at m that is suspect.
func suspectsOfStep(m Mem, zero, newline, gather reg.VecVirtual, bigEndian bool) reg.VecVirtual {
	// split returns the low and the high bytes of 32 units, with the middle quarters exchanged.
	split := func(m Mem) (low, high reg.VecVirtual) {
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

	low, high := split(m)
	lowBefore, highBefore := split(m.Offset(-2))
	highIsLF, lowBeforeIsLF := is(high, newline), is(lowBefore, newline)
	lowIsZero, highIsZero := is(low, zero), is(high, zero)

	opener := or(and(lowIsZero, highIsZero), and(is(high, octets(0xFE)), is(low, octets(0xFF))))
	suspect := and(opener, and(lowBeforeIsLF, is(highBefore, zero)))
	suspect = or(suspect, and(highIsLF, or(lowIsZero, is(low, octets('\r')))))
	stray, repeats := highIsLF, is(high, highBefore)
	if bigEndian {
		stray = or(stray, unless(is(low, newline), or(highIsZero, is(high, octets(0x4E)))))
		repeats = and(repeats, or(highIsLF, lowBeforeIsLF))
	}
	afterSmall := is(apply(VPSUBUSB, octets(0x08), highBefore), zero)
	suspect = or(suspect, unless(stray, or(afterSmall, repeats)))
	VPERMQ(U8(0b11_01_10_00), suspect, suspect)
	return suspect
}
