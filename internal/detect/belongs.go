package detect

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/detect/odds"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// A byte 0x0A in UTF-16 may end an inserted 8-bit line, or be part of a
// character. Chinese has one in every 300 units (上, 《) and Gurmukhi and
// Gujarati in every letter, far too many to examine. This file clears the plain cases.

const (
	eachByte = 0x0101_0101_0101_0101
	eachUnit = 0x0001_0001_0001_0001

	// segmentLen is how many bytes of a possible 8-bit line are judged: some ten words.
	segmentLen = 64
)

// belongs reports whether the UTF-16 unit at offset at, which has a byte 0x0A,
// is plainly part of the text around it.
func belongs(text []byte, at int, f text.Framing) bool {
	unit := f.Unit(text[at:])
	switch {
	case unit>>8 != '\n':
		if plainlyEastern(text, at, f.BigEndian()) || f.Inside(text, at) {
			return true
		}
	case !smallOrIndic(unit):
		return false
	case at == 0 || smallOrIndic(f.Unit(text[at-2:])):
		return true
	case at+4 > len(text) || f.Unit(text[at+2:])>>8 != '\n':
		return false // also what a newline looks like one byte out of step
	}
	return !endsNarrowLine(text, at, f)
}

// smallOrIndic reports whether unit is below U+0900, or is Gurmukhi or Gujarati
// and no line ending misread. Only lines of one character look like a row of these.
func smallOrIndic(unit uint32) bool {
	return unit < 0x900 || unit>>8 == '\n' && unit != 0x0A00 && unit != 0x0A0D
}

// unitsOf returns the four units of a little-endian word, the first in the low bits.
func unitsOf(word uint64, bigEndian bool) uint64 {
	if bigEndian {
		return word&(0xFF*eachUnit)<<8 | word>>8&(0xFF*eachUnit)
	}
	return word
}

// plainlyEastern reports whether the four units up to the one at offset at are
// everyday East Asian text, and their bytes cannot end a line of UTF-8, or one
// with CRLF, that is long enough to tell.
func plainlyEastern(text []byte, at int, bigEndian bool) bool {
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
	// 上 is most of the cases, and few lines in a code page end with its "N".
	units := unitsOf(word, bigEndian)
	return units>>48 == '上' || odds.Eastern(uint16(units))&odds.Eastern(uint16(units>>16))&
		odds.Eastern(uint16(units>>32))&odds.Eastern(uint16(units>>48)) != 0
}

// zeroUnits is nonzero if a unit of word is zero.
func zeroUnits(word uint64) uint64 { return (word - eachUnit) &^ word & (0x8000 * eachUnit) }

// endsNarrowLine reports whether the bytes before the 0x0A in the unit at offset
// at could be 8-bit text, and are unlike everyday UTF-16.
func endsNarrowLine(text []byte, at int, f text.Framing) bool {
	cost, script := odds.Rune(rune(f.Unit(text[at:])))
	oddness, controls, start := 0, 0, at
	if cost > odds.Ordinary || at > 0 && text[at-1] == '\r' && text[at] == '\n' && script == odds.CJK {
		oddness = 2
	}
	for ; start >= max(2, at-segmentLen); start -= 2 {
		a, b := text[start-2], text[start-1]
		if a == 0 || b == 0 || a == '\n' || b == '\n' {
			break
		}
		if controls += isControl(a) + isControl(b); controls > 1 {
			return false
		}
		unit := rune(f.Unit(text[start-2:]))
		cost, its := odds.Rune(unit)
		switch {
		case utf16.IsSurrogate(unit) && (f.Inside(text, start-2) || f.Inside(text, start)):
			continue
		case cost > odds.Rare, cost == odds.Rare && its != odds.CJK:
			oddness += 2
		case cost == odds.Rare, odds.Change(script, its) > odds.Change(odds.None, its):
			oddness++
		}
		if its != odds.None {
			script = its
		}
	}
	if f.Unit(text[at:]) == '\n' { // which an 8-bit line fakes only if UTF-16BE follows it
		oddness /= 2
	}
	return oddness >= 2 && (controls == 0 || at-start >= segmentLen/4)
}

