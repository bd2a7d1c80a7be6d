package main

import (
	"bytes"
	"encoding/binary"
	"fmt"

	. "github.com/mmcloughlin/avo/build" //nolint:revive // the package is an assembly language
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // likewise
	"github.com/mmcloughlin/avo/reg"
)

const (
	vector = 32
	stride = 4 * vector // the bytes that share one branch in most loops
	page   = 4096       // the smallest that amd64 has
)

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

// pointer returns the memory that an argument points to.
func pointer(name string) Mem { return Mem{Base: Load(Param(name), GP64())} }

// slot returns where an argument or a result is kept.
func slot(c gotypes.Component) Mem {
	b, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return b.Addr
}

// bothHalves returns a register with the 16 bytes at m in each half.
func bothHalves(m Mem) reg.VecVirtual {
	v := YMM()
	VBROADCASTI128(m, v)
	return v
}

// broadcastParam returns a register with a small argument in each lane.
func broadcastParam(name string, broadcast func(...Op)) reg.VecVirtual {
	v := YMM()
	VMOVD(Load(Param(name), GP32()), v.AsX())
	broadcast(v.AsX(), v)
	return v
}

func loadStride(m Mem) (v [4]reg.VecVirtual) {
	for i := range v {
		v[i] = load(m.Offset(i * vector))
	}
	return v
}

// reduce folds four vectors into one with op.
func reduce[I instruction](op I, v [4]reg.VecVirtual) reg.VecVirtual {
	return apply(op, apply(op, v[0], v[1]), apply(op, v[2], v[3]))
}

// bitsOf returns a bit for each byte of two vectors.
func bitsOf(a, b reg.VecVirtual) reg.GPVirtual {
	low, high := maskOf(a), maskOf(b)
	SHLQ(U8(vector), high)
	ORQ(high, low)
	return low
}

// testMask clears ZF if a byte of v has its top bit set.
func testMask(v reg.VecVirtual) {
	mask := maskOf(v).As32()
	TESTL(mask, mask)
}

// highNibbles returns those of v. Nibble has 0x0F in each byte.
func highNibbles(v, nibble reg.VecVirtual) reg.VecVirtual {
	return apply(VPAND, nibble, apply(VPSRLW, U8(4), v))
}

// swapped is the shuffle that swaps the bytes of each unit.
var swapped = []byte{1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14}
