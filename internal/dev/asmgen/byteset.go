package main

import (
	"bytes"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// eachBlock emits a loop over the whole blocks of the parameter p, which body may
// leave by jumping to "done". The function then returns the offset that it has reached.
func eachBlock(body func(first, second Mem)) {
	const block = 2 * vector
	base, n := slice("p")
	at := GP64()
	XORQ(at, at)
	ANDQ(I8(-block), n)
	JZ(LabelRef("done"))
	Label("block")
	first := Mem{Base: base, Index: at, Scale: 1}
	body(first, first.Offset(vector))
	ADDQ(U8(block), at)
	CMPQ(at, n)
	JB(LabelRef("block"))
	Label("done")
	finish(at)
}

// repeat returns a vector with an argument in every quadword.
func repeat(name string) reg.VecVirtual {
	v := YMM()
	VMOVQ(Load(Param(name), GP64()), v.AsX())
	VPBROADCASTQ(v.AsX(), v)
	return v
}

func skipAtMost() {
	TEXT("skipAtMost", NOSPLIT, "func(p []byte, ceilings uint64) int")
	ceilings := repeat("ceilings")
	eachBlock(func(first, second Mem) {
		excess := apply(VPSUBUSB, ceilings, apply(VPMAXUB, second, load(first)))
		VPTEST(excess, excess)
		JNZ(LabelRef("done"))
	})
}

// loadSet prepares the parameter set. It returns an emitter of the test of one
// vector, whose result is nonzero in the bytes that are members.
func loadSet() func(Mem) reg.VecVirtual {
	set := pointer("set")
	lower, upper := bothHalves(set), bothHalves(set.Offset(16))
	top, nibble := load(octets(0x80)), load(octets(0x0F))
	bits := load(table("bits", bytes.Repeat([]byte{1, 2, 4, 8, 16, 32, 64, 128}, vector/8)))
	return func(at Mem) reg.VecVirtual {
		data := load(at)
		// A shuffle gives zero where the index has its top bit set.
		row := apply(VPOR, apply(VPSHUFB, data, lower), apply(VPSHUFB, apply(VPXOR, data, top), upper))
		return apply(VPAND, apply(VPSHUFB, highNibbles(data, nibble), bits), row)
	}
}

func skipOutside() {
	TEXT("skipOutside", NOSPLIT, "func(p []byte, set *[32]byte, lanes uint64) int")
	returnAtFirstMember(loadSet())
}

func skipOutsideSparse() {
	TEXT("skipOutsideSparse", NOSPLIT, "func(p []byte, byNibble *[16]byte, lanes uint64) int")
	byNibble, nibble := bothHalves(pointer("byNibble")), load(octets(0x0F))
	returnAtFirstMember(func(at Mem) reg.VecVirtual {
		data := load(at)
		return apply(VPCMPEQB, data, apply(VPSHUFB, apply(VPAND, data, nibble), byNibble))
	})
}

// returnAtFirstMember ends a function with a loop that returns the offset of the
// first block that has a member in one of the lanes.
func returnAtFirstMember(members func(Mem) reg.VecVirtual) {
	lanes := repeat("lanes")
	eachBlock(func(first, second Mem) {
		VPTEST(apply(VPOR, members(first), members(second)), lanes)
		JNZ(LabelRef("done"))
	})
}

func maskMembers() {
	TEXT("maskMembers", NOSPLIT, "func(dst []uint64, p []byte, set *[32]byte) int")
	members, zero := loadSet(), zeros()
	dst := Load(Param("dst").Base(), GP64())
	eachBlock(func(first, second Mem) {
		for i, half := range []Mem{first, second} {
			mask := maskOf(apply(VPCMPEQB, zero, members(half))).As32()
			NOTL(mask)
			MOVL(mask, Mem{Base: dst, Disp: 4 * i})
		}
		ADDQ(U8(8), dst)
	})
}
