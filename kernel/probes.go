package kernel

import (
	"bytes"
	"math/bits"
	"runtime"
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

func vectorised() bool { return unitsHaveVector }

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
	vectorStride = 256 << 10
)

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

// nextPortable is next with a 64-bit word for a vector.
func (p *probes) nextPortable(text []byte, from, until int) int {
	if p.count == 1 && !p.wide && !p.masked {
		if i := bytes.IndexByte(text[p.offset[0]:][from:until], byte(p.value[0])); i >= 0 {
			return from + i
		}
		return until
	}
	size, ones := 1, uint64(0x0101010101010101)
	if p.wide {
		size, ones = 2, 0x0001000100010001
	}
	tops := ones << (8*size - 1)
	// Subtracting one from each lane marks the lowest zero lane exactly; a
	// borrow can mark only higher lanes wrongly.
	zeros := func(diff uint64) uint64 { return (diff - ones) &^ diff & tops }

	pos, last := from, p.count-1
	a, b := p.lane(text, 0), p.lane(text, min(1, last))
	c, d := p.lane(text, min(2, last)), p.lane(text, last)
	if p.count <= 2 {
		for pos+8 <= until && zeros(a.diff(pos)|b.diff(pos)) == 0 {
			pos += 8
		}
	}
	for ; pos+8 <= until; pos += 8 {
		if hits := zeros(a.diff(pos) | b.diff(pos) | c.diff(pos) | d.diff(pos)); hits != 0 {
			return pos + bits.TrailingZeros64(hits)/(8*size)*size
		}
	}
	for pos < until && !p.passes(text, pos, size) {
		pos += size
	}
	return pos
}

// passes tests one position, for units of the given size.
func (p *probes) passes(text []byte, pos, size int) bool {
	for i := range p.count {
		for j := range size {
			if text[pos+p.offset[i]+j]|byte(p.mask[i]>>(8*j)) != byte(p.value[i]>>(8*j)) {
				return false
			}
		}
	}
	return true
}

// wordLane is one anchor, spread over a word.
type wordLane struct {
	text        []byte // shifted by the anchor's offset
	value, mask uint64
}

func (p *probes) lane(text []byte, i uint8) wordLane {
	const twice = 1<<32 | 1
	return wordLane{text[p.offset[i]:], twice * uint64(p.value[i]), twice * uint64(p.mask[i])}
}

// diff is zero in the lanes of the positions from pos on that pass the anchor.
func (w *wordLane) diff(pos int) uint64 { return (word(w.text, pos) | w.mask) ^ w.value }
