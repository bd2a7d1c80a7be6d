// Command clean generates the AVX2 kernels that check UTF-8 while they watch for
// signs of another encoding, and the one that counts its UTF-16 units.
//
// Neither check branches on the text, since scripts mix too finely for a branch to be predicted.
package main

import (
	"bytes"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vector = 32
	block  = 4 * vector
	behind = 3    // bytes that a UTF-8 sequence can start before its last one
	ahead  = 4096 // how far the loop prefetches, which hides it behind the wait for memory
)

// A span is the bytes from first to last, which share their high nibble.
type span struct{ first, last byte }

// alien bytes are signs of another encoding.
var alien = []span{{0x00, 0x08}, {0x1B, 0x1B}}

// memberTest returns a function whose result is not zero where a byte is in a span.
// Each span has a bit in two tables, by the low and by the high nibble.
func memberTest(nibble reg.VecVirtual, spans []span) func(v reg.VecVirtual) reg.VecVirtual {
	low, high := make([]byte, 16), make([]byte, 16)
	for bit, s := range spans {
		for b := int(s.first); b <= int(s.last); b++ {
			low[b&15] |= 1 << bit
			high[b>>4] |= 1 << bit
		}
	}
	byLow, byHigh := load(repeated(low...)), load(repeated(high...))
	return func(v reg.VecVirtual) reg.VecVirtual {
		return and(apply(build.VPSHUFB, and(nibble, v), byLow), apply(build.VPSHUFB, highNibble(v, nibble), byHigh))
	}
}

// The faults of a pair of bytes, by the nibbles of the first and the high nibble of
// the second. Each bit is one that measure also knows, and a pair has it if all agree.
var (
	firstHigh  = []byte{0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x02, 0x80, 0x80, 0x80, 0x80, 0x05, 0x01, 0x19, 0x61}
	firstLow   = []byte{0xAF, 0x87, 0x83, 0x83, 0xC3, 0xE3, 0xE3, 0xE3, 0xE3, 0xE3, 0xE3, 0xE3, 0xE3, 0xF3, 0xE3, 0xE3}
	secondHigh = []byte{0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0x01, 0xAE, 0xCE, 0xD6, 0xD6, 0x01, 0x01, 0x01, 0x01}
)

// constants holds each vector that the kernel reads, once.
var constants []byte

// repeated returns a vector in memory that repeats some bytes.
func repeated(pattern ...byte) operand.Mem {
	row := bytes.Repeat(pattern, vector/len(pattern))
	at := 0
	for at < len(constants) && !bytes.Equal(constants[at:at+vector], row) {
		at += vector
	}
	if at == len(constants) {
		constants = append(constants, row...)
	}
	return operand.NewDataAddr(operand.NewStaticSymbol("cleanConstants"), at)
}

func main() {
	build.ConstraintExpr("!purego")
	kernel("skipCleanASCII", ascii)
	kernel("skipCleanAny", anyText)
	weigh()
	build.GLOBL("cleanConstants", attr.RODATA|attr.NOPTR)
	for at := 0; at < len(constants); at += 8 {
		build.DATA(at, operand.String(constants[at:at+8]))
	}
	build.Generate()
}

// A verdict emits the check of a block, given its vectors. The result has a top
// bit set if the block fails.
type verdict func(vectors []operand.Mem) reg.VecVirtual

// kernel emits a loop over blocks. Prepare loads what its verdict needs.
func kernel(name string, prepare func() verdict) {
	build.TEXT(name, build.NOSPLIT, "func(p []byte) int")
	judge := prepare()
	eachBlock(behind, func(vectors []operand.Mem) {
		for line := 0; line < block; line += 64 {
			build.PREFETCHT0(vectors[0].Offset(ahead + line))
		}
		failed := build.GP32()
		build.VPMOVMSKB(judge(vectors), failed)
		build.TESTL(failed, failed)
		build.JNZ(operand.LabelRef("done"))
	})
	build.VZEROUPPER()
	build.RET()
}

// eachBlock emits a loop over the whole blocks of p[skip:], which ends at the label
// "done" with the length of those it has passed in the first result.
func eachBlock(skip int, body func(vectors []operand.Mem)) {
	base := build.Load(build.Param("p").Base(), build.GP64())
	n := build.Load(build.Param("p").Len(), build.GP64())
	at := build.GP64()
	build.XORQ(at, at)
	build.SUBQ(operand.U8(skip), n)
	build.ANDQ(operand.I8(-block), n)
	build.JZ(operand.LabelRef("done"))
	var vectors []operand.Mem
	for offset := 0; offset < block; offset += vector {
		vectors = append(vectors, operand.Mem{Base: base, Index: at, Scale: 1, Disp: skip + offset})
	}
	build.Label("block")
	body(vectors)
	build.SUBQ(operand.I8(-block), at)
	build.CMPQ(at, n)
	build.JB(operand.LabelRef("block"))
	build.Label("done")
	build.Store(at, build.ReturnIndex(0))
}

