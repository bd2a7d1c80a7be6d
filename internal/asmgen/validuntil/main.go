// Command validuntil generates the AVX2 kernel that checks UTF-8 while it watches for a byte.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vector = 32
	block  = 4 * vector
	ahead  = 4096 // how far the loop prefetches, which hides it behind the wait for memory
	behind = 3    // bytes that a UTF-8 sequence can start before its last one
)

// The rows of the kernel's table, each 16 bytes. The first three are indexed by nibbles.
const (
	firstHigh = iota
	firstLow
	secondHigh
	nibbleMask
	threeByteBias
	fourByteBias
	topBit
	rows
)

func main() {
	build.ConstraintExpr("!purego")
	build.TEXT("skipValid", build.NOSPLIT, "func(p []byte, stop byte, table *[7][16]byte) int")
	base := build.Load(build.Param("p").Base(), build.GP64())
	n := build.Load(build.Param("p").Len(), build.GP64())
	table := build.Load(build.Param("table"), build.GP64())
	var row [rows]reg.VecVirtual
	for i := range row {
		row[i] = build.YMM()
		build.VBROADCASTI128(operand.Mem{Base: table, Disp: 16 * i}, row[i])
	}
	stop := build.YMM()
	build.VMOVD(build.Load(build.Param("stop"), build.GP32()), stop.AsX())
	build.VPBROADCASTB(stop.AsX(), stop)

	at := build.GP64()
	build.XORQ(at, at)
	build.SUBQ(operand.U8(behind), n)
	build.ANDQ(operand.I8(-block), n)
	build.JZ(operand.LabelRef("done"))
	place := func(offset int) operand.Mem {
		return operand.Mem{Base: base, Index: at, Scale: 1, Disp: behind + offset}
	}

	build.Label("block")
	for line := 0; line < block; line += 64 {
		build.PREFETCHT0(place(ahead + line))
	}
	all, faults := load(place(-behind)), load(place(0))
	build.VPOR(faults, all, all)
	build.VPCMPEQB(stop, faults, faults)
	for offset := vector; offset < block; offset += vector {
		v := load(place(offset))
		build.VPOR(v, all, all)
		build.VPOR(apply(build.VPCMPEQB, stop, v), faults, faults)
	}
	build.VPTEST(row[topBit], all)
	build.JZ(operand.LabelRef("checked"))
	for offset := 0; offset < block; offset += vector {
		build.VPOR(check(&row, place(offset)), faults, faults)
	}
	build.Label("checked")
	build.VPTEST(faults, faults)
	build.JNZ(operand.LabelRef("done"))
	build.SUBQ(operand.I8(-block), at)
	build.CMPQ(at, n)
	build.JB(operand.LabelRef("block"))

	build.Label("done")
	build.VZEROUPPER()
	build.Store(at, build.ReturnIndex(0))
	build.RET()
	build.Generate()
}

func load(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVDQU(from, v)
	return v
}

func apply(instruction func(...operand.Op), a, b operand.Op) reg.VecVirtual {
	v := build.YMM()
	instruction(a, b, v)
	return v
}

// check returns a vector that is not zero where a byte at here cannot follow those before it.
func check(row *[rows]reg.VecVirtual, here operand.Mem) reg.VecVirtual {
	and := func(a, b reg.VecVirtual) reg.VecVirtual {
		v := build.YMM()
		build.VPAND(a, b, v)
		return v
	}
	high := func(v reg.VecVirtual) reg.VecVirtual {
		return and(row[nibbleMask], apply(build.VPSRLW, operand.U8(4), v))
	}
	first := load(here.Offset(-1))
	found := and(apply(build.VPSHUFB, high(first), row[firstHigh]), apply(build.VPSHUFB, and(row[nibbleMask], first), row[firstLow]))
	found = and(found, apply(build.VPSHUFB, high(load(here)), row[secondHigh]))
	required := apply(build.VPSUBUSB, row[threeByteBias], load(here.Offset(-2)))
	build.VPOR(apply(build.VPSUBUSB, row[fourByteBias], load(here.Offset(-3))), required, required)
	build.VPXOR(and(row[topBit], required), found, found)
	return found
}
