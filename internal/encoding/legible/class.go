// Package legible is the one model of what reads as text: which characters everyday
// text uses, how surprising each is, and which stand side by side. Detection, the net
// and the search for strings in binary data all ask it.
package legible

import (
	_ "embed"
	"unicode"
)

//go:generate go run ../../dev/gen/classes

// Script groups the letters that make words together.
type Script uint8

// The scripts with names.
const (
	Neutral Script = iota // spaces, digits, punctuation, symbols and marks
	Latin
	Eastern   // Han, kana and Hangul
	Unsorted  // the letters of no script that is told apart
	Alphabets // the first of the others
)

// Grade says how much use text has for a character.
type Grade uint8

// The grades.
const (
	Everyday Grade = iota
	Rare
	Invalid // a control character, or one that is private or unassigned
)

// Cost is a surprise in half-bits: a cost of 2n is odds of one in 2^n.
type Cost int32

// The costs that set a character's grade.
const (
	EverydayCost Cost = 27 // at most this for an Everyday one
	UnusualCost  Cost = 28 // a Rare one that some texts are full of, such as a Syriac letter
	RareCost     Cost = 32 // at least this for any other
	ControlCost  Cost = 36 // an Invalid one that damaged text may hold
	InvalidCost  Cost = 48 // an Invalid one that is private, unassigned or half a pair
)

// A Class is what is known of a character.
type Class struct {
	Script Script
	Grade  Grade
	Cost   Cost // within its script
}

// classes holds a byte for each UTF-16 unit, which is the number of its class, and
// then the script, the grade and the cost of each class.
//
//go:embed classes.bin
var classes string

// Classify returns the class of r, which need not be a valid character. U+FFFD is
// Invalid, since it stands for whatever did not decode.
func Classify(r rune) Class {
	if uint32(r) > 0xFFFF {
		return classifyBeyondBMP(r)
	}
	return ClassifyUnit(uint16(r))
}

// ClassifyUnit is Classify for one unit of UTF-16.
func ClassifyUnit(unit uint16) Class {
	class := classes[1<<16+3*int(classes[unit]):][:3]
	return Class{Script(class[0]), Grade(class[1]), Cost(class[2])}
}

func classifyBeyondBMP(r rune) Class {
	switch {
	case r < 0 || r >= 0x32400:
		return Class{Unsorted, Invalid, InvalidCost}
	case r >= 0x1F000 && r < 0x1FB00: // emoji
		return Class{Neutral, Everyday, EverydayCost}
	case r >= 0x20000: // sixty thousand characters, and what any pair looks like one byte on
		return Class{Eastern, Rare, InvalidCost + 12}
	case !unicode.IsGraphic(r): // though a later Unicode may have it
		return Class{Unsorted, Rare, InvalidCost + 12}
	}
	return Class{Unsorted, Rare, RareCost + 6}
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

// Price returns the cost of r, and the script that the text is in once it holds r.
// That is Neutral for what any text may hold, Latin letters among it.
func Price(r rune) (Cost, Script) {
	c := ClassifyUnit(uint16(r))
	if uint32(r) > 0xFFFF {
		c = classifyBeyondBMP(r)
	}
	switch {
	case c.Script > Latin:
		return c.Cost, c.Script
	case c.Cost >= RareCost && c.Cost != ControlCost:
		return c.Cost, Unsorted
	case r>>8 == 0x30 || r>>8 == 0xFF: // wide punctuation
		return c.Cost, Eastern
	}
	return c.Cost, Neutral
}

// ChangeCost returns what a character of script to adds in text whose script is from.
func ChangeCost(from, to Script) Cost {
	switch {
	case to == Neutral, to == from && to != Unsorted:
		return 0
	case from == Neutral:
		return 8
	}
	return 16
}