// ascii passes only ASCII. One signed comparison finds both controls and high bytes.
func ascii() verdict {
	tab, escape := load(repeated('\t')), load(repeated(0x1B))
	return func(vectors []operand.Mem) reg.VecVirtual {
		least, escapes := fold(build.VPMINSB), fold(vpor)
		for _, here := range vectors {
			v := load(here)
			escapes.add(apply(build.VPCMPEQB, v, escape))
			least.add(v)
		}
		return or(apply(build.VPCMPGTB, least.all, tab), escapes.all)
	}
}

// anyText passes all that is clean.
func anyText() verdict {
	nibble, threeBytes := load(repeated(0x0F)), load(repeated(0x60))
	isAlien := memberTest(nibble, alien)
	return func(vectors []operand.Mem) reg.VecVirtual {
		faults := fold(vpor)
		for _, here := range vectors {
			faults.add(or(isAlien(load(here)), check(here, nibble, threeBytes)))
			is := func(back int, b byte) reg.VecVirtual {
				return apply(build.VPCMPEQB, repeated(b), load(here.Offset(-back)))
			}
			faults.add(and(and(is(2, 0xEF), is(1, 0xBB)), is(0, 0xBF)))
		}
		return toTopBit(faults.all)
	}
}

// weigh emits the kernel that sums a weight for the high nibble of each byte.
func weigh() {
	build.TEXT("weigh", build.NOSPLIT, "func(p []byte, weights *[16]byte) (n, sum int)")
	nibble, weights, zero, total := load(repeated(0x0F)), build.YMM(), load(repeated(0)), load(repeated(0))
	build.VBROADCASTI128(operand.Mem{Base: build.Load(build.Param("weights"), build.GP64())}, weights)
	eachBlock(0, func(vectors []operand.Mem) {
		sums := fold(build.VPADDB)
		for _, here := range vectors {
			sums.add(apply(build.VPSHUFB, highNibble(load(here), nibble), weights))
		}
		build.VPSADBW(zero, sums.all, sums.all)
		build.VPADDQ(sums.all, total, total)
	})
	half, sum := build.XMM(), build.GP64()
	build.VEXTRACTI128(operand.U8(1), total, half)
	build.VPADDQ(total.AsX(), half, half)
	build.VPSRLDQ(operand.U8(8), half, total.AsX())
	build.VPADDQ(total.AsX(), half, half)
	build.VMOVQ(half, sum)
	build.Store(sum, build.ReturnIndex(1))
	build.VZEROUPPER()
	build.RET()
}

// A folding combines vectors with one instruction.
type folding struct {
	instruction func(...operand.Op)
	all         reg.VecVirtual
}

func fold(instruction func(...operand.Op)) *folding { return &folding{instruction: instruction} }

func (f *folding) add(v reg.VecVirtual) {
	if f.all != nil {
		v = apply(f.instruction, v, f.all)
	}
	f.all = v
}

func vpor(operands ...operand.Op) { build.VPOR(operands[0], operands[1], operands[2]) }

// toTopBit sets the top bit of each byte that is not zero.
func toTopBit(v reg.VecVirtual) reg.VecVirtual { return apply(build.VPADDUSB, repeated(0x7F), v) }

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

func and(a operand.Op, b reg.VecVirtual) reg.VecVirtual {
	v := build.YMM()
	build.VPAND(a, b, v)
	return v
}

func or(a, b reg.VecVirtual) reg.VecVirtual {
	v := build.YMM()
	build.VPOR(a, b, v)
	return v
}

func highNibble(v, nibble reg.VecVirtual) reg.VecVirtual {
	return and(nibble, apply(build.VPSRLW, operand.U8(4), v))
}

// check returns a vector that is not zero where a byte at here cannot follow those before it.
func check(here operand.Mem, nibble, threeBytes reg.VecVirtual) reg.VecVirtual {
	lookUp := func(table []byte, index reg.VecVirtual) reg.VecVirtual {
		return apply(build.VPSHUFB, index, load(repeated(table...)))
	}
	first := load(here.Offset(-1))
	found := and(lookUp(firstHigh, highNibble(first, nibble)), lookUp(firstLow, and(nibble, first)))
	found = and(found, lookUp(secondHigh, highNibble(load(here), nibble)))
	required := apply(build.VPSUBUSB, threeBytes, load(here.Offset(-2)))
	build.VPOR(apply(build.VPSUBUSB, repeated(0x70), load(here.Offset(-3))), required, required)
	build.VPXOR(and(repeated(0x80), required), found, found)
	return found
}
