package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// A skipper describes a kernel that finds the first unusual unit of p. It does
// not prefetch: on mapped files that was no faster at any distance.
type skipper struct {
	before, after int                      // bytes of context that exact reads
	doubt         func(Mem)                // clears ZF unless a whole stride is usual
	exact         func(Mem) reg.VecVirtual // 0xFF in some byte of each unusual unit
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

func loadStride(m Mem) (v [4]reg.VecVirtual) {
	for i := range v {
		v[i] = load(m.Offset(i * vector))
	}
	return v
}

func reduce[I instruction](op I, v [4]reg.VecVirtual) reg.VecVirtual {
	return apply(op, apply(op, v[0], v[1]), apply(op, v[2], v[3]))
}

func skipPlain8() {
	TEXT("skipPlain8", NOSPLIT, "func(p []byte) int")
	zero, one := zeros(), load(octets(1))
	mark := [3]reg.VecVirtual{load(octets(0xEF)), load(octets(0xBB)), load(octets(0xBF))}
	skipper{
		after: 2,
		doubt: func(m Mem) {
			mask := maskOf(apply(VPCMPGTB, reduce(VPMINSB, loadStride(m)), one))
			TESTL(mask.As32(), mask.As32())
		},
		exact: func(m Mem) reg.VecVirtual {
			v := load(m)
			differs := apply(VPXOR, v, mark[0])
			for i := 1; i < len(mark); i++ {
				differs = apply(VPOR, differs, apply(VPXOR, m.Offset(i), mark[i]))
			}
			return apply(VPCMPEQB, zero, apply(VPMINUB, v, differs))
		},
	}.emit()
}

// excess is nonzero if a unit of v is zero or a unit of highest is above limit,
// whose low byte is 0xFF.
func excess(v [4]reg.VecVirtual, highest, limit, zero reg.VecVirtual) reg.VecVirtual {
	return apply(VPOR, apply(VPSUBUSB, limit, highest), apply(VPCMPEQW, zero, reduce(VPMINUW, v)))
}

func skipPlain16() {
	TEXT("skipPlain16", NOSPLIT, "func(p []byte, bigEndian bool) int")
	order := byteOrder()
	zero, limit, newline := zeros(), stored(0x08FF, order), stored('\n', order)
	newlineBytes := load(octets('\n'))
	// A small next unit, less limit, equals this in little-endian text, where it
	// is 0. In big-endian text it is 0x0100, a low byte that the subtraction
	// never leaves, so there every newline is excused.
	smallNext := YMM()
	VMOVQ(order, smallNext.AsX())
	VPBROADCASTW(smallNext.AsX(), smallNext)
	VPSLLW(U8(8), smallNext, smallNext)
	small := func(v reg.VecVirtual) reg.VecVirtual { return apply(VPCMPEQW, zero, apply(VPSUBUSB, limit, v)) }
	skipper{
		before: 2, after: 2, wide: true,
		doubt: func(m Mem) {
			v := loadStride(m)
			bad := excess(v, apply(VPMAXUB, m.Offset(-2), reduce(VPMAXUB, v)), limit, zero)
			VPTEST(bad, bad)
		},
		exact: func(m Mem) reg.VecVirtual {
			u := load(m)
			nextSmall := apply(VPCMPEQW, smallNext, apply(VPSUBUSB, limit, load(m.Offset(2))))
			excused := apply(VPOR, small(apply(VPMAXUB, m.Offset(-2), u)),
				apply(VPANDN, apply(VPCMPEQW, newline, u), nextSmall))
			marks := apply(VPOR, apply(VPCMPEQW, words(0xFEFF), u), apply(VPCMPEQW, words(0xFFFE), u))
			always := apply(VPOR, marks, apply(VPCMPEQW, zero, u))
			return apply(VPOR, always, apply(VPANDN, apply(VPCMPEQB, newlineBytes, u), excused))
		},
	}.emit()
}

func skipLatin1() {
	TEXT("skipLatin1", NOSPLIT, "func(p []byte, bigEndian bool) int")
	zero, limit := zeros(), stored(0x00FF, byteOrder())
	skipper{
		wide: true,
		doubt: func(m Mem) {
			v := loadStride(m)
			bad := excess(v, reduce(VPOR, v), limit, zero)
			VPTEST(bad, bad)
		},
		exact: func(m Mem) reg.VecVirtual {
			u := load(m)
			fits := apply(VPCMPEQW, zero, apply(VPSUBUSB, limit, u))
			return apply(VPCMPEQW, apply(VPCMPEQW, zero, u), fits) // zero fits, so equal means unusual
		},
	}.emit()
}
