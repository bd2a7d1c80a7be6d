// Command classes generates the AVX2 kernels of simd.ClassFilter and simd.Runs.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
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

func main() {
	build.ConstraintExpr("!purego")
	constants := build.GLOBL("classConstants", build.RODATA|build.NOPTR)
	for i, word := range []uint64{
		0x0F0F0F0F0F0F0F0F, 0x0F0F0F0F0F0F0F0F,
		0x00FF00FF00FF00FF, 0x00FF00FF00FF00FF,
		0x0607040502030001, 0x0E0F0C0D0A0B0809, // swaps the bytes of each unit
	} {
		build.DATA(8*i, operand.U64(word))
	}
	for _, f := range []form{{"8", 1, false}, {"16LE", 2, false}, {"16BE", 2, true}} {
		skipClasses(f, constants)
		classify(f, constants)
	}
	build.Generate()
}

type form struct {
	name      string
	size      int
	bigEndian bool
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTI128(from, v)
	return v
}

// set is a setTable in registers.
type set struct{ members, required reg.VecVirtual }

func loadSet(table operand.Mem) set { return set{broadcast(table), broadcast(table.Offset(16))} }

// tester emits the steps that both kernels share, 32 units at a time.
type tester struct {
	form
	zero, nibble, ceiling, swapper reg.VecVirtual
}

func newTester(f form, constants operand.Mem) tester {
	t := tester{form: f, zero: build.YMM(), nibble: broadcast(constants)}
	build.VPXOR(t.zero, t.zero, t.zero)
	if f.size == 2 {
		t.ceiling = broadcast(constants.Offset(16))
	}
	if f.bigEndian {
		t.swapper = broadcast(constants.Offset(32))
	}
	return t
}

// load returns the units as bytes, with every one above 0xFF made 0xFF.
func (t tester) load(at operand.Mem) reg.VecVirtual {
	half := func(from operand.Mem) reg.VecVirtual {
		v := build.YMM()
		build.VMOVDQU(from, v)
		if t.bigEndian {
			build.VPSHUFB(t.swapper, v, v)
		}
		if t.size == 2 {
			build.VPMINUW(t.ceiling, v, v)
		}
		return v
	}
	v := half(at)
	if t.size == 2 {
		build.VPACKUSWB(half(at.Offset(32)), v, v)
	}
	return v
}

// reject makes each byte of v nonzero if it is outside s, and zero otherwise.
func (t tester) reject(v reg.VecVirtual, s set) {
	found := build.YMM()
	build.VPSHUFB(v, s.members, found)
	build.VPSRLW(operand.U8(4), v, v)
	build.VPAND(t.nibble, v, v)
	build.VPSHUFB(v, s.required, v)
	build.VPANDN(v, found, v)
}

// accepted returns a bit for each zero byte of rejected.
func (t tester) accepted(rejected reg.VecVirtual, inOrder bool) reg.GPVirtual {
	equal, mask := build.YMM(), build.GP64()
	build.VPCMPEQB(t.zero, rejected, equal)
	if t.size == 2 && inOrder {
		// Packing works within each half of the vector.
		build.VPERMQ(operand.U8(0xD8), equal, equal)
	}
	build.VPMOVMSKB(equal, mask.As32())
	return mask
}

func skipClasses(f form, constants operand.Mem) {
	build.TEXT("skipClasses"+f.name, build.NOSPLIT, "func(tests *[40]byte, count int, text *byte, n int) int")
	tests := operand.Mem{Base: build.Load(build.Param("tests"), build.GP64())}
	count := build.Load(build.Param("count"), build.GP64())
	text := build.Load(build.Param("text"), build.GP64())
	n := build.Load(build.Param("n"), build.GP64())

	var bases [firstProbes]reg.GPVirtual
	var sets [firstProbes]set
	for p := range firstProbes {
		bases[p] = build.GP64()
		build.MOVQ(tests.Offset(testSize*p+tableSize), bases[p])
		build.ADDQ(text, bases[p])
		sets[p] = loadSet(tests.Offset(testSize * p))
	}
	t := newTester(f, constants)
	i, testsEnd := build.GP64(), build.GP64()
	build.IMUL3Q(operand.U8(testSize), count, testsEnd)
	build.ADDQ(tests.Base, testsEnd)
	build.XORQ(i, i)

	build.Label("loop")
	build.PREFETCHT0(operand.Mem{Base: text, Index: i, Scale: 1, Disp: prefetchDistance})
	var rejected reg.VecVirtual
	for p := range firstProbes {
		v := t.load(operand.Mem{Base: bases[p], Index: i, Scale: 1})
		t.reject(v, sets[p])
		if p > 0 {
			build.VPOR(rejected, v, v)
		}
		rejected = v
	}
	first := t.accepted(rejected, false)
	build.TESTL(first.As32(), first.As32())
	build.JNZ(operand.LabelRef("closer"))
	build.Label("next")
	build.ADDQ(operand.U8(32*f.size), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("loop"))
	build.JMP(operand.LabelRef("done"))

	build.Label("closer")
	test, here := operand.Mem{Base: build.GP64()}, build.GP64()
	build.LEAQ(tests.Offset(testSize*firstProbes), test.Base)
	build.LEAQ(operand.Mem{Base: text, Index: i, Scale: 1}, here)
	build.JMP(operand.LabelRef("more"))
	build.Label("probe")
	offset := build.GP64()
	build.MOVQ(test.Offset(tableSize), offset)
	v := t.load(operand.Mem{Base: here, Index: offset, Scale: 1})
	t.reject(v, loadSet(test))
	build.VPOR(v, rejected, rejected)
	build.ADDQ(operand.U8(testSize), test.Base)
	build.Label("more")
	build.CMPQ(test.Base, testsEnd)
	build.JB(operand.LabelRef("probe"))
	mask := t.accepted(rejected, true)
	build.TESTL(mask.As32(), mask.As32())
	build.JZ(operand.LabelRef("next"))

	build.BSFL(mask.As32(), mask.As32())
	build.LEAQ(operand.Mem{Base: i, Index: mask, Scale: uint8(f.size)}, i)

	build.Label("done")
	build.Store(i, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func classify(f form, constants operand.Mem) {
	build.TEXT("classify"+f.name, build.NOSPLIT, "func(masks *[16]uint64, table *[32]byte, text *byte, n int)")
	masks := operand.Mem{Base: build.Load(build.Param("masks"), build.GP64())}
	s := loadSet(operand.Mem{Base: build.Load(build.Param("table"), build.GP64())})
	text := operand.Mem{Base: build.Load(build.Param("text"), build.GP64())}
	n := build.Load(build.Param("n"), build.GP64())
	t := newTester(f, constants)

	build.Label("loop")
	build.PREFETCHT0(text.Offset(prefetchDistance))
	v := t.load(text)
	if f.size == 1 {
		// A continuation byte has its top bit set and the next one clear.
		doubled, trailing := build.YMM(), build.GP32()
		build.VPADDB(v, v, doubled)
		build.VPANDN(v, doubled, doubled)
		build.VPMOVMSKB(doubled, trailing)
		build.MOVL(trailing, masks.Offset(trailingOffset))
	}
	t.reject(v, s)
	build.MOVL(t.accepted(v, true).As32(), masks)
	build.ADDQ(operand.U8(4), masks.Base)
	build.ADDQ(operand.U8(32*f.size), text.Base)
	build.SUBQ(operand.U8(32*f.size), n)
	build.JGT(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}
