package main

import (
	"bytes"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

// These mirror firstProbes and the types classTest and unitMasks.
const (
	firstProbes    = 2
	tableSize      = 32
	testSize       = 40
	trailingOffset = 64
)

// A page ahead is far enough for a load to arrive from memory in time.
const prefetchDistance = 4096

// classKernels emits those of simd.ClassFilter and simd.Runs.
func classKernels() {
	for _, f := range []form{{"8", 1, false}, {"16LE", 2, false}, {"16BE", 2, true}} {
		skipClasses(f)
		classify(f)
	}
}

type form struct {
	name      string
	size      int
	bigEndian bool
}

// set is a setTable in registers.
type set struct{ members, second reg.VecVirtual }

func setAt(table Mem) set { return set{bothHalves(table), bothHalves(table.Offset(16))} }

// tester emits the steps that both kernels share, 32 units at a time.
type tester struct {
	form
	zero, nibble, ceiling, swapper reg.VecVirtual
	top, rowBits                   reg.VecVirtual // for 8-bit text
}

func newTester(f form) tester {
	t := tester{form: f, zero: zeros(), nibble: load(octets(0x0F))}
	if f.size == 2 {
		t.ceiling = load(words(0xFF))
	} else {
		t.top, t.rowBits = load(octets(0x80)), bothHalves(table("classRows", bytes.Repeat([]byte{1, 2, 4, 8, 16, 32, 64, 128}, 2)))
	}
	if f.bigEndian {
		t.swapper = bothHalves(table("swapUnits", swapped))
	}
	return t
}

// load returns the units as bytes, with every one above 0xFF made 0xFF.
func (t tester) load(at Mem) reg.VecVirtual {
	half := func(from Mem) reg.VecVirtual {
		v := load(from)
		if t.bigEndian {
			VPSHUFB(t.swapper, v, v)
		}
		if t.size == 2 {
			VPMINUW(t.ceiling, v, v)
		}
		return v
	}
	v := half(at)
	if t.size == 2 {
		VPACKUSWB(half(at.Offset(32)), v, v)
	}
	return v
}

// reject makes each byte of v nonzero if it is outside s, and zero otherwise.
func (t tester) reject(v reg.VecVirtual, s set) {
	found, required := apply(VPSHUFB, v, s.members), s.second
	if t.size == 1 {
		// A shuffle gives zero for an index with its top bit set.
		found, required = apply(VPOR, found, apply(VPSHUFB, apply(VPXOR, t.top, v), s.second)), t.rowBits
	}
	VPANDN(apply(VPSHUFB, highNibbles(v, t.nibble), required), found, v)
}

// accepted returns a bit for each zero byte of rejected.
func (t tester) accepted(rejected reg.VecVirtual, inOrder bool) reg.GPVirtual {
	equal := apply(VPCMPEQB, t.zero, rejected)
	if t.size == 2 && inOrder {
		// Packing works within each half of the vector.
		VPERMQ(U8(0xD8), equal, equal)
	}
	return maskOf(equal)
}

func skipClasses(f form) {
	TEXT("skipClasses"+f.name, NOSPLIT, "func(tests *[40]byte, count int, text *byte, n int) int")
	tests := pointer("tests")
	count := Load(Param("count"), GP64())
	text := Load(Param("text"), GP64())
	n := Load(Param("n"), GP64())

	var bases [firstProbes]reg.GPVirtual
	var sets [firstProbes]set
	for p := range firstProbes {
		bases[p] = GP64()
		MOVQ(tests.Offset(testSize*p+tableSize), bases[p])
		ADDQ(text, bases[p])
		sets[p] = setAt(tests.Offset(testSize * p))
	}
	t := newTester(f)
	i, testsEnd := GP64(), GP64()
	IMUL3Q(U8(testSize), count, testsEnd)
	ADDQ(tests.Base, testsEnd)
	XORQ(i, i)

	Label("loop")
	PREFETCHT0(Mem{Base: text, Index: i, Scale: 1, Disp: prefetchDistance})
	var rejected reg.VecVirtual
	for p := range firstProbes {
		v := t.load(Mem{Base: bases[p], Index: i, Scale: 1})
		t.reject(v, sets[p])
		if p > 0 {
			VPOR(rejected, v, v)
		}
		rejected = v
	}
	first := t.accepted(rejected, false)
	TESTL(first.As32(), first.As32())
	JNZ(LabelRef("closer"))
	Label("next")
	ADDQ(U8(32*f.size), i)
	CMPQ(i, n)
	JLT(LabelRef("loop"))
	JMP(LabelRef("done"))

	Label("closer")
	test, here := Mem{Base: GP64()}, GP64()
	LEAQ(tests.Offset(testSize*firstProbes), test.Base)
	LEAQ(Mem{Base: text, Index: i, Scale: 1}, here)
	JMP(LabelRef("more"))
	Label("probe")
	offset := GP64()
	MOVQ(test.Offset(tableSize), offset)
	v := t.load(Mem{Base: here, Index: offset, Scale: 1})
	t.reject(v, setAt(test))
	VPOR(v, rejected, rejected)
	ADDQ(U8(testSize), test.Base)
	Label("more")
	CMPQ(test.Base, testsEnd)
	JB(LabelRef("probe"))
	mask := t.accepted(rejected, true)
	TESTL(mask.As32(), mask.As32())
	JZ(LabelRef("next"))

	BSFL(mask.As32(), mask.As32())
	LEAQ(Mem{Base: i, Index: mask, Scale: uint8(f.size)}, i)

	Label("done")
	finish(i)
}

func classify(f form) {
	TEXT("classify"+f.name, NOSPLIT, "func(masks *[16]uint64, table *[32]byte, text *byte, n int)")
	masks := pointer("masks")
	s := setAt(pointer("table"))
	text := pointer("text")
	n := Load(Param("n"), GP64())
	t := newTester(f)

	Label("loop")
	PREFETCHT0(text.Offset(prefetchDistance))
	v := t.load(text)
	if f.size == 1 {
		// A continuation byte has its top bit set and the next one clear.
		MOVL(maskOf(apply(VPANDN, v, apply(VPADDB, v, v))).As32(), masks.Offset(trailingOffset))
	}
	t.reject(v, s)
	MOVL(t.accepted(v, true).As32(), masks)
	ADDQ(U8(4), masks.Base)
	ADDQ(U8(32*f.size), text.Base)
	SUBQ(U8(32*f.size), n)
	JGT(LabelRef("loop"))
	finish()
}
