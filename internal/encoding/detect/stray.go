package detect

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"

	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/text"
)

// A byte 0x0A in UTF-16 may end an inserted 8-bit line, or be part of a
// character, such as 《, 伊 or ⠊: far too many to examine.
// This file clears the clear cases among those that the vector watch lists.

const (
	eachByte = 0x0101_0101_0101_0101
	eachUnit = 0x0001_0001_0001_0001

	// segmentLen is how many bytes of a possible 8-bit line are judged: some ten words.
	segmentLen = 64
)

// partOfText reports whether the UTF-16 unit at offset at, which has a byte 0x0A,
// is clearly part of the text around it.
func partOfText(data []byte, at int, f text.Framing) bool {
	unit := f.Unit(data[at:])
	switch {
	case unit == 0x0A00 || unit == 0x0A0D:
		return false
	case unit>>8 != '\n':
		if f.Inside(data, at) {
			return true
		}
	case at+4 <= len(data) && f.Unit(data[at+2:])>>8 == '\n': // a word of Gurmukhi or Gujarati
	case f.BigEndian() && at > 0 && data[at-1] == 0, !f.BigEndian() && at+2 < len(data) && data[at+2] == 0:
		return false // a newline, one byte out of step
	case !f.BigEndian() && endsShortLine(data, at):
		return false
	}
	return inOneBlock(data, at, f) || !endsNarrowLine(data, at, f)
}

// endsShortLine reports whether the unit of UTF-16LE at offset at, which reads as Gurmukhi or
// Gujarati, is the only such letter of its line so far, and follows nothing but 8-bit text.
func endsShortLine(data []byte, at int) bool {
	start := at
	for start > 0 && at-start < segmentLen && data[start-1] != 0 {
		start--
	}
	return (start < 2 || data[start-2] == '\n') && start%2 == 0 && !legible.HoldsControl(data[start:at+1]) &&
		(start == at || data[at-1] != '\n' || data[at] <= '9')
}

// inOneBlock reports whether the unit at offset at has the high byte of the three
// before it, or of as many as its line has. A row of symbols does, and no word of 8-bit text.
func inOneBlock(data []byte, at int, f text.Framing) bool {
	block := f.Unit(data[at:]) >> 8
	for back := at - 2; back >= max(at-6, 0); back -= 2 {
		if unit := f.Unit(data[back:]); unit>>8 != block {
			return unit == '\n'
		}
	}
	return true
}

// unitsOf returns the four units of a little-endian word, the first in the low bits.
func unitsOf(word uint64, bigEndian bool) uint64 {
	if bigEndian {
		return word&(0xFF*eachUnit)<<8 | word>>8&(0xFF*eachUnit)
	}
	return word
}

// inEasternText reports whether the four units up to the one at offset at are
// everyday East Asian text, and their bytes cannot end a line of UTF-8, or one
// with CRLF, that is long enough to tell.
func inEasternText(text []byte, at int, bigEndian bool) bool {
	if at < 6 {
		return false
	}
	word := binary.LittleEndian.Uint64(text[at-6:])
	high := word & (0x80 * eachByte)
	lead := high & (word << 1)
	next := high &^ lead
	nul := (word - eachByte) &^ word & (0x80 * eachByte)
	// The last byte may lie beyond the 0x0A, so it proves nothing.
	if (lead<<8&^next|next&^(high<<8)&^0xFF)<<8|nul<<16 == 0 || uint16(word>>40) == 0x0A0D {
		return false
	}
	units := unitsOf(word, bigEndian)
	for range 4 {
		if c := legible.ClassifyUnit(uint16(units)); c.Grade != legible.Everyday || c.Script > legible.Eastern {
			return false
		}
		units >>= 16
	}
	return true
}

// zeroUnits is nonzero if a unit of word is zero.
func zeroUnits(word uint64) uint64 { return (word - eachUnit) &^ word & (0x8000 * eachUnit) }

// endsNarrowLine reports whether the bytes before the 0x0A in the unit at offset
// at could be 8-bit text, and are unlike everyday UTF-16.
func endsNarrowLine(text []byte, at int, f text.Framing) bool {
	last := f.Unit(text[at:])
	cost, script := legible.Price(rune(last))
	oddness, controls, start := 0, 0, at
	if cost >= legible.RareCost || last == 0x0D0A || at > 0 && text[at-1] == '\r' && text[at] == '\n' && script == legible.Eastern {
		oddness = 2
	}
	for ; start >= max(2, at-segmentLen); start -= 2 {
		a, b := text[start-2], text[start-1]
		if a == 0 || b == 0 {
			break
		}
		if legible.IsControl(a) {
			controls++
		}
		if legible.IsControl(b) {
			controls++
		}
		if controls > 1 {
			return false
		}
		unit := rune(f.Unit(text[start-2:]))
		cost, its := legible.Price(unit)
		switch {
		case utf16.IsSurrogate(unit) && (f.Inside(text, start-2) || f.Inside(text, start)):
			continue
		case cost > legible.RareCost, cost == legible.RareCost && its != legible.Eastern:
			oddness += 2
		case cost == legible.RareCost, legible.ChangeCost(script, its) > legible.ChangeCost(legible.Neutral, its):
			oddness++
		}
		if its != legible.Neutral {
			script = its
		}
	}
	// One word in a code page with a bare LF is rarer than garbled UTF-16.
	if line := text[start : at+1]; f.BigEndian() && text[at] != '\r' && text[at] != '\n' && bytes.IndexByte(line, ' ') < 0 && !isCleanUTF8(line) {
		return false
	}
	// A line of 8-bit text starts after a newline, so a NUL before it is part of one.
	afterNewline := start < 2 || start < at-segmentLen || f.Unit(text[start-2:]) == '\n'
	return UTF8.HasBOM(text[start:]) || oddness >= 2 && afterNewline && (controls == 0 || at-start >= segmentLen/4)
}
