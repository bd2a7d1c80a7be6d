package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// skipAhead was the best distance on mapped files, by about a twentieth.
const skipAhead = 1024

// A skipper describes a kernel that finds the first unusual unit of p.
// Such a kernel is the first to touch a mapped file, so it prefetches.
type skipper struct {
	before, after int                      // bytes of context that exact reads
	doubt         func(Mem)                // clears ZF unless a whole stride is usual
	exact         func(Mem) reg.VecVirtual // the top bit in some byte of each unusual unit
	wide          bool
}

func (s skipper) emit() {
	base, n := slice("p")
	p, mask := address(Mem{Base: base, Disp: s.before}), GP64()
	lastVector := address(Mem{Base: base, Index: n, Scale: 1, Disp: -s.after - vector})
	lastStride := address(Mem{Base: lastVector, Disp: vector - stride})
	step := func() {
		VPMOVMSKB(s.exact(Mem{Base: p}), mask.As32())
		TESTL(mask.As32(), mask.As32())
		JNZ(LabelRef("found"))
		ADDQ(U8(vector), p)
	}
	JMP(LabelRef("more"))

	Label("strides")
	PREFETCHT0(Mem{Base: p, Disp: skipAhead})
	PREFETCHT0(Mem{Base: p, Disp: skipAhead + stride/2})
	s.doubt(Mem{Base: p})
	JNZ(LabelRef("doubt"))
	ADDQ(U32(stride), p)
	Label("more")
	CMPQ(p, lastStride)
	JBE(LabelRef("strides"))

	Label("vectors")
	Comment("The last vector overlaps the one before it.")
	CMPQ(p, lastVector)
	CMOVQHI(lastVector, p)
	step()
	CMPQ(p, address(Mem{Base: lastVector, Disp: vector}))
	JB(LabelRef("vectors"))
	SUBQ(base, p)
	finish(p)

	Label("doubt")
	for range stride / vector {
		step()
	}
	JMP(LabelRef("more"))

	Label("found")
	TZCNTL(mask.As32(), mask.As32())
	if s.wide {
		ANDL(U8(vector-2), mask.As32())
	}
	SUBQ(base, p)
	ADDQ(mask, p)
	finish(p)
}

func skipUnitsWithin() {
	TEXT("skipUnitsWithin", NOSPLIT, "func(p []byte, ceiling uint16) int")
	zero, ceiling := zeros(), broadcastParam("ceiling", VPBROADCASTW)
	skipper{
		wide: true,
		doubt: func(m Mem) {
			v := loadStride(m)
			greatest := reduce(VPMAXUB, v)
			bad := apply(VPOR, apply(VPSUBUSB, ceiling, greatest), apply(VPCMPEQW, zero, reduce(VPMINUW, v)))
			VPTEST(bad, bad)
		},
		exact: func(m Mem) reg.VecVirtual {
			u := load(m)
			bad := apply(VPOR, apply(VPSUBUSB, ceiling, u), apply(VPCMPEQW, zero, u))
			return apply(VPCMPEQB, zero, apply(VPCMPEQB, zero, bad))
		},
	}.emit()
}

func skipUnsuspected8() {
	TEXT("skipUnsuspected8", NOSPLIT, "func(p []byte) int")
	zero, newline := zeros(), load(octets('\n'))
	ef, bb, fe := load(octets(0xEF)), load(octets(0xBB)), load(octets(0xFE))
	exact := func(m Mem) reg.VecVirtual {
		v, first, second := load(m), load(m.Offset(1)), load(m.Offset(2))
		narrowMark := apply(VPAND, apply(VPCMPEQB, ef, first), apply(VPCMPEQB, bb, second))
		wideMark := apply(VPCMPEQB, fe, apply(VPMINUB, first, second))
		marked := apply(VPAND, apply(VPCMPEQB, newline, v), apply(VPOR, narrowMark, wideMark))
		return apply(VPOR, marked, apply(VPCMPEQB, zero, v))
	}
	skipper{after: 2, doubt: anyOfStride(exact), exact: exact}.emit()
}

// anyOfStride returns a doubt that is just exact for each vector.
func anyOfStride(exact func(Mem) reg.VecVirtual) func(Mem) {
	return func(m Mem) {
		found := exact(m)
		for at := vector; at < stride; at += vector {
			found = apply(VPOR, found, exact(m.Offset(at)))
		}
		testMask(found)
	}
}

// skipPlain emits a kernel for PlainBytes. Faults returns a top bit for each byte of v
// that cannot follow the same byte of before.
func skipPlain(name string, prepare func() (faults func(before, v reg.VecVirtual) reg.VecVirtual)) {
	TEXT(name, NOSPLIT, "func(p []byte) int")
	faults := prepare()
	exact := func(m Mem) reg.VecVirtual { return faults(load(m.Offset(-1)), load(m)) }
	skipper{before: 1, doubt: anyOfStride(exact), exact: exact}.emit()
}

// pair returns a test for two bytes in a row.
func pair(first, second byte) func(before, v reg.VecVirtual) reg.VecVirtual {
	a, b := load(octets(first)), load(octets(second))
	return func(before, v reg.VecVirtual) reg.VecVirtual {
		return apply(VPAND, apply(VPCMPEQB, a, before), apply(VPCMPEQB, b, v))
	}
}

func skipPlainASCII() {
	skipPlain("skipPlainASCII", func() func(before, v reg.VecVirtual) reg.VecVirtual {
		tab, shift := load(octets('\t')), pair(0x1B, '$')
		return func(before, v reg.VecVirtual) reg.VecVirtual {
			return apply(VPOR, apply(VPCMPGTB, v, tab), shift(before, v)) // signed, so also beyond ASCII
		}
	})
}

func skipPlainBytes() {
	skipPlain("skipPlainBytes", func() func(before, v reg.VecVirtual) reg.VecVirtual {
		shift, mark := pair(0x1B, '$'), pair(0xEF, 0xBB)
		firstLead, gap, belowTab := load(octets(0xC0)), load(octets(0x40)), load(octets(0x80+'\t'-1))
		return func(before, v reg.VecVirtual) reg.VecVirtual {
			// A continuation must follow a byte from 0x80 on, and nothing else one from 0xC0 on.
			continues := apply(VPCMPGTB, v, firstLead)
			unpaired := apply(VPXOR, continues, apply(VPSUBUSB, apply(VPANDN, gap, continues), before))
			control := apply(VPSUBUSB, v, belowTab)
			return apply(VPOR, apply(VPOR, unpaired, control), apply(VPOR, shift(before, v), mark(before, v)))
		}
	})
}
