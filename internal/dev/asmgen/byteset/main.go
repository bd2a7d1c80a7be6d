// Command byteset generates the AVX2 kernels that test bytes against a set or a ceiling.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vector = 32
	block  = 2 * vector
)

func main() {
	build.ConstraintExpr("!purego")
	skipAtMost()
	skipOutside()
	skipOutsideSparse()
	maskMembers()
	build.Generate()
}

// eachBlock emits a loop over the whole blocks of the parameter p, which body may
// leave by jumping to "done". It returns the offset at which the loop ended.
func eachBlock(body func(first, second operand.Mem)) reg.Register {
	base := build.Load(build.Param("p").Base(), build.GP64())
	n := build.Load(build.Param("p").Len(), build.GP64())
	at := build.GP64()
	build.XORQ(at, at)
	build.ANDQ(operand.I8(-block), n)
	build.JZ(operand.LabelRef("done"))
	build.Label("block")
	first := operand.Mem{Base: base, Index: at, Scale: 1}
	body(first, first.Offset(vector))
	build.ADDQ(operand.U8(block), at)
	build.CMPQ(at, n)
	build.JB(operand.LabelRef("block"))
	build.Label("done")
	build.VZEROUPPER()
	return at
}

// repeat returns a vector with the register's value in every quadword.
func repeat(value reg.Register) reg.VecVirtual {
	v := build.YMM()
	build.VMOVQ(value, v.AsX())
	build.VPBROADCASTQ(v.AsX(), v)
	return v
}

func constant(value uint64) reg.VecVirtual {
	r := build.GP64()
	build.MOVQ(operand.U64(value), r)
	return repeat(r)
}

func skipAtMost() {
	build.TEXT("skipAtMost", build.NOSPLIT, "func(p []byte, ceilings uint64) int")
	ceilings := repeat(build.Load(build.Param("ceilings"), build.GP64()))
	at := eachBlock(func(first, second operand.Mem) {
		excess := build.YMM()
		build.VMOVDQU(first, excess)
		build.VPMAXUB(second, excess, excess)
		build.VPSUBUSB(ceilings, excess, excess)
		build.VPTEST(excess, excess)
		build.JNZ(operand.LabelRef("done"))
	})
	build.Store(at, build.ReturnIndex(0))
	build.RET()
}

// loadSet prepares the parameter set. It returns an emitter of the test of one
// vector, whose result is nonzero in the bytes that are members.
func loadSet() func(operand.Mem) reg.VecVirtual {
	set := operand.Mem{Base: build.Load(build.Param("set"), build.GP64())}
	lower, upper := build.YMM(), build.YMM()
	build.VBROADCASTI128(set, lower)
	build.VBROADCASTI128(set.Offset(16), upper)
	top, nibble, bits := constant(0x8080808080808080), constant(0x0F0F0F0F0F0F0F0F), constant(0x8040201008040201)
	return func(at operand.Mem) reg.VecVirtual {
		data, row, upperRow := build.YMM(), build.YMM(), build.YMM()
		build.VMOVDQU(at, data)
		// A shuffle gives zero where the index has its top bit set.
		build.VPSHUFB(data, lower, row)
		build.VPXOR(data, top, upperRow)
		build.VPSHUFB(upperRow, upper, upperRow)
		build.VPOR(upperRow, row, row)
		build.VPSRLW(operand.U8(4), data, data)
		build.VPAND(nibble, data, data)
		build.VPSHUFB(data, bits, data)
		build.VPAND(data, row, row)
		return row
	}
}

func skipOutside() {
	build.TEXT("skipOutside", build.NOSPLIT, "func(p []byte, set *[32]byte, lanes uint64) int")
	members := loadSet()
	lanes := repeat(build.Load(build.Param("lanes"), build.GP64()))
	returnAtFirstMember(members, lanes)
}

func skipOutsideSparse() {
	build.TEXT("skipOutsideSparse", build.NOSPLIT, "func(p []byte, byNibble *[16]byte, lanes uint64) int")
	table := build.YMM()
	build.VBROADCASTI128(operand.Mem{Base: build.Load(build.Param("byNibble"), build.GP64())}, table)
	nibble, lanes := constant(0x0F0F0F0F0F0F0F0F), repeat(build.Load(build.Param("lanes"), build.GP64()))
	members := func(at operand.Mem) reg.VecVirtual {
		data, member := build.YMM(), build.YMM()
		build.VMOVDQU(at, data)
		build.VPAND(data, nibble, member)
		build.VPSHUFB(member, table, member)
		build.VPCMPEQB(data, member, member)
		return member
	}
	returnAtFirstMember(members, lanes)
}

// returnAtFirstMember ends a function with a loop that returns the offset of the
// first block that has a member in one of the lanes.
func returnAtFirstMember(members func(operand.Mem) reg.VecVirtual, lanes reg.VecVirtual) {
	at := eachBlock(func(first, second operand.Mem) {
		either := members(first)
		build.VPOR(members(second), either, either)
		build.VPTEST(either, lanes)
		build.JNZ(operand.LabelRef("done"))
	})
	build.Store(at, build.ReturnIndex(0))
	build.RET()
}

func maskMembers() {
	build.TEXT("maskMembers", build.NOSPLIT, "func(dst []uint64, p []byte, set *[32]byte) int")
	members, zero := loadSet(), constant(0)
	dst := build.Load(build.Param("dst").Base(), build.GP64())
	at := eachBlock(func(first, second operand.Mem) {
		for i, half := range []operand.Mem{first, second} {
			v, mask := members(half), build.GP32()
			build.VPCMPEQB(zero, v, v)
			build.VPMOVMSKB(v, mask)
			build.NOTL(mask)
			build.MOVL(mask, operand.Mem{Base: dst, Disp: 4 * i})
		}
		build.ADDQ(operand.U8(8), dst)
	})
	build.Store(at, build.ReturnIndex(0))
	build.RET()
}
