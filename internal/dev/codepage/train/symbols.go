package main

import (
	"strings"
	"unicode"

	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

// The classes that every language has. Those of its own letters follow.
const (
	space = model.Wide + 1 + iota
	digit
	stop       // ASCII that ends a word
	apostrophe // ASCII or typographic
	otherASCII
	latinLetter   // in a language of another script
	foreignLetter // of neither the language nor the Latin script
	narrowKana
	opener
	closer
	dash
	sign
	box
	firstLetter
)

// A symbolRule prices a class in bits, by what stands before and after it.
// Messages hold too few symbols to learn that from, so these are estimates.
type symbolRule struct {
	afterSpace, afterDigit, afterLetter, afterPunctuation, afterSymbol float64
	toSpace, toDigit, toLetter, toPunctuation                          float64
}

var symbolRules = map[int]symbolRule{
	opener: {7.5, 13, 14, 8, 6, 3, 4, 0.3, 4},
	closer: {9, 8, 9, 6, 6, 1, 7, 7, 1.5},
	dash:   {7.5, 8, 11, 8, 4, 1, 3, 2.5, 3},
	sign:   {8.5, 6, 13, 8.5, 7, 1.5, 2.5, 3, 3},
	box:    {8.5, 13, 16, 11, 9, 1.5, 6, 5, 6},
}

// A box character most often follows another.
const boxAfterBox = 0.5

// symbols lists the members of those classes, with the bits that each costs within its class.
var symbols = []struct {
	class int
	bits  float64
	chars string
}{
	{apostrophe, 0, "'"}, {apostrophe, 2, "’"}, {apostrophe, 7, "´‘"},
	{opener, 1.5, "«„"}, {opener, 2, "“¿"}, {opener, 3, "¡"}, {opener, 6, "‚‹"},
	{closer, 1.5, "»”"}, {closer, 2.5, "…®"}, {closer, 3.5, "™"}, {closer, 5, "²º"}, {closer, 7, "›³ª¹"},
	{dash, 1.5, "–—\u00A0"}, {dash, 3, "•·"}, {dash, 6, "\u00AD―"},
	{sign, 2, "©°€£№"}, {sign, 3.5, "§±µ×"}, {sign, 5, "½¼¾¥¢₪฿"}, {sign, 8, "ƒˆˇⁿ"},
	{box, 2, "─═│║█"}, {box, 5, "├└┌┐┘╔╗╚╝"},
}

// symbolClass returns the class of a character that is not a letter, and its cost within that.
func symbolClass(r rune) (class int, bits float64, ok bool) {
	for _, row := range symbols {
		if strings.ContainsRune(row.chars, r) {
			return row.class, row.bits, true
		}
	}
	switch {
	case r <= ' ' || r == 0x7F:
		return space, 0, true
	case '0' <= r && r <= '9':
		return digit, 0, true
	case strings.ContainsRune(".,:;!?)]", r):
		return stop, 0, true
	case unicode.IsLetter(r) || unicode.IsMark(r):
		return 0, 0, false
	case r < 0x80:
		return otherASCII, 0, true
	case r < 0xA0 || r == unicode.ReplacementChar || unicode.Is(unicode.Co, r):
		return sign, 20, true
	case 0x2500 <= r && r <= 0x25A0:
		return box, 6.5, true
	}
	return sign, 7.5, true
}

// entering returns the cost of the rule's class after class from.
func (s symbolRule) entering(from int) float64 {
	switch from {
	case space:
		return s.afterSpace
	case digit:
		return s.afterDigit
	case stop, otherASCII:
		return s.afterPunctuation
	case opener, closer, dash, sign, box:
		return s.afterSymbol
	}
	return s.afterLetter
}

// leaving returns the cost of class to after the rule's class. A letter there
// starts a word, which costs atWordStart.
func (s symbolRule) leaving(to int, atWordStart float64) float64 {
	switch to {
	case space:
		return s.toSpace
	case digit:
		return s.toDigit
	case stop, otherASCII:
		return s.toPunctuation + 1
	}
	return s.toLetter + atWordStart
}
