package simd

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

type codeUnit interface{ byte | uint16 }

// sizeOf is a constant in each instantiation, so branches on it cost nothing.
func sizeOf[T codeUnit]() int { return 1 + int(uint16(^T(0))>>15) }

// storedAt returns the unit at b[i:] as a little-endian load sees it.
func storedAt[T codeUnit](b []byte, i int) T {
	if sizeOf[T]() == 1 {
		return T(b[i])
	}
	return T(binary.LittleEndian.Uint16(b[i : i+2]))
}

// wordAt returns the eight bytes at b[i:], with the first in the lowest bits.
func wordAt(b []byte, i int) uint64 { return binary.LittleEndian.Uint64(b[i : i+8]) }

// closerLook is how far the portable kernel tests every anchor once two have
// passed. Where they pass often, going back sooner would mispredict more.
const closerLook = 128

// nextPortable is Next with a 64-bit word for a vector.
func (p *Probes) nextPortable(text []byte, from, until int) int {
	if p.count == 1 && !p.wide && !p.masked {
		if i := bytes.IndexByte(text[p.offset[0]:][from:until], byte(p.value[0])); i >= 0 {
			return from + i
		}
		return until
	}
	if p.wide {
		return nextByWords[uint16](p, text, from, until)
	}
	return nextByWords[byte](p, text, from, until)
}

func nextByWords[T codeUnit](p *Probes, text []byte, pos, until int) int {
	size, last := sizeOf[T](), p.count-1
	a, aText := p.spread(text, 0, until)
	b, bText := p.spread(text, min(1, last), until)
	c, cText := p.spread(text, min(2, last), until)
	d, dText := p.spread(text, last, until)
	for pos+8 <= until {
		pos += skipWords[T](aText[pos:], bText[pos:], a, b)
		for stop := min(pos+closerLook, until); pos+8 <= stop; pos += 8 {
			diff := a.diff(aText, pos) | b.diff(bText, pos) | c.diff(cText, pos) | d.diff(dText, pos)
			if hits := zeroLanes[T](diff); hits != 0 {
				return pos + bits.TrailingZeros64(hits)/(8*size)*size
			}
		}
	}
	for pos < until && !p.passes(text, pos, size) {
		pos += size
	}
	return pos
}

// skipWords returns a number of bytes in which no position passes both anchors.
// It is a function of its own so that the loop's values all fit in registers.
//
//go:noinline
func skipWords[T codeUnit](aText, bText []byte, a, b wordAnchor) int {
	pos := 0
	bText = bText[:len(aText)]
	for ; pos < len(aText)-32; pos += 32 {
		x, y := (*[32]byte)(aText[pos:])[:], (*[32]byte)(bText[pos:])[:]
		if zeroLanes[T](a.diff(x, 0)|b.diff(y, 0)) != 0 || zeroLanes[T](a.diff(x, 8)|b.diff(y, 8)) != 0 ||
			zeroLanes[T](a.diff(x, 16)|b.diff(y, 16)) != 0 || zeroLanes[T](a.diff(x, 24)|b.diff(y, 24)) != 0 {
			break
		}
	}
	return pos
}

// zeroLanes sets the top bit of the lowest lane of w that is zero. A borrow may
// set it wrongly, but only in higher lanes.
func zeroLanes[T codeUnit](w uint64) uint64 {
	ones := ^uint64(0) / uint64(^T(0))
	return (w - ones) &^ w & (ones * uint64(^T(0)/2+1))
}

// passes tests one position, for units of the given size.
func (p *Probes) passes(text []byte, pos, size int) bool {
	for i := range p.count {
		for j := range size {
			if text[pos+p.offset[i]+j]|byte(p.mask[i]>>(8*j)) != byte(p.value[i]>>(8*j)) {
				return false
			}
		}
	}
	return true
}

// wordAnchor is one anchor, repeated to fill a word.
type wordAnchor struct{ value, mask uint64 }

// spread returns anchor i, and the text that it sees from each position before until.
func (p *Probes) spread(text []byte, i uint8, until int) (wordAnchor, []byte) {
	const twice = 1<<32 | 1
	return wordAnchor{twice * uint64(p.value[i]), twice * uint64(p.mask[i])}, text[p.offset[i]:][:until]
}

// diff is zero in the lanes of the word at text[i:] that pass the anchor.
func (w wordAnchor) diff(text []byte, i int) uint64 { return (wordAt(text, i) | w.mask) ^ w.value }
