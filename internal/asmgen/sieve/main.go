// Command sieve generates the AVX2 kernels of internal/regex/sieve.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These mirror the package's MaxProbes and its type table.
const (
	probes    = 4
	tableSize = 32
)

func main() {
	build.ConstraintExpr("!purego")
	constants := build.GLOBL("constants", build.RODATA|build.NOPTR)
	for i, word := range []uint64{
		0x8040201008040201, 0, // the bit for each high nibble of ASCII
		0x0F0F0F0F0F0F0F0F, 0x0F0F0F0F0F0F0F0F,
		0x00FF00FF00FF00FF, 0x00FF00FF00FF00FF,
		0x0607040502030001, 0x0E0F0C0D0A0B0809, // swaps the bytes of each unit
	} {
		build.DATA(8*i, operand.U64(word))
	}
	kernel("sift8", constants, 1, false)
	kernel("sift16LE", constants, 2, false)
	kernel("sift16BE", constants, 2, true)
	build.Generate()
}

func broadcast(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTI128(from, v)
	return v
}

func kernel(name string, constants operand.Mem, size int, swap bool) {
	build.TEXT(name, build.NOSPLIT, "func(tables *[4][32]byte, offsets *[4]int, text *byte, n int) int")
	tables := operand.Mem{Base: build.Load(build.Param("tables"), build.GP64())}
	offsets := operand.Mem{Base: build.Load(build.Param("offsets"), build.GP64())}
	text := build.Load(build.Param("text"), build.GP64())
	n := build.Load(build.Param("n"), build.GP64())

	var bases [probes]reg.GPVirtual
	var rejects, rejectsHigh [probes]reg.VecVirtual
	for p := range probes {
		bases[p] = build.GP64()
		build.MOVQ(offsets.Offset(8*p), bases[p])
		build.ADDQ(text, bases[p])
		rejects[p] = broadcast(tables.Offset(tableSize * p))
		rejectsHigh[p] = broadcast(tables.Offset(tableSize*p + 16))
	}
	bits, nibble := broadcast(constants), broadcast(constants.Offset(16))
	var ceiling, swapper reg.VecVirtual
	if size == 2 {
		ceiling = broadcast(constants.Offset(32))
	}
	if swap {
		swapper = broadcast(constants.Offset(48))
	}
	// narrow loads 16 units, with every one above 0xFF made 0xFF.
	narrow := func(from operand.Mem) reg.VecVirtual {
		v := build.YMM()
		build.VMOVDQU(from, v)
		if swap {
			build.VPSHUFB(swapper, v, v)
		}
		build.VPMINUW(ceiling, v, v)
		return v
	}

	i, mask := build.GP64(), build.GP64()
	build.XORQ(i, i)
	build.Label("loop")
	rejected := build.YMM()
	for p := range probes {
		at := operand.Mem{Base: bases[p], Index: i, Scale: 1}
		v, t := build.YMM(), build.YMM()
		if size == 2 {
			build.VPACKUSWB(narrow(at.Offset(32)), narrow(at), v)
		} else {
			build.VMOVDQU(at, v)
		}
		if p == 0 {
			build.VPAND(rejectsHigh[p], v, rejected)
		} else {
			build.VPAND(rejectsHigh[p], v, t)
			build.VPOR(t, rejected, rejected)
		}
		build.VPSHUFB(v, rejects[p], t)
		build.VPSRLW(operand.U8(4), v, v)
		build.VPAND(nibble, v, v)
		build.VPSHUFB(v, bits, v)
		build.VPAND(t, v, v)
		build.VPOR(v, rejected, rejected)
	}
	zero := build.YMM()
	build.VPXOR(zero, zero, zero)
	build.VPCMPEQB(zero, rejected, rejected)
	if size == 2 {
		// Packing works within each half of the vector.
		build.VPERMQ(operand.U8(0xD8), rejected, rejected)
	}
	build.VPMOVMSKB(rejected, mask.As32())
	build.TESTL(mask.As32(), mask.As32())
	build.JNZ(operand.LabelRef("found"))
	build.ADDQ(operand.U8(32*size), i)
	build.CMPQ(i, n)
	build.JLT(operand.LabelRef("loop"))
	build.JMP(operand.LabelRef("done"))

	build.Label("found")
	build.BSFL(mask.As32(), mask.As32())
	build.LEAQ(operand.Mem{Base: i, Index: mask, Scale: uint8(size)}, i)

	build.Label("done")
	build.Store(i, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}
