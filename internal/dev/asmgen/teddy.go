package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// The layout of simd.TeddyProbe.
const lowTable, highTable, probeOffset, probeSize = 0, 16, 32, 40

type probe struct {
	low, high reg.VecVirtual
	text      reg.GPVirtual // the text, moved on by the probe's offset
}

type teddyKernel struct {
	at, n        reg.GPVirtual
	found, room  reg.GPVirtual
	nibble, zero reg.VecVirtual
	rough        bool // the high nibbles are ignored
}

func teddy() {
	TEXT("teddyVector", NOSPLIT, "func(probes *byte, rough, wide bool, text *byte, n int, found *int, room int) int")
	tables, rough := Load(Param("probes"), GP64()), Load(Param("rough"), GP32())
	wide, text := Load(Param("wide"), GP32()), Load(Param("text"), GP64())
	k := teddyKernel{at: GP64(), n: GP64(), found: GP64(), room: GP64(), nibble: load(octets(0x0F)), zero: zeros()}
	Load(Param("n"), k.n)
	Load(Param("found"), k.found)
	Load(Param("room"), k.room)
	XORL(k.at.As32(), k.at.As32())

	var probes []probe
	for i := range maxProbes {
		fields := Mem{Base: tables, Disp: i * probeSize}
		p := probe{bothHalves(fields.Offset(lowTable)), bothHalves(fields.Offset(highTable)), GP64()}
		MOVQ(fields.Offset(probeOffset), p.text)
		ADDQ(text, p.text)
		probes = append(probes, p)
	}
	TESTL(rough, rough)
	JZ(LabelRef("full"))
	for _, name := range []string{"rough", "full"} {
		k.rough = name == "rough"
		if !k.rough {
			Label(name)
		}
		TESTL(wide, wide)
		JNZ(LabelRef(name + "Wide"))
		k.narrow(name+"Narrow", probes)
		Label(name + "Wide")
		k.wide(name+"Packed", probes)
	}
	Label("done")
	finish(k.room)
}

// buckets returns, for each of 32 places, the buckets that every probe allows.
// For a rough kernel, lanes returns only the low nibbles.
func (k teddyKernel) buckets(probes []probe, lanes func(Mem) reg.VecVirtual) (all reg.VecVirtual) {
	for _, p := range probes {
		low := lanes(Mem{Base: p.text, Index: k.at, Scale: 1})
		if k.rough {
			VPSHUFB(low, p.low, low)
		} else {
			low = apply(VPAND, apply(VPSHUFB, apply(VPAND, k.nibble, low), p.low), apply(VPSHUFB, highNibbles(low, k.nibble), p.high))
		}
		if all != nil {
			VPAND(all, low, low)
		}
		all = low
	}
	return all
}

// occupied returns a bit for each byte of v that is not zero.
func (k teddyKernel) occupied(v reg.VecVirtual) reg.GPVirtual {
	mask := maskOf(apply(VPCMPEQB, k.zero, v))
	NOTL(mask.As32())
	return mask
}

// loop runs test on each block. If that returns a vector that is not zero, locate
// returns a bit for each unit that has passed, and those are listed.
func (k teddyKernel) loop(name string, size uint8, test func() reg.VecVirtual, locate func() reg.GPVirtual) {
	const wordSize = 8
	Label(name)
	hits := test()
	VPTEST(hits, hits)
	JNZ(LabelRef(name + "Hit"))
	Label(name + "Advance")
	ADDQ(U8(2*vector), k.at)
	CMPQ(k.at, k.n)
	JL(LabelRef(name))
	JMP(LabelRef("done"))

	Label(name + "Hit")
	mask, offset := locate(), GP64()
	Label(name + "List")
	TZCNTQ(mask, offset)
	LEAQ(Mem{Base: k.at, Index: offset, Scale: size}, offset)
	MOVQ(offset, Mem{Base: k.found})
	ADDQ(U8(wordSize), k.found)
	DECQ(k.room)
	JZ(LabelRef("done"))
	BLSRQ(mask, mask)
	JNZ(LabelRef(name + "List"))
	JMP(LabelRef(name + "Advance"))
}

func (k teddyKernel) narrow(name string, probes []probe) {
	var halves [2]reg.VecVirtual
	k.loop(name, 1, func() reg.VecVirtual {
		for i := range halves {
			halves[i] = k.buckets(probes, func(m Mem) reg.VecVirtual {
				if k.rough {
					return apply(VPAND, m.Offset(i*vector), k.nibble)
				}
				return load(m.Offset(i * vector))
			})
		}
		return apply(VPOR, halves[0], halves[1])
	}, func() reg.GPVirtual {
		mask := k.occupied(halves[1])
		SHLQ(U8(vector), mask)
		ORQ(k.occupied(halves[0]), mask)
		return mask
	})
}

// wide packs the first byte of 32 units into one vector. Packing shuffles the
// quarters, but alike for each probe, so they are put in order only on a hit.
func (k teddyKernel) wide(name string, probes []probe) {
	firstByte := load(words(0xFF))
	if k.rough {
		VPAND(k.nibble, firstByte, firstByte)
	}
	var hits reg.VecVirtual
	k.loop(name, 2, func() reg.VecVirtual {
		hits = k.buckets(probes, func(m Mem) reg.VecVirtual {
			return apply(VPACKUSWB, apply(VPAND, m.Offset(vector), firstByte), apply(VPAND, m, firstByte))
		})
		return hits
	}, func() reg.GPVirtual {
		VPERMQ(U8(0xD8), hits, hits)
		return k.occupied(hits)
	})
}
