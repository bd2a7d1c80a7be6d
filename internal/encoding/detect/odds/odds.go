// Package odds is a small model of text: it says how surprising a character is.
// Detection adds up these costs under each reading of some bytes and takes the
// cheapest reading.
package odds

import "unicode"

//go:generate go run ../../../dev/gen/odds

// Cost is a surprise in half-bits: a cost of 2n is odds of one in 2^n.
type Cost int32

// Costs that callers compare with.
const (
	Ordinary Cost = 28 // at most this for a character that everyday text uses
	Rare     Cost = 32 // a valid character that it does not
	Absurd   Cost = 48 // unassigned, private or a lone surrogate
	Control  Cost = 36 // a control character that text does not use
)

// Script groups the characters that appear together. None is for those that
// appear with any other: ASCII, Latin-1, punctuation and emoji.
type Script uint8

// The scripts with names. An alphabet's Script is derived from its block.
const (
	None Script = iota
	CJK
	other
	alphabets
)

// Byte returns the cost of one byte of 8-bit text. A byte above ASCII is taken
// to be a letter of some code page.
func Byte(b byte) Cost {
	switch {
	case b >= 'a' && b <= 'z', b == ' ':
		return 11
	case b >= '0' && b <= '9', b >= 'A' && b <= 'Z':
		return 13
	case b == '\n', b == '\r':
		return 8
	case b > ' ' && b < 0x7F, b == '\t':
		return 15
	case b >= 0x80:
		return 19
	case b == 0x1B, b == '\f': // colour codes and page breaks
		return 24
	}
	return Control
}

// Plain reports whether b is printable ASCII, a tab or part of a line ending.
func Plain(b byte) bool {
	return b >= ' ' && b < 0x7F || b == '\n' || b == '\r' || b == '\t'
}

// Rune returns the cost of r within its script, and that script.
func Rune(r rune) (Cost, Script) {
	switch {
	case r >= 0x4E00 && r < 0xA000, r >= 0xAC00 && r < 0xD7A4:
		return [4]Cost{Rare, Ordinary, 22}[tier(uint16(r))], CJK
	case r < 0x80:
		return Byte(byte(r)), None
	case r < 0xA0:
		return Control, None
	case r < 0x100:
		return 19, None
	case r < 0x180, r >= 0x1EA0 && r < 0x1F00: // European and Vietnamese letters
		return 22, None
	case r < 0x370:
		return Ordinary, None
	case r < 0x2000:
		return alphabet(r)
	case r < 0x2C00:
		return symbol(r)
	}
	return beyondSymbols(r)
}

func tier(unit uint16) byte { return tiers[unit/4] >> (unit % 4 * 2) & 3 }

// Eastern is 1 if everyday Chinese, Japanese or Korean uses unit, and else 0.
func Eastern(unit uint16) uint64 { return uint64(tier(unit)+3) >> 2 }

func alphabet(r rune) (Cost, Script) {
	script := alphabets + Script(r>>7)
	switch {
	case r == 0x0A00, r == 0x0A0D, r == 0x0D00, r == 0x0900, r == 0x0E00:
		// Unassigned or nearly unused, and what line endings and tabs look like when misread.
		return Absurd, other
	case r == 0x0D0A, r >= 0x500 && r <= 0x530, r >= 0x600 && r <= 0x620 && r != 0x60C && r != 0x61B && r != 0x61F, r == 0x40D:
		// Seldom used, and what spaces and line endings become one byte out of step.
		return Rare, script
	case r < 0x500 && r >= 0x460, r >= 0x700 && r < 0x900:
		return 22, alphabets + Script(r>>8<<1)
	case r < 0xF00, r >= 0x10A0 && r < 0x1100:
		return 14, script
	case r < 0x10A0, r >= 0x1200 && r < 0x1380, r >= 0x1780 && r < 0x1800: // Tibetan, Myanmar, Ethiopic, Khmer
		return 18, alphabets + Script(r>>9<<2)
	case r >= 0x1F00: // polytonic Greek
		return 22, alphabets + 0x380>>7
	}
	return Ordinary, script
}

func symbol(r rune) (Cost, Script) {
	switch {
	case r >= 0x200B && r <= 0x201F, r == 0x2022, r == 0x2026, r == 0x20AC, r == 0x2116, r == 0x2122:
		return 22, None
	case r >= 0x2500 && r < 0x25A0: // frames and bars, which come in runs
		return 18, alphabets + 0x2500>>7
	case r >= 0x2190 && r < 0x2195, r >= 0x25A0 && r < 0x2780:
		return Ordinary, None
	}
	return Rare, other
}

func beyondSymbols(r rune) (Cost, Script) {
	switch {
	case r >= 0x3000 && r <= 0x3002, r >= 0x3041 && r <= 0x3093, r == 0xFF0C:
		return 16, CJK
	case r >= 0x3005 && r <= 0x3011, r >= 0x30A1 && r <= 0x30FC, r > 0xFF00 && r < 0xFF20:
		return 19, CJK
	case r >= 0xFF20 && r < 0xFFA0, r >= 0x3131 && r <= 0x3163: // wide and narrow forms, single Hangul letters
		return 24, CJK
	case r >= 0x3000 && r < 0x3200:
		return Rare, CJK
	case r >= 0x3200 && r < 0x4E00, r >= 0xF900 && r < 0xFB00:
		return Rare + 6, CJK
	case r == 0xFE0F, r == 0xFFFD, r == 0xFEFF, r >= 0x1F000 && r < 0x1FB00:
		return Ordinary, None
	case r >= 0xD7A4 && r < 0xF900, r == 0xFFFE, r == 0xFFFF, r >= 0x32400:
		return Absurd, other
	case r > 0xFFFF && !unicode.IsGraphic(r):
		return Absurd + 12, other
	case r >= 0x20000: // sixty thousand characters, and what any pair looks like one byte on
		return Absurd + 12, CJK
	}
	return Rare + 6, other
}

// Change returns the cost of a character of script to in text whose last
// script was from.
func Change(from, to Script) Cost {
	switch {
	case to == None, to == from && to != other:
		return 0
	case from == None:
		return 8
	}
	return 16
}
