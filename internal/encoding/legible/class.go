// Package legible says how far some bytes read as text that a person wrote: which
// characters everyday text uses, which of them stand side by side, and where a
// UTF-16 string in binary data ends.
package legible

import (
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/detect/odds"
)

// Script groups the letters that make words together.
type Script uint8

// The scripts. Each of the blocks from Devanagari to Lao has one more, from indic on.
const (
	Neutral Script = iota // spaces, digits, punctuation, symbols and marks
	Latin
	Eastern // Han, kana and Hangul
	greek
	cyrillic
	armenian
	hebrew
	arabic
	georgian
	other
	indic
)

// Grade says how much use text has for a character.
type Grade uint8

// The grades.
const (
	Everyday Grade = iota
	Rare
	Invalid // a control character, or one that is private or unassigned
)

// A Class is what is known of a character.
type Class struct {
	Script Script
	Grade  Grade
}

// classes gives the class of the characters from each entry up to the next.
var classes = [...]struct {
	first rune
	Class
}{
	{0x0080, Class{Neutral, Invalid}},
	{0x00A0, Class{Neutral, Everyday}},
	{0x00C0, Class{Latin, Everyday}},
	{0x00D7, Class{Neutral, Everyday}},
	{0x00D8, Class{Latin, Everyday}},
	{0x00F7, Class{Neutral, Everyday}},
	{0x00F8, Class{Latin, Everyday}},
	{0x00FF, Class{Latin, Rare}}, // far more often the number 255
	{0x0100, Class{Latin, Everyday}},
	{0x017F, Class{Latin, Rare}},
	{0x018F, Class{Latin, Everyday}}, // Azerbaijani
	{0x0190, Class{Latin, Rare}},
	{0x01A0, Class{Latin, Everyday}}, // Vietnamese
	{0x01A2, Class{Latin, Rare}},
	{0x01AF, Class{Latin, Everyday}}, // Vietnamese
	{0x01B1, Class{Latin, Rare}},
	{0x0218, Class{Latin, Everyday}}, // Romanian
	{0x021C, Class{Latin, Rare}},
	{0x0259, Class{Latin, Everyday}}, // Azerbaijani
	{0x025A, Class{Latin, Rare}},
	{0x02B0, Class{Neutral, Rare}},
	{0x02BB, Class{Neutral, Everyday}}, // apostrophes
	{0x02BD, Class{Neutral, Rare}},
	{0x0300, Class{Neutral, Everyday}}, // the accents of decomposed text
	{0x0329, Class{Neutral, Rare}},
	{0x0370, Class{greek, Rare}},
	{0x0386, Class{greek, Everyday}},
	{0x03CF, Class{greek, Rare}},
	{0x0400, Class{cyrillic, Rare}},
	{0x0401, Class{cyrillic, Everyday}},
	{0x040D, Class{cyrillic, Rare}},
	{0x040E, Class{cyrillic, Everyday}},
	{0x0460, Class{cyrillic, Rare}},
	{0x0490, Class{cyrillic, Everyday}},
	{0x04FA, Class{cyrillic, Rare}},
	{0x0531, Class{armenian, Everyday}},
	{0x0590, Class{hebrew, Rare}},
	{0x05B0, Class{hebrew, Everyday}},
	{0x0600, Class{arabic, Rare}},
	{0x060C, Class{Neutral, Everyday}},
	{0x060D, Class{arabic, Rare}},
	{0x061B, Class{Neutral, Everyday}},
	{0x0620, Class{arabic, Rare}},
	{0x0621, Class{arabic, Everyday}},
	{0x0700, Class{other, Rare}},
	{0x0780, Class{other, Everyday}}, // Thaana
	{0x07C0, Class{other, Rare}},
	{0x0901, Class{indic, Everyday}},
	{0x0964, Class{Neutral, Everyday}}, // full stops that the Indian scripts share
	{0x0966, Class{indic, Everyday}},
	{0x0F00, Class{other, Everyday}}, // Tibetan and Myanmar
	{0x10A0, Class{georgian, Everyday}},
	{0x1100, Class{Eastern, Everyday}}, // decomposed Hangul
	{0x1200, Class{other, Everyday}},   // Ethiopic
	{0x1380, Class{other, Rare}},
	{0x1780, Class{other, Everyday}}, // Khmer
	{0x1800, Class{other, Rare}},
	{0x1E00, Class{Latin, Rare}},
	{0x1EA0, Class{Latin, Everyday}}, // Vietnamese
	{0x1F00, Class{greek, Everyday}},
	{0x2000, Class{Neutral, Everyday}}, // spaces and punctuation
	{0x2020, Class{Neutral, Rare}},
	{0x2022, Class{Neutral, Everyday}},
	{0x2023, Class{Neutral, Rare}},
	{0x2026, Class{Neutral, Everyday}},
	{0x2027, Class{Neutral, Rare}},
	{0x20AC, Class{Neutral, Everyday}},
	{0x20AD, Class{Neutral, Rare}},
	{0x2500, Class{Neutral, Everyday}}, // frames, bars and pictures
	{0x2780, Class{Neutral, Rare}},
	{0x2C00, Class{other, Rare}},
	{0x3000, Class{Neutral, Everyday}},
	{0x3020, Class{Eastern, Rare}},
	{0x3041, Class{Eastern, Everyday}}, // kana
	{0x3100, Class{Eastern, Rare}},
	{0x3131, Class{Eastern, Everyday}}, // single Hangul letters
	{0x3164, Class{Eastern, Rare}},
	{0xA000, Class{other, Rare}},
	{0xD7A4, Class{Neutral, Invalid}}, // surrogates and private use
	{0xF900, Class{Eastern, Rare}},
	{0xFB00, Class{Neutral, Rare}},
	{0xFE0F, Class{Neutral, Everyday}}, // follows emoji
	{0xFE10, Class{Neutral, Rare}},
	{0xFF01, Class{Neutral, Everyday}}, // wide punctuation
	{0xFF21, Class{Eastern, Everyday}},
	{0xFFA0, Class{Neutral, Rare}},
	{0xFFFD, Class{Neutral, Invalid}},
	{0x10000, Class{other, Rare}},
	{0x1F000, Class{Neutral, Everyday}}, // emoji
	{0x1FB00, Class{Eastern, Rare}},
	{0x32400, Class{other, Invalid}},
}

