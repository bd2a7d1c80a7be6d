// Command vector generates the AVX2 kernels of package vector. Their contracts
// are stated beside their declarations there.
package main

import (
	"bytes"
	"encoding/binary"
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // the package is an assembly language
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

const (
	vector = 32
	stride = 4 * vector
	page   = 4096 // the smallest that amd64 has
)

func main() {
	ConstraintExpr("!purego")
	skipWithin("skipBytesWithin", false, VPMINUB, VPCMPEQB)
	skipWithin("skipUnitsWithin", true, VPMINUW, VPCMPEQW)
	skipUnsuspected8()
	listSuspects16()
	measure()
	transcode()
	replace()
	Generate()
}

var tables = map[string]Mem{}

// table returns read-only data, a multiple of 8 bytes, which it emits on first use.
func table(name string, data []byte) Mem {
	if _, ok := tables[name]; !ok {
		tables[name] = GLOBL(name, RODATA|NOPTR)
		for i := 0; i < len(data); i += 8 {
			DATA(i, U64(binary.LittleEndian.Uint64(data[i:])))
		}
	}
	return tables[name]
}

// words returns a memory operand with w in each 16-bit lane.
func words(w uint16) Mem {
	return table(fmt.Sprintf("all%04X", w), bytes.Repeat(binary.LittleEndian.AppendUint16(nil, w), vector/2))
}

// octets returns a memory operand with b in each byte.
func octets(b byte) Mem { return words(uint16(b) * 0x0101) }

func address(m Mem) reg.GPVirtual {
	r := GP64()
	LEAQ(m, r)
	return r
}

func slice(name string) (base, length reg.GPVirtual) {
	base, length = GP64(), GP64()
	Load(Param(name).Base(), base)
	Load(Param(name).Len(), length)
	return base, length
}

// byteOrder returns the argument bigEndian as 0 or 1.
func byteOrder() reg.GPVirtual {
	r := GP64()
	Load(Param("bigEndian"), r.As32())
	return r
}

func load(m Mem) reg.VecVirtual {
	v := YMM()
	VMOVDQU(m, v)
	return v
}

func zeros() reg.VecVirtual {
	v := YMM()
	VPXOR(v, v, v)
	return v
}

// An instruction is one of avo's two shapes of three-operand function.
type instruction interface {
	func(...Op) | func(a, b, dst Op)
}

// apply emits op with the operands a and b, in Go's order, into a new register.
func apply[I instruction](op I, a, b Op) reg.VecVirtual {
	dst := YMM()
	switch op := any(op).(type) {
	case func(...Op):
		op(a, b, dst)
	case func(a, b, dst Op):
		op(a, b, dst)
	}
	return dst
}

func maskOf(v reg.VecVirtual) reg.GPVirtual {
	mask := GP64()
	VPMOVMSKB(v, mask.As32())
	return mask
}

// loadPartial sets v to the size bytes at p, followed by zeros; size is 1 to 31.
// It reads a whole vector, and so jumps to refuse if that would cross a page.
func loadPartial(p, size reg.GPVirtual, v reg.VecVirtual, refuse string) {
	scratch := GP64()
	MOVQ(p, scratch)
	ANDL(U32(page-1), scratch.As32())
	CMPL(scratch.As32(), U32(page-vector))
	JA(LabelRef(refuse))
	window := append(bytes.Repeat([]byte{0xFF}, vector), make([]byte, vector)...)
	keep := address(table("window", window).Offset(vector))
	SUBQ(size, keep)
	VPAND(Mem{Base: p}, load(Mem{Base: keep}), v)
}

func finish(results ...reg.Register) {
	VZEROUPPER()
	for i, r := range results {
		Store(r, ReturnIndex(i))
	}
	RET()
}

func replace() {
	TEXT("replace", NOSPLIT, "func(dst, src []byte, old, with byte)")
	dst := Load(Param("dst").Base(), GP64())
	src, last := slice("src")
	broadcast := func(name string) reg.VecVirtual {
		v := YMM()
		VMOVD(Load(Param(name), GP32()), v.AsX())
		VPBROADCASTB(v.AsX(), v)
		return v
	}
	old := broadcast("old")
	flip := apply(VPXOR, broadcast("with"), old)
	step := func(i reg.Register) {
		v := load(Mem{Base: src, Index: i, Scale: 1})
		VMOVDQU(apply(VPXOR, v, apply(VPAND, flip, apply(VPCMPEQB, old, v))), Mem{Base: dst, Index: i, Scale: 1})
	}
	i := GP64()
	XORL(i.As32(), i.As32())
	SUBQ(U8(vector), last)
	Label("loop")
	step(i)
	ADDQ(U8(vector), i)
	CMPQ(i, last)
	JL(LabelRef("loop"))
	step(last)
	finish()
}
