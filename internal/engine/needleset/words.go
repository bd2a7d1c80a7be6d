package needleset

import (
	"math/bits"
	"slices"
	"sync"
	"unicode"

	"github.com/u16find/u16find/internal/text"
)

// A wordSet has a bit for each character of the first plane.
type wordSet [1 << 16 / 64]uint64

func (w *wordSet) has(r rune) bool {
	return uint32(r) < 1<<16 && w[uint16(r)/64]>>(uint16(r)%64)&1 != 0
}

// wordCharacters returns the letters, the digits and the underscore. To leave one
// out only lets more matches pass, and all cases of a letter must be treated alike.
var wordCharacters = sync.OnceValue(func() *wordSet {
	w := new(wordSet)
	for _, span := range slices.Concat(unicode.Letter.R16, unicode.Digit.R16, []unicode.Range16{{Lo: '_', Hi: '_', Stride: 1}}) {
		for r := int(span.Lo); r <= int(span.Hi); r += int(span.Stride) {
			w[r/64] |= 1 << (r % 64)
		}
	}
	// One case of iota is a combining mark, which is no letter.
	for _, r := range text.Orbit(nil, 'ι') {
		w[r/64] &^= 1 << (r % 64)
	}
	return w
})

// swapped returns the set with the two bytes of each member exchanged.
func (w *wordSet) swapped() *wordSet {
	s := new(wordSet)
	for r := range rune(1 << 16) {
		if w.has(rune(bits.ReverseBytes16(uint16(r)))) {
			s[r/64] |= 1 << (r % 64)
		}
	}
	return s
}