// Classify returns the class of r, which need not be a valid character.
func Classify(r rune) Class {
	switch {
	case r < utf8.RuneSelf:
		return classifyASCII(r)
	case r == utf8.RuneError: // which stands for whatever did not decode
		return Class{Neutral, Invalid}
	case IsSyllable(r) && odds.Eastern(uint16(r)) == 1:
		return Class{Eastern, Everyday}
	case IsSyllable(r):
		return Class{Eastern, Rare}
	case r >= 0x370 && r < 0x2000 && !unicode.IsGraphic(r):
		return Class{other, Invalid}
	}
	class := classes[sort.Search(len(classes), func(i int) bool { return classes[i].first > r })-1].Class
	if class.Script == indic {
		class.Script += Script((r - 0x900) >> 7)
	}
	return class
}

func classifyASCII(r rune) Class {
	switch {
	case r|0x20 >= 'a' && r|0x20 <= 'z':
		return Class{Latin, Everyday}
	case r >= ' ' && r < 0x7F, r == '\t', r == '\n', r == '\r':
		return Class{Neutral, Everyday}
	case r == 0x1B, r == '\f': // colour codes and page breaks
		return Class{Neutral, Rare}
	}
	return Class{Neutral, Invalid}
}

// IsSyllable reports whether r is a Han character or a Hangul syllable. These are so
// many that neighbours in a text seldom share a high byte, as letters do.
func IsSyllable(r rune) bool { return r >= 0x4E00 && r < 0xA000 || r >= 0xAC00 && r < 0xD7A4 }

// IsSymbol reports whether r is in the blocks of signs, frames and pictures.
func IsSymbol(r rune) bool { return r >= 0x2000 && r < 0x2C00 }

// Clashes reports whether letters of the two scripts hardly ever stand side by side.
// Latin words do stand in Eastern text with no space around them.
func (s Script) Clashes(t Script) bool {
	return s != t && s != Neutral && t != Neutral && max(s, t) > Eastern
}
