package legible

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

// InString reports whether the UTF-16 unit at an offset of binary data is a character of a
// string, rather than a part of a number or of 8-bit text.
func (a *Alphabet) InString(form text.Form, data []byte, at int) bool {
	const shortest, shortestWord = 4, 2 // characters
	start, end := a.Extent(form, data, at, at+2)
	s := data[start:end]
	chars := len(s) / 2
	between := func(unit rune) bool { return unit == 0 || unit == '\n' || unit == '\r' }
	delimited := between(unitAt(form, data, start-2)) && between(unitAt(form, data, end))
	if chars < shortestWord || chars < shortest && !delimited || isNarrowText(data, start, end) {
		return false
	}
	return (chars < shortest || !isTable(form, s)) && isWords(form, s)
}

// isNarrowText reports whether data[start:end] lies in a stretch of ASCII, whose pairs of
// letters are often Han characters.
func isNarrowText(data []byte, start, end int) bool {
	const enough = 8 // bytes
	if slices.ContainsFunc(data[start+1:end-1], func(b byte) bool { return !IsPrintable(b) }) {
		return false
	}
	for start > 0 && IsPrintable(data[start-1]) {
		start--
	}
	for end < len(data) && IsPrintable(data[end]) {
		end++
	}
	return end-start >= enough
}

// isTable reports whether most units of s are a small step from the one before, or the one
// before that, as the entries of a table are. Letters of one alphabet are further apart.
func isTable(form text.Form, s []byte) bool {
	const step = 2
	steps := 0
	for at := 2; at < len(s); at += 2 {
		unit := unitAt(form, s, at)
		if rise := unit - unitAt(form, s, at-2); rise >= 0 && rise <= step || unit == unitAt(form, s, at-4) {
			steps++
		}
	}
	return steps*2 >= len(s)/2
}

// isWords reports whether s is everyday letters that fit together, with little but ASCII and
// the punctuation of their script between them.
func isWords(form text.Form, s []byte) bool {
	const charsPerFault, asciiShare = 8, 3 // even Vietnamese has one plain letter in three
	var before, left rune
	faults, ascii, accented := 0, 0, 0
	for at := 0; at < len(s); at += 2 {
		right := unitAt(form, s, at)
		switch class := Classify(right); {
		case class.Grade != Everyday, misfits(before, left, right):
			faults++
		case right < utf8.RuneSelf:
			if unicode.IsLetter(right) {
				ascii++
			}
		case class.Script == Neutral && right < 0x2000 && right != '«' && right != '»' && right != 0xA0:
			faults++
		case class.Script == Latin:
			accented++
		}
		before, left = left, right
	}
	return faults <= len(s)/2/charsPerFault && accented <= (asciiShare-1)*ascii
}
