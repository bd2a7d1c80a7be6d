package main

import (
	"bytes"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// A fault is a kind of byte pair that valid UTF-8 does not hold, given as sets
// of nibbles: the first byte's high and low one, and the second byte's high one.
// Three table look-ups then test a pair for all eight kinds at once, as in
// Keiser and Lemire's validator.
type fault [3]uint16

func nibbles(from, to int) uint16 { return uint16(1<<(to+1) - 1<<from) }

var (
	every        = nibbles(0, 0xF)
	continuation = nibbles(0x8, 0xB)
	faults       = [8]fault{
		{nibbles(0xC, 0xF), every, every &^ continuation}, // cut short
		{nibbles(0x0, 0x7), every, continuation},          // no lead
		{1 << 0xC, nibbles(0, 1), continuation},           // overlong, two bytes
		{1 << 0xE, 1 << 0, nibbles(0x8, 0x9)},             // overlong, three bytes
		{1 << 0xE, 1 << 0xD, nibbles(0xA, 0xB)},           // surrogate
		{1 << 0xF, 1<<0 | nibbles(5, 0xF), 1 << 0x8},      // overlong, four bytes, or too large
		{1 << 0xF, nibbles(4, 0xF), nibbles(0x9, 0xB)},    // too large
		{continuation, every, continuation},               // required in bytes three and four, else a fault
	}
)

func faultTable(name string, part int) reg.VecVirtual {
	entries := make([]byte, 16)
	for nibble := range entries {
		for bit, f := range faults {
			entries[nibble] |= byte(f[part]>>nibble&1) << bit
		}
	}
	return load(table(name, bytes.Repeat(entries, 2)))
}

func measure() {
	TEXT("measure", NOSPLIT, "func(p []byte) (n, units int)")
	p, left := slice("p")
	n, spare := GP64(), GP64() // spare counts bytes beyond one for each unit
	XORL(n.As32(), n.As32())
	XORL(spare.As32(), spare.As32())
	firstHigh, firstLow, secondHigh := faultTable("firstHigh", 0), faultTable("firstLow", 1), faultTable("secondHigh", 2)
	nibble, v, previous := load(octets(0x0F)), YMM(), zeros()

	// check leaves for done if v holds a fault, and otherwise counts it.
	check := func(ascii string) {
		testMask(apply(VPOR, previous, v))
		JZ(LabelRef(ascii))
		seam := YMM()
		VPERM2I128(U8(0x21), v, previous, seam)
		back := func(distance int) reg.VecVirtual {
			shifted := YMM()
			VPALIGNR(U8(16-distance), seam, v, shifted)
			return shifted
		}
		first := back(1)
		found := apply(VPAND, apply(VPSHUFB, highNibbles(first, nibble), firstHigh), apply(VPSHUFB, apply(VPAND, nibble, first), firstLow))
		found = apply(VPAND, found, apply(VPSHUFB, highNibbles(v, nibble), secondHigh))
		required := apply(VPOR, apply(VPSUBUSB, octets(0xE0-0x80), back(2)), apply(VPSUBUSB, octets(0xF0-0x80), back(3)))
		found = apply(VPXOR, found, apply(VPAND, octets(0x80), required))
		VPTEST(found, found)
		JNZ(LabelRef("done"))
		trailing, astral := maskOf(apply(VPCMPGTB, v, load(octets(0xC0)))), maskOf(apply(VPSUBUSB, octets(0xF0-0x80), v))
		POPCNTL(trailing.As32(), trailing.As32())
		POPCNTL(astral.As32(), astral.As32())
		SUBQ(astral, trailing)
		ADDQ(trailing, spare)
		VMOVDQA(v, previous)
	}
	advance := func(by int) {
		ADDQ(U32(by), p)
		ADDQ(U32(by), n)
		SUBQ(U32(by), left)
	}

	Label("vectors")
	CMPQ(left, U8(vector))
	JB(LabelRef("tail"))
	VMOVDQU(Mem{Base: p}, v)
	check("ascii")
	advance(vector)
	JMP(LabelRef("vectors"))

	Label("ascii")
	advance(vector)
	Label("strides")
	CMPQ(left, U32(stride))
	JB(LabelRef("vectors"))
	testMask(reduce(VPOR, loadStride(Mem{Base: p})))
	JNZ(LabelRef("vectors"))
	advance(stride)
	JMP(LabelRef("strides"))

	Label("tail")
	Comment("The zeros after the tail expose a sequence that is cut short.")
	TESTQ(left, left)
	JZ(LabelRef("done"))
	loadPartial(p, left, v, "done")
	check("valid")
	Label("valid")
	ADDQ(left, n)

	Label("done")
	units := GP64()
	MOVQ(n, units)
	SUBQ(spare, units)
	finish(n, units)
}
