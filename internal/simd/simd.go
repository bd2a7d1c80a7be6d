// Package simd holds all the assembly, and the one check of the processor. Its
// routines inspect or convert text in bulk: they filter for needles, count units,
// check UTF-8, turn UTF-16 into it, and notice a change of encoding.
//
// Each routine lets an AVX2 or NEON kernel go as far as it can, and finishes
// with portable code that is also able to do the whole job. Text may lie at any
// address, and an odd last byte of UTF-16 is ignored.
package simd

import (
	"encoding/binary"
	"math/bits"
	"runtime"
)

const (
	// perCall bounds the bytes given to assembly, which cannot be pre-empted,
	// to some tens of microseconds of work.
	perCall = 256 << 10

	// minKernel is the shortest input that every kernel accepts: a vector, and
	// a unit of context on each side.
	minKernel = 36

	// detour is how many bytes portable code takes on where a kernel has
	// stopped. It covers the vector that the kernel refused, and spares dense
	// trouble the cost of a call for each character.
	detour = 48

	eachByte = 0x0101_0101_0101_0101
	eachUnit = 0x0001_0001_0001_0001
)

// unitAt returns the unit at byte offset i, or 0 if p has none there.
func unitAt(p []byte, i int, bigEndian bool) uint16 {
	if i < 0 || i+1 >= len(p) {
		return 0
	}
	u := binary.LittleEndian.Uint16(p[i:])
	if bigEndian {
		return bits.ReverseBytes16(u)
	}
	return u
}

// unitsAt returns the four units at byte offset i, the first in the low bits.
func unitsAt(p []byte, i int, bigEndian bool) uint64 {
	word := binary.LittleEndian.Uint64(p[i:])
	if bigEndian {
		return word&(0xFF*eachUnit)<<8 | word>>8&(0xFF*eachUnit)
	}
	return word
}

// zeroBytes is nonzero if a byte of word is zero.
func zeroBytes(word uint64) uint64 { return (word - eachByte) &^ word & (0x80 * eachByte) }

// zeroUnits is nonzero if a unit of word is zero.
func zeroUnits(word uint64) uint64 { return (word - eachUnit) &^ word & (0x8000 * eachUnit) }

// window returns as much of p from at on as one call of a kernel may take.
func window(p []byte, at int) []byte {
	p = p[at:]
	return p[:min(len(p), perCall)]
}

// Available reports whether this processor runs the vector kernels.
func Available() bool { return haveKernels }

// Name names the kernels in use: "avx2", "neon" or "portable".
func Name() string {
	switch {
	case !haveKernels:
		return "portable"
	case runtime.GOARCH == "arm64":
		return "neon"
	}
	return "avx2"
}
