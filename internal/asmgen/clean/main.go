// Command clean generates the AVX2 kernel that checks UTF-8 while it watches for
// signs of another encoding.
//
// It first sorts the bytes of a block into classes. Most text has no lead byte
// whose next byte is restricted, and then it is enough that continuations stand
// exactly where the leads call for them.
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

// The classes of a byte. It is in one if the tables for both its nibbles say so.
const (
	control   = 1 << iota // 00 to 08
	escape                // 1B
	overlong              // C0, C1
	narrowed              // E0, ED
	long                  // F0 to FF
	beforeBOM             // EF
	_
	high // 80 to FF
)

func classTables() (byLow, byHigh []byte) {
	byLow, byHigh = make([]byte, 16), make([]byte, 16)
	for _, c := range []struct{ class, first, last byte }{
		{control, 0x00, 0x08}, {escape, 0x1B, 0x1B}, {overlong, 0xC0, 0xC1}, {narrowed, 0xE0, 0xE0}, {narrowed, 0xED, 0xED},
		{long, 0xF0, 0xFF}, {beforeBOM, 0xEF, 0xEF}, {high, 0x80, 0xFF},
	} {
		for b := int(c.first); b <= int(c.last); b++ {
			byLow[b&15] |= c.class
			byHigh[b>>4] |= c.class
		}
	}
	return byLow, byHigh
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
	kernel()
	build.GLOBL("cleanConstants", attr.RODATA|attr.NOPTR)
	for at := 0; at < len(constants); at += 8 {
		build.DATA(at, operand.String(constants[at:at+8]))
	}
	build.Generate()
}

func kernel() {
	build.TEXT("skipClean", build.NOSPLIT, "func(p []byte) int")
	base := build.Load(build.Param("p").Base(), build.GP64())
	n := build.Load(build.Param("p").Len(), build.GP64())
	at := build.GP64()
	build.XORQ(at, at)
	build.SUBQ(operand.U8(behind), n)
	build.ANDQ(operand.I8(-block), n)
	build.JZ(operand.LabelRef("done"))
	eachVector := func(do func(here operand.Mem) reg.VecVirtual) (all reg.VecVirtual) {
		here := operand.Mem{Base: base, Index: at, Scale: 1, Disp: behind}
		all = do(here)
		for offset := vector; offset < block; offset += vector {
			build.VPOR(do(here.Offset(offset)), all, all)
		}
		return all
	}
	jumpIfAny := func(mask operand.Op, v reg.VecVirtual, label string) {
		build.VPTEST(mask, v)
		build.JNZ(operand.LabelRef(label))
	}
	prefetch := func() {
		for line := 0; line < block; line += 64 {
			build.PREFETCHT0(operand.Mem{Base: base, Index: at, Scale: 1, Disp: ahead + line})
		}
	}
	advance := func(label string) {
		build.SUBQ(operand.I8(-block), at)
		build.CMPQ(at, n)
		build.JB(operand.LabelRef(label))
	}
	lowTable, highTable := classTables()
	byLow, byHigh, nibble := load(repeated(lowTable...)), load(repeated(highTable...)), load(repeated(0x0F))
	twoBytes, threeBytes, leastLead := load(repeated(0x40)), load(repeated(0x60)), load(repeated(0xC0))
	// A sequence may start in the block before, so its classes count too.
	earlier := load(repeated(high | long | beforeBOM))

	build.Label("block")
	prefetch()
	own := eachVector(func(here operand.Mem) reg.VecVirtual {
		v := load(here)
		return and(apply(build.VPSHUFB, and(nibble, v), byLow), apply(build.VPSHUFB, highNibble(v, nibble), byHigh))
	})
	classes := or(own, earlier)
	build.VMOVDQA(own, earlier)
	build.VPTEST(classes, classes)
	build.JZ(operand.LabelRef("plain"))
	jumpIfAny(repeated(control|escape|overlong|narrowed|long), classes, "unusual")
	jumpIfAny(repeated(high), eachVector(func(here operand.Mem) reg.VecVirtual {
		// The top bits say where a continuation is due, and where there is one.
		due := or(apply(build.VPSUBUSB, twoBytes, load(here.Offset(-1))), apply(build.VPSUBUSB, threeBytes, load(here.Offset(-2))))
		return xor(apply(build.VPCMPGTB, here, leastLead), due)
	}), "done")

	build.Label("valid")
	build.VPTEST(repeated(beforeBOM), classes)
	build.JZ(operand.LabelRef("next"))
	first, second := load(repeated(0xEF)), load(repeated(0xBB))
	marks := eachVector(func(here operand.Mem) reg.VecVirtual {
		return and(apply(build.VPCMPEQB, here.Offset(-2), first), apply(build.VPCMPEQB, here.Offset(-1), second))
	})
	build.VPTEST(marks, marks)
	build.JZ(operand.LabelRef("next"))
	marks = eachVector(func(here operand.Mem) reg.VecVirtual {
		start := and(apply(build.VPCMPEQB, here.Offset(-2), load(repeated(0xEF))), apply(build.VPCMPEQB, here.Offset(-1), load(repeated(0xBB))))
		return and(apply(build.VPCMPEQB, here, load(repeated(0xBF))), start)
	})
	jumpIfAny(marks, marks, "done")

	build.Label("next")
	advance("block")

	build.Label("done")
	build.VZEROUPPER()
	build.Store(at, build.ReturnIndex(0))
	build.RET()

	// While the text is ASCII, one signed comparison finds both controls and high bytes.
	build.Label("plain")
	tab, esc := load(repeated('\t')), load(repeated(0x1B))
	build.JMP(operand.LabelRef("moreASCII"))
	build.Label("ascii")
	prefetch()
	odd := eachVector(func(here operand.Mem) reg.VecVirtual {
		v := load(here)
		return or(apply(build.VPCMPGTB, v, tab), apply(build.VPCMPEQB, v, esc))
	})
	jumpIfAny(odd, odd, "block")
	build.Label("moreASCII")
	advance("ascii")
	build.JMP(operand.LabelRef("done"))

	build.Label("unusual")
	jumpIfAny(repeated(control|escape), classes, "done")
	faults := eachVector(func(here operand.Mem) reg.VecVirtual { return check(here, nibble, threeBytes) })
	jumpIfAny(faults, faults, "done")
	build.JMP(operand.LabelRef("valid"))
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

func xor(a, b reg.VecVirtual) reg.VecVirtual {
	v := build.YMM()
	build.VPXOR(a, b, v)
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
	build.VPXOR(and(repeated(high), required), found, found)
	return found
}
