package rival

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
)

// A choice is the bytes that may stand at one place of a spelling.
type choice struct {
	bytes [4]byte // as many as a letter has cases
	n     int
}

func (c choice) with(b byte) choice {
	if !slices.Contains(c.bytes[:c.n], b) {
		c.bytes[c.n] = b
		c.n++
	}
	return c
}

// bytePlaces appends the bytes of a spelling in a code page.
func (p *Plan) bytePlaces(places []choice, spelling string) []choice {
	for i := range len(spelling) {
		c := choice{}.with(spelling[i])
		if small := spelling[i] | 0x20; p.Fold && small >= 'a' && small <= 'z' {
			c = c.with(spelling[i] ^ 0x20)
		}
		places = append(places, c)
	}
	return places
}

// widePlaces appends the low and the high byte of each character of needle in UTF-16,
// or of its first unit.
func (p *Plan) widePlaces(places []choice, needle string) []choice {
	var room [4]rune
	for _, r := range needle {
		var low, high choice
		for _, c := range p.Cases(room[:0], r) {
			if utf16.RuneLen(c) == 2 {
				c, _ = utf16.EncodeRune(c)
			}
			low, high = low.with(byte(c)), high.with(byte(c>>8))
		}
		places = append(places, low, high)
	}
	return places
}

// narrowPlaces appends the bytes of needle in UTF-8. It leaves out the few cases of a
// letter that have another length, such as the Kelvin sign.
func (p *Plan) narrowPlaces(places []choice, needle string) []choice {
	var room [4]rune
	for at := 0; at < len(needle); {
		r, size := utf8.DecodeRuneInString(needle[at:])
		for i := range size {
			c := choice{}.with(needle[at+i])
			for _, other := range p.Cases(room[:0], r)[1:] {
				if utf8.RuneLen(other) == size {
					c = c.with(string(other)[i])
				}
			}
			places = append(places, c)
		}
		at += size
	}
	return places
}

// A content is what detection has found of some 8-bit text. A needle's spelling in another
// encoding nearly always holds something that plain text does not, so most such text needs
// no pass of the net's own.
type content uint8

const (
	anyBytes   content = iota
	plainBytes         // as simd.PlainBytes defines that
	plainASCII
)

// allows reports whether such text can hold a spelling.
func (c content) allows(places []choice) bool {
	if c == anyBytes {
		return true
	}
	before := choice{}.with(0x80) // which anything but a control may follow
	for _, place := range places {
		var possible choice
		for _, b := range place.bytes[:place.n] {
			follows := func(a byte) bool { return simd.PlainPair(a, b) }
			if (c != plainASCII || b < utf8.RuneSelf) && slices.ContainsFunc(before.bytes[:before.n], follows) {
				possible = possible.with(b)
			}
		}
		if before = possible; possible.n == 0 {
			return false
		}
	}
	return true
}

// allowsWide is allows for either byte order of what widePlaces gives.
func (c content) allowsWide(places []choice) bool {
	if c.allows(places) {
		return true
	}
	swapped := make([]choice, len(places))
	for i := range places {
		swapped[i] = places[i^1]
	}
	return c.allows(swapped)
}
