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

// A ByteSet is a set of byte values, laid out for table look-ups: the top bit and
// the low nibble of a value pick a row, and the bits between them pick a bit.
type ByteSet [32]byte

// Add puts b in the set.
func (s *ByteSet) Add(b byte) { s[b>>7<<4|b&0xF] |= 1 << (b >> 4 & 7) }

// AddRange puts the values from lo to hi in the set.
func (s *ByteSet) AddRange(lo, hi byte) {
	for b := int(lo); b <= int(hi); b++ {
		s.Add(byte(b))
	}
}

// Has reports whether b is in the set.
func (s *ByteSet) Has(b byte) bool { return s[b>>7<<4|b&0xF]>>(b>>4&7)&1 != 0 }

// Index returns the index of the first byte of p that is in the set, or -1.
func (s *ByteSet) Index(p []byte) int {
	at := 0
	for haveKernels && len(p)-at >= MaskBytes {
		n := skipOutside(window(p, at), (*[32]byte)(s))
		at += n
		if n < perCall {
			break
		}
	}
	if haveKernels && len(p)-at >= MaskBytes {
		var mask [1]uint64
		maskMembers(mask[:], p[at:at+MaskBytes], (*[32]byte)(s))
		return at + bits.TrailingZeros64(mask[0])
	}
	return s.indexPortable(p, at)
}

func (s *ByteSet) indexPortable(p []byte, at int) int {
	for ; at < len(p); at++ {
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
		at += maskMembers(dst[at/MaskBytes:], window(p, at), (*[32]byte)(s))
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
