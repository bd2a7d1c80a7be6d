// Command sieve generates the AVX2 kernels of simd.Sieve and simd.Runs.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror MaxSieveProbes and the types setTable and unitMasks.
const (
	probes         = 4
	tableSize      = 32
	trailingOffset = 64
)

// A page ahead is far enough for a load to arrive from memory in time.
const prefetchDistance = 4096

func main() {
	build.ConstraintExpr("!purego")
	constants := build.GLOBL("sieveConstants", build.RODATA|build.NOPTR)
	for i, word := range []uint64{
		0x8040201008040201, 0, // the bit for each high nibble of ASCII
		0x0F0F0F0F0F0F0F0F, 0x0F0F0F0F0F0F0F0F,
		0x00FF00FF00FF00FF, 0x00FF00FF00FF00FF,
		0x0607040502030001, 0x0E0F0C0D0A0B0809, // swaps the bytes of each unit
	} {
		build.DATA(8*i, operand.U64(word))
	}
	for _, f := range []form{{"8", 1, false}, {"16LE", 2, false}, {"16BE", 2, true}} {
		sift(f, constants)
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
type set struct{ rejects, rejectsHigh reg.VecVirtual }

func loadSet(table operand.Mem) set { return set{broadcast(table), broadcast(table.Offset(16))} }

// tester emits the steps that both kernels share, 32 units at a time.
type tester struct {
	form
	bits, nibble, ceiling, swapper reg.VecVirtual
}

func newTester(f form, constants operand.Mem) tester {
	t := tester{form: f, bits: broadcast(constants), nibble: broadcast(constants.Offset(16))}
	if f.size == 2 {
		t.ceiling = broadcast(constants.Offset(32))
	}
	if f.bigEndian {
		t.swapper = broadcast(constants.Offset(48))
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
	column, row := build.YMM(), build.YMM()
	build.VPSHUFB(v, s.rejects, column)
	build.VPSRLW(operand.U8(4), v, row)
	build.VPAND(t.nibble, row, row)
	build.VPSHUFB(row, t.bits, row)
	build.VPAND(column, row, row)
	build.VPAND(s.rejectsHigh, v, v)
	build.VPOR(row, v, v)
}

// accepted returns a bit for each zero byte of rejected, in the order of the text.
func (t tester) accepted(rejected reg.VecVirtual) reg.GPVirtual {
	zero, mask := build.YMM(), build.GP64()
	build.VPXOR(zero, zero, zero)
	build.VPCMPEQB(zero, rejected, rejected)
	if t.size == 2 {
		// Packing works within each half of the vector.
		build.VPERMQ(operand.U8(0xD8), rejected, rejected)
	}
	build.VPMOVMSKB(rejected, mask.As32())
	return mask
}

func sift(f form, constants operand.Mem) {
	build.TEXT("sift"+f.name, build.NOSPLIT, "func(tables *[4][32]byte, offsets *[4]int, text *byte, n int) int")
	tables := operand.Mem{Base: build.Load(build.Param("tables"), build.GP64())}
	offsets := operand.Mem{Base: build.Load(build.Param("offsets"), build.GP64())}
	text := build.Load(build.Param("text"), build.GP64())
	n := build.Load(build.Param("n"), build.GP64())

	var bases [probes]reg.GPVirtual
	var sets [probes]set
	for p := range probes {
		bases[p] = build.GP64()
		build.MOVQ(offsets.Offset(8*p), bases[p])
		build.ADDQ(text, bases[p])
		sets[p] = loadSet(tables.Offset(tableSize * p))
	}
	t := newTester(f, constants)

	i := build.GP64()
	build.XORQ(i, i)
	build.Label("loop")
	build.PREFETCHT0(operand.Mem{Base: text, Index: i, Scale: 1, Disp: prefetchDistance})
	var rejected reg.VecVirtual
	for p := range probes {
		v := t.load(operand.Mem{Base: bases[p], Index: i, Scale: 1})
		t.reject(v, sets[p])
		if p > 0 {
			build.VPOR(rejected, v, v)
		}
		rejected = v
	}
	mask := t.accepted(rejected)
	build.TESTL(mask.As32(), mask.As32())
	build.JNZ(operand.LabelRef("found"))
	build.ADDQ(operand.U8(32*f.size), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("loop"))
	build.JMP(operand.LabelRef("done"))

	build.Label("found")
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
	build.MOVL(t.accepted(v).As32(), masks)
	build.ADDQ(operand.U8(4), masks.Base)
	build.ADDQ(operand.U8(32*f.size), text.Base)
	build.SUBQ(operand.U8(32*f.size), n)
	build.JGT(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}
