package dfa

import (
	"math"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/regex/syntax"
	"github.com/u16find/u16find/kernel"
)

// Decode returns the character at text[i] and its size in bytes. An invalid
// byte comes back as syntax.IsRaw describes, and a lone surrogate as some other
// surrogate.
func Decode(text []byte, form kernel.Form, i int) (r rune, size int) {
	if form == kernel.UTF8 {
		if r, size = utf8.DecodeRune(text[i:]); r == utf8.RuneError && size == 1 {
			r = syntax.RawBase + rune(text[i])
		}
		return r, size
	}
	r = unitAt(text, form, i)
	if !utf16.IsSurrogate(r) {
		return r, 2
	}
	if i+4 <= len(text) {
		if pair := utf16.DecodeRune(r, unitAt(text, form, i+2)); pair != utf8.RuneError {
			return pair, 4
		}
	}
	if syntax.IsRaw(r) {
		r += 0x100
	}
	return r, 2
}

// Boundary returns i, or if that is inside a character, the offset of the next.
func Boundary(text []byte, form kernel.Form, i int) int {
	start := i
	if form == kernel.UTF8 {
		for start > max(i-utf8.UTFMax+1, 0) && !utf8.RuneStart(text[start]) {
			start--
		}
	} else if i > 0 && utf16.IsSurrogate(unitAt(text, form, i)) {
		start -= 2
	}
	if start == i {
		return i
	}
	_, size := Decode(text, form, start)
	return max(i, start+size)
}

// previous returns the offset of the character that ends at text[i].
func previous(text []byte, form kernel.Form, i int) int {
	if form == kernel.UTF8 {
		_, size := utf8.DecodeLastRune(text[:i])
		return i - size
	}
	if i >= 4 && utf16.DecodeRune(unitAt(text, form, i-4), unitAt(text, form, i-2)) != utf8.RuneError {
		return i - 4
	}
	return i - 2
}

func unitAt(text []byte, form kernel.Form, i int) rune {
	switch form {
	case kernel.UTF8:
		return rune(text[i])
	case kernel.UTF16LE:
		return rune(text[i]) | rune(text[i+1])<<8
	}
	return rune(text[i])<<8 | rune(text[i+1])
}

// classifier finds the class of each character of a text, and remembers it in
// tables that the fast loops read.
type classifier struct {
	form     kernel.Form
	alphabet *alphabet
	// units is indexed by a UTF-16 unit read as little-endian, whatever its
	// order, or by the code point of a UTF-8 sequence of two or three bytes.
	// Surrogates, and overlong sequences, stay unclassified.
	units *[1 << 16]uint16
	ascii [1 << 8]uint16 // UTF-8 only; the upper half stays unclassified
	// pairs lets the lanes read UTF-8 with no branch on the length of a character.
	// It is indexed by a byte and the one before, read as little-endian, and knows
	// characters of one and two bytes. The first of two is unfinished.
	pairs *[1 << 16]uint16
}

// at returns the class and size of the character at text[i].
func (c *classifier) at(text []byte, i int) (cl class, size int) {
	r, size := Decode(text, c.form, i)
	if r > math.MaxUint16 || utf16.IsSurrogate(r) {
		return c.alphabet.classOf(r), size
	}
	slot := &c.units[r]
	if c.form == kernel.UTF16BE {
		slot = &c.units[bits.ReverseBytes16(uint16(r))]
	} else if size == 1 {
		slot = &c.ascii[r]
	}
	if cl = class(*slot); cl == unclassified {
		if cl = c.alphabet.classOf(r); cl <= math.MaxUint16 {
			*slot = uint16(cl)
		}
	}
	return cl, size
}

// before returns the class and size of the character that ends at text[i], or
// endOfText at the start.
func (c *classifier) before(text []byte, i int) (cl class, size int) {
	if i == 0 {
		return endOfText, 0
	}
	if cl = c.unitBefore(text, i); cl != unclassified {
		return cl, c.form.Size()
	}
	return c.at(text, previous(text, c.form, i))
}

// unitBefore returns the class of the unit that ends at text[i], if that is a
// whole character and has been seen before.
func (c *classifier) unitBefore(text []byte, i int) class {
	if c.form == kernel.UTF8 {
		return class(c.ascii[text[i-1]])
	}
	return class(c.units[uint16(text[i-2])|uint16(text[i-1])<<8])
}

func startsPair(b byte) bool { return 0xC2 <= b && b < 0xE0 }

// learnPairs enters the UTF-8 character char, of class cl, in c.pairs.
func (c *classifier) learnPairs(char []byte, cl class) {
	first := int(char[0])
	switch {
	case cl > math.MaxUint16:
		return
	case len(char) == 2:
		c.pairs[int(char[1])<<8|first], cl = uint16(cl), unfinished
	case first >= utf8.RuneSelf:
		return
	}
	if row := c.pairs[first<<8:][:1<<8]; row[0] == uint16(unclassified) {
		for before := range row {
			if !startsPair(byte(before)) {
				row[before] = uint16(cl)
			}
		}
	}
}
