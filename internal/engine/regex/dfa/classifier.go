package dfa

import (
	"math"
	"math/bits"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

// classifier finds the class of each character of a text, and remembers it in
// tables that the fast loops read.
type classifier struct {
	Reader
	alphabet *alphabet
	// units is indexed by a UTF-16 unit read as little-endian, whatever its
	// order, or by the code point of a UTF-8 sequence of two or three bytes.
	// Surrogates, and overlong sequences, stay unclassified.
	units *[1 << 16]uint16
	// narrow is indexed by a byte of 8-bit text. Unless each is a character, the
	// upper half stays unclassified.
	narrow [1 << 8]uint16
	// pairs lets the streams read 8-bit text with no branch on the length of a
	// character. It is indexed by a byte and the one before, read as little-endian,
	// and knows characters of one and two bytes. The first of two is unfinished.
	pairs *[1 << 16]uint16
}

func newClassifier(r Reader, a *alphabet) classifier {
	c := classifier{Reader: r, alphabet: a, units: new([1 << 16]uint16)}
	for char := range rune(utf8.RuneSelf) {
		c.learn(char, r.unit)
	}
	return c
}

// known returns the class of the character at data[i] and its size, if the
// tables hold it.
func (c *classifier) known(data []byte, i int) (cl uint16, size int) {
	if c.unit == 2 {
		return c.units[uint16(data[i])|uint16(data[i+1])<<8], 2
	}
	cl = c.narrow[data[i]]
	if cl != uint16(unclassified) {
		return cl, 1
	}
	return c.knownSequence(data, i)
}

// knownSequence is known for a UTF-8 sequence of two or three bytes.
func (c *classifier) knownSequence(data []byte, i int) (cl uint16, size int) {
	if i+2 < len(data) {
		return sequenceClass(c.units, data[i], data[i+1], data[i+2])
	}
	return 0, 1
}

// sequenceClass looks up the UTF-8 sequence that starts with the given bytes.
func sequenceClass(units *[1 << 16]uint16, b0, b1, b2 byte) (cl uint16, size int) {
	index := uint16(b0&0x1F)<<6 | uint16(b1^0x80)
	if b0&0xE0 == 0xC0 && b1^0x80 < 0x40 {
		return units[index], 2
	}
	index = index<<6 | uint16(b2^0x80)
	if b0&0xF0 == 0xE0 && (b1^0x80)|(b2^0x80) < 0x40 && index >= 0x800 {
		return units[index], 3
	}
	return 0, 1
}

// knownBefore is known for the character that ends at data[i].
func (c *classifier) knownBefore(data []byte, i int) (cl uint16, size int) {
	if c.unit == 2 {
		return c.units[uint16(data[i-2])|uint16(data[i-1])<<8], 2
	}
	last := data[i-1]
	cl = c.narrow[last]
	if cl != uint16(unclassified) || i < 3 {
		return cl, 1
	}
	if data[i-2] >= 0xC0 {
		return sequenceClass(c.units, data[i-2], last, 0)
	}
	if data[i-3] >= 0xE0 {
		return sequenceClass(c.units, data[i-3], data[i-2], last)
	}
	return 0, 1
}

// at returns the class and size of the character at data[i]. A CR that may
// belong to a line ending is of the class carriage.
func (c *classifier) at(data []byte, i int) (cl class, size int) {
	if known, size := c.known(data, i); class(known) != unclassified {
		return class(known), size
	}
	r, size := c.decode(data, i)
	return c.learn(r, size), size
}

// learn returns the class of a character of the given size, and enters it in the
// tables if they have a place for it.
func (c *classifier) learn(r rune, size int) class {
	cl := c.alphabet.classOf(r)
	if r == '\r' && c.crlf {
		cl = carriage
	}
	switch {
	case cl > math.MaxUint16:
	case size == 1 && (r < utf8.RuneSelf || c.bytes):
		c.narrow[byte(r)] = uint16(cl)
	case r > math.MaxUint16 || utf16.IsSurrogate(r):
	case c.Form == text.UTF16BE:
		c.units[bits.ReverseBytes16(uint16(r))] = uint16(cl)
	default:
		c.units[r] = uint16(cl)
	}
	return cl
}

// ahead is at with a whole line ending as one character, and endOfText at the end.
func (c *classifier) ahead(data []byte, i int) (cl class, size int) {
	if i == len(data) {
		return endOfText, 0
	}
	cl, size = c.at(data, i)
	if cl != carriage {
		return cl, size
	}
	if end := c.endingAt(data, i); end > i {
		return c.alphabet.terminator, end - i
	}
	return c.alphabet.cr, size
}

// behind is ahead for the character that ends at data[i].
func (c *classifier) behind(data []byte, i int) (cl class, size int) {
	if i == 0 {
		return endOfText, 0
	}
	known, size := c.knownBefore(data, i)
	cl = class(known)
	if cl == unclassified || cl == c.alphabet.terminator && c.crlf {
		size = i - c.Previous(data, i)
	}
	if cl == unclassified {
		cl, _ = c.at(data, i-size)
	}
	if cl == carriage {
		return c.alphabet.cr, size
	}
	return cl, size
}

// sideBehind returns how assertions see what ends at data[i].
func (c *classifier) sideBehind(data []byte, i int) side {
	if i == 0 {
		return textEdge
	}
	if known, _ := c.knownBefore(data, i); class(known) != unclassified {
		return c.alphabet.sideOf[known]
	}
	cl, _ := c.behind(data, i)
	return c.alphabet.sideOf[cl]
}

// startsPair reports whether the streams take b for the first of two bytes.
func (c *classifier) startsPair(b byte) bool { return 0xC2 <= b && b < 0xE0 && !c.bytes }

// learnPairs enters the 8-bit character char, of class cl, in c.pairs.
func (c *classifier) learnPairs(char []byte, cl class) {
	first := int(char[0])
	switch {
	case cl > math.MaxUint16:
		return
	case len(char) == 2:
		c.pairs[int(char[1])<<8|first], cl = uint16(cl), unfinished
	case first >= utf8.RuneSelf && !c.bytes:
		return
	}
	if row := c.pairs[first<<8:][:1<<8]; row[0] == uint16(unclassified) {
		for before := range row {
			if !c.startsPair(byte(before)) {
				row[before] = uint16(cl)
			}
		}
	}
}
