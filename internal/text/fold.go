package text

import (
	"sync/atomic"
	"unicode"
	"unicode/utf8"
)

// known remembers the result of Fold for the first two planes, which hold every
// cased letter; zero means not yet asked. Filling it on demand costs nothing at
// start-up and, unlike a generated table, cannot fall behind package unicode.
var known [0x20000]atomic.Int32

// Fold returns the smallest member of r's orbit under Unicode simple case folding,
// so two runes are equal under
// folding exactly when Fold gives the same for both. A value that is not a
// cased letter, valid or not, is returned unchanged.
func Fold(r rune) rune {
	if r >= utf8.RuneSelf {
		return beyondASCII(r)
	}
	if 'a' <= r && r <= 'z' {
		r -= 'a' - 'A'
	}
	return r
}

func beyondASCII(r rune) rune {
	if int(r) >= len(known) {
		return r
	}
	if least := known[r].Load(); least != 0 {
		return least
	}
	least := r
	for member := unicode.SimpleFold(r); member != r; member = unicode.SimpleFold(member) {
		least = min(least, member)
	}
	known[r].Store(least)
	return least
}

// Orbit appends to dst every rune that is equal to r under folding, r first.
// There are at most four, and all take the same number of UTF-16 units.
func Orbit(dst []rune, r rune) []rune {
	dst = append(dst, r)
	for member := unicode.SimpleFold(r); member != r; member = unicode.SimpleFold(member) {
		dst = append(dst, member)
	}
	return dst
}
