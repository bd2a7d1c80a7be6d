package kernel

import (
	"runtime"

	"github.com/u16find/u16find/internal/simd"
)

//go:generate go -C ../internal/asmgen run ./filter -out ../../kernel/probes_amd64.s

// maxProbes is the most anchors that the filter compares. Four leave one
// position in 256 of a four-letter text, and each costs a load per vector.
const maxProbes = 4

// probes is the filter's test: a position passes if, for each anchor i below
// count, the unit at offset[i] from it, ORed with mask[i], equals value[i].
// The assembly kernels depend on this layout.
type probes struct {
	offset [maxProbes]int    // in bytes
	value  [maxProbes]uint32 // the stored unit, repeated
	mask   [maxProbes]uint32 // likewise

	// The sieve is a second test, which a vector kernel may apply to spare its
	// caller a false candidate: each byte from the position on, ORed with
	// ignore, equals sieve.
	sieve, ignore [32]byte

	count  uint8
	wide   bool // units are 16 bits
	masked bool // some mask is not zero
}

// setSieve makes the sieve the start of l's shape.
func (p *probes) setSieve(l *literal) {
	const anything = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF"
	n := copy(p.sieve[:], l.shape)
	copy(p.ignore[:], l.mask)
	copy(p.sieve[n:], anything+anything+anything+anything)
	copy(p.ignore[n:], p.sieve[n:])
}

// add appends the unit at the given offset of l's shape as an anchor.
func (p *probes) add(l *literal, offset int) {
	p.count++
	p.put(int(p.count)-1, l, offset)
}

// put makes the unit at the given offset of l's shape anchor i.
func (p *probes) put(i int, l *literal, offset int) {
	p.wide = l.form != UTF8
	repeat := uint32(0x01010101)
	if p.wide {
		repeat = 0x00010001
	}
	p.offset[i] = offset
	p.value[i] = repeat * uint32(storedIn(l.form, l.shape, offset))
	if l.mask != nil {
		p.mask[i] = repeat * uint32(storedIn(l.form, l.mask, offset))
		p.masked = p.mask != [maxProbes]uint32{}
	}
}

func vectorised() bool { return simd.Available() }

// Vector names the kernels in use: "avx2", "neon" or "portable".
func Vector() string {
	switch {
	case !vectorised():
		return "portable"
	case runtime.GOARCH == "arm64":
		return "neon"
	}
	return "avx2"
}

const (
	// vectorWindow is the fewest positions, in bytes, that a vector kernel
	// needs: its last window reaches back, even before from, but not before 0.
	vectorWindow = 64
	// vectorStride bounds one call of a kernel, which cannot be pre-empted, to
	// some tens of microseconds.
	vectorStride = 1 << 20
)

// oneCall reports whether next would do no more than call nextVector. Skipping
// it then matters when every line matches.
func oneCall(from, until int) bool {
	return until >= vectorWindow && until-from <= vectorStride && vectorised()
}

// next returns the first position in [from, until) that passes, or until. Both
// are on unit boundaries, from < until, and every anchor of the position before
// until lies inside text.
//
// It may skip positions that pass but fail the sieve, up to quota of them, and
// reports how many. One near from may be counted twice.
func (p *probes) next(text []byte, from, until, quota int) (pos, rejected int) {
	if until < vectorWindow || !vectorised() {
		return p.nextPortable(text, from, until), 0
	}
	for {
		stop := from + min(until-from, vectorStride)
		pos, n := nextVector(p, &text[0], from, stop, quota-rejected)
		if pos < stop || stop == until {
			return pos, rejected + n
		}
		from, rejected = stop, rejected+n
	}
}