// isControl is 1 for a byte that even terminal output hardly holds.
func isControl(b byte) int {
	const used = 1<<'\b' | 1<<'\t' | 1<<'\n' | 1<<'\f' | 1<<'\r' | 1<<0x1B
	return int(^uint32(used) >> b & 1)
}

// skipBelonging returns an offset before which every suspect from from on
// belongs. The unit before from is one that did.
func skipBelonging(text []byte, from int, f text.Framing) int {
	switch unit := f.Unit(text[from-2:]); {
	case unit>>8 == '\n':
		return skipIndic(text, from, f.BigEndian())
	case unit < 0x3000 && unit != '\n':
		return from
	}
	var batch simd.Batch
	for from < len(text) {
		found, next := simd.Suspects16(&batch, text, from, f.BigEndian())
		for _, offset := range found {
			at := from + int(offset)
			if plainlyEastern(text, at, f.BigEndian()) {
				continue
			}
			if text[at] != '\n' && text[at+1] != '\n' || !belongs(text, at, f) {
				return at
			}
		}
		from = next
	}
	return from
}

// skipIndic passes over units that are smallOrIndic and not zero, four at a time.
func skipIndic(text []byte, from int, bigEndian bool) int {
	const top = 0x8000 * eachUnit
	for ; from+8 <= len(text); from += 8 {
		units := unitsOf(binary.LittleEndian.Uint64(text[from:]), bigEndian)
		above := (units + (0x8000-0x0B00)*eachUnit | units) & top
		if above|zeroUnits(units&(0xFF00*eachUnit)^0x0900*eachUnit)|zeroUnits(units)|
			zeroUnits(units^0x0A00*eachUnit)|zeroUnits(units^0x0A0D*eachUnit) != 0 {
			break
		}
	}
	return from
}

// startsNarrowLine reports whether data starts as a line of 8-bit text does, and
// as UTF-16 seldom would. Among noise it takes more to say so.
func startsNarrowLine(data []byte, noisy bool) bool {
	const shortest, shortestInNoise = 4, 12 // before the newline; any bytes can look like less
	n, high, spaces, controls := 0, 0, 0, 0
	for ; n < min(len(data), segmentLen) && data[n] != '\n'; n++ {
		if controls += isControl(data[n]); data[n] == 0 || controls > 1 {
			return false
		}
		high += int(data[n] >> 7)
		if data[n] == ' ' {
			spaces++
		}
	}
	text := data[:n]
	for i := 1; i < utf8.UTFMax && n == segmentLen && len(text) < len(data) && !utf8.RuneStart(data[len(text)]); i++ {
		text = text[:len(text)-1]
	}
	switch {
	case noisy && (n < shortestInNoise || spaces < 2 && !utf8.Valid(text)):
		return false
	case controls > 0:
		return n >= segmentLen/4 && utf8.Valid(text)
	case n > 0 && n < len(data) && data[n-1] == '\r' && data[n] == '\n':
		return true
	case utf8.Valid(text):
		return n >= shortest
	case n < shortest, n%2 == 0 && n < len(data) && data[n] == '\n' && (n+1 == len(data) || data[n+1] == 0):
		return false // too short, or the newline is that of UTF-16LE
	}
	// What is left is code pages: words, mostly ASCII, or mostly letters beyond it.
	privateUse := n > 6 && (data[0] >= 0xE0 && data[0] == data[2] && data[0] == data[4] || data[1] >= 0xE0 && data[1] == data[3] && data[1] == data[5])
	return spaces >= 2 && (!noisy || spaces*8 >= n) || high*8 <= n || !noisy && !privateUse && n < len(data) && high*5 >= n*3
}
