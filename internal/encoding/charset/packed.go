package charset

import (
	"encoding/binary"
	"sync/atomic"
	"unicode/utf8"
)

// A packed is a character of up to three bytes of UTF-8, the first in the low
// bits, with its length in the top byte. Zero stands for no such character.
type packed uint32

func pack(r rune) packed {
	var word [utf8.UTFMax]byte
	word[3] = byte(utf8.EncodeRune(word[:], r))
	return packed(binary.LittleEndian.Uint32(word[:]))
}

func (p packed) len() int { return int(p >> 24) }

// put writes p at the start of dst, and reports whether it fits.
func (p packed) put(dst []byte) bool {
	if len(dst) >= 4 {
		binary.LittleEndian.PutUint32(dst, uint32(p))
		return true
	}
	text := [...]byte{byte(p), byte(p >> 8), byte(p >> 16)}
	return p.len() <= len(dst) && copy(dst, text[:p.len()]) > 0
}

// A window is room for the UTF-8 of a block of input. Offsets into it are masked,
// which never changes them and spares the bounds checks.
type window [windowMask + 1 + wordLen]byte

const (
	wordLen    = 8
	blockLen   = 4 * wordLen
	windowMask = 4*blockLen - 1
	highBits   = 0x8080_8080_8080_8080
)

// put writes p at w[at:], and returns its end.
func (w *window) put(at int, p packed) int {
	binary.LittleEndian.PutUint32(w[at&windowMask:], uint32(p))
	return at + p.len()
}

// startsWithASCII reports whether src starts with a block of ASCII. Shorter runs are
// not worth a branch, which in Latin text would often be mispredicted.
func startsWithASCII(src []byte) bool {
	le := binary.LittleEndian
	return len(src) >= blockLen && (le.Uint64(src)|le.Uint64(src[8:])|le.Uint64(src[16:])|le.Uint64(src[24:]))&highBits == 0
}

// copyASCII copies blocks of ASCII for as long as there are some and they fit, and
// returns the rest of dst and of src.
func copyASCII(dst, src []byte) (room, rest []byte) {
	for len(src) >= blockLen && len(dst) >= blockLen && startsWithASCII(src) {
		low, high := [16]byte(src), [16]byte(src[16:])
		*(*[16]byte)(dst), *(*[16]byte)(dst[16:]) = low, high
		dst, src = dst[blockLen:], src[blockLen:]
	}
	return dst, src
}

// loadOrBuild returns the table in slot, which it builds on first use. Goroutines
// that race build equal ones.
func loadOrBuild[T any](slot *atomic.Pointer[T], build func() *T) *T {
	t := slot.Load()
	if t == nil {
		t = build()
		slot.Store(t)
	}
	return t
}
