package simd

import "math/bits"

// MaskBytes is how many bytes one word of a mask stands for. The kernels of this
// file take that many at a step.
const MaskBytes = 64

// IndexAbove returns the index of the first byte of p that exceeds its ceiling,
// which is even at even indexes and odd at the others, or -1.
func IndexAbove(p []byte, even, odd byte) int {
	at := 0
	for haveKernels && len(p)-at >= MaskBytes {
		n := skipAtMost(window(p, at), (uint64(even)|uint64(odd)<<8)*eachUnit)
		at += n
		if n < perCall {
			break
		}
	}
	return indexAbovePortable(p, at, even, odd)
}

// indexAbovePortable starts at the even index at.
func indexAbovePortable(p []byte, at int, even, odd byte) int {
	for ; at < len(p); at += 2 {
		if p[at] > even {
			return at
		}
		if at+1 < len(p) && p[at+1] > odd {
			return at + 1
		}
	}
	return -1
}

// A ByteSet is a set of byte values. It is sought twice as fast while it is sparse,
// which means that no two members share their low nibble.
type ByteSet struct {
	// The top bit and the low nibble of a value pick a row, and the bits between
	// them pick a bit.
	rows [32]byte

	// In a sparse set, each entry is a member or has another low nibble than its index.
	byNibble [16]byte
	sparse   bool
	filled   bool // it is not empty
}

// Add puts b in the set.
func (s *ByteSet) Add(b byte) {
	if !s.filled {
		s.filled, s.sparse, s.byNibble[0] = true, true, 1
	}
	s.sparse = s.sparse && !s.Crowds(b)
	s.byNibble[b&0xF] = b
	s.rows[b>>7<<4|b&0xF] |= 1 << (b >> 4 & 7)
}

// Crowds reports whether b is new to the set, and shares its low nibble with a member.
func (s *ByteSet) Crowds(b byte) bool { return s.rows[b&0xF]|s.rows[16|b&0xF] != 0 && !s.Has(b) }

// AddRange puts the values from lo to hi in the set.
func (s *ByteSet) AddRange(lo, hi byte) {
	for b := int(lo); b <= int(hi); b++ {
		s.Add(byte(b))
	}
}

// Has reports whether b is in the set.
func (s *ByteSet) Has(b byte) bool { return s.rows[b>>7<<4|b&0xF]>>(b>>4&7)&1 != 0 }

// Index returns the index of the first byte of p that is in the set, or -1.
func (s *ByteSet) Index(p []byte) int { return s.index(p, 1, ^uint64(0), ^uint64(0)) }

// IndexEven is Index for the bytes at even indexes alone.
func (s *ByteSet) IndexEven(p []byte) int { return s.index(p, 2, 0xFF*eachUnit, 0x55*eachByte) }

// index tests the bytes that are step apart. Lanes has all ones in each of those, out
// of eight, and tested has a bit for each, out of MaskBytes.
func (s *ByteSet) index(p []byte, step int, lanes, tested uint64) int {
	if !s.filled {
		return -1
	}
	at := 0
	for haveKernels && len(p)-at >= MaskBytes {
		var n int
		if s.sparse {
			n = skipOutsideSparse(window(p, at), &s.byNibble, lanes)
		} else {
			n = skipOutside(window(p, at), &s.rows, lanes)
		}
		at += n
		if n < perCall {
			break
		}
	}
	if haveKernels && len(p)-at >= MaskBytes {
		var mask [1]uint64
		maskMembers(mask[:], p[at:at+MaskBytes], &s.rows)
		return at + bits.TrailingZeros64(mask[0]&tested)
	}
	return s.indexPortable(p, at, step)
}

func (s *ByteSet) indexPortable(p []byte, at, step int) int {
	for ; at < len(p); at += step {
		if s.Has(p[at]) {
			return at
		}
	}
	return -1
}

// Mask sets bit i%64 of dst[i/64] if p[i] is in the set, and clears the other bits
// of dst, which must have room for all of p.
func (s *ByteSet) Mask(dst []uint64, p []byte) {
	_ = dst[: (len(p)+MaskBytes-1)/MaskBytes : len(dst)] // the kernel does not check
	at := 0
	for haveKernels && len(p)-at >= MaskBytes {
		at += maskMembers(dst[at/MaskBytes:], window(p, at), &s.rows)
	}
	s.maskPortable(dst[at/MaskBytes:], p[at:])
}

func (s *ByteSet) maskPortable(dst []uint64, p []byte) {
	clear(dst)
	for i, b := range p {
		if s.Has(b) {
			dst[i/MaskBytes] |= 1 << (i % MaskBytes)
		}
	}
}
