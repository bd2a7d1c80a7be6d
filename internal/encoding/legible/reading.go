package legible

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

// Faults counts what everyday text would not have in data: one for a rare character
// or for a word that changes script, and two for an invalid character. Bytes that
// are not UTF-8 may be in a code page, NULs in wide text may part its fields, and
// symbols come in rows, so these are no faults.
func Faults(form text.Form, data []byte) int {
	faults := 0
	var last rune
	var lastScript Script
	for len(data) >= form.Size() {
		r, size := first(form, data)
		class := Classify(r)
		switch {
		case size == 1 && r == utf8.RuneError, size > 1 && r == 0:
		case class.Grade == Invalid:
			faults += 2
		case class.Grade == Rare && (!IsSymbol(r) || r>>8 != last>>8):
			faults++
		}
		if class.Script.Clashes(lastScript) {
			faults++
		}
		data, last, lastScript = data[size:], r, class.Script
	}
	return faults
}

// Fluent widens data[start:end], which is whole characters of UTF-8 or UTF-16, for
// as long as the text has no fault.
func Fluent(form text.Form, data []byte, start, end int) (int, int) {
	script := Classify(form.First(data[start:])).Script
	for start >= form.Size() {
		r := form.Last(data[start%form.Size() : start])
		class := Classify(r)
		if class.Grade != Everyday || class.Script.Clashes(script) {
			break
		}
		start, script = start-storedLen(form, r), class.Script
	}
	script = Classify(form.Last(data[start:end])).Script
	for end+form.Size() <= len(data) {
		r, size := first(form, data[end:])
		class := Classify(r)
		if class.Grade != Everyday || class.Script.Clashes(script) {
			break
		}
		end, script = end+size, class.Script
	}
	return start, end
}

// first returns the first character of data, which must hold a unit, and its size.
func first(form text.Form, data []byte) (r rune, size int) {
	switch form.Size() {
	case 1:
		return utf8.DecodeRune(data)
	case 2:
		r = form.First(data)
		return r, storedLen(form, r)
	}
	return rune(form.Unit(data)), 4
}

// storedLen returns the size of a valid character in UTF-8 or UTF-16.
func storedLen(form text.Form, r rune) int {
	if form == text.UTF8 {
		return utf8.RuneLen(r)
	}
	return 2 * utf16.RuneLen(r)
}

// Oddities counts what everyday wide text would not hold. Unlike Faults, it takes
// unusual characters for text, and sees a change of script from one word to the next.
type Oddities struct {
	Controls int // control characters, NUL among them
	Rare     int // characters that few texts use
	Jumps    int // from the letters of one script to those of another
	Invalid  int // units of UTF-32 beyond Unicode
}

// OdditiesOf returns those of some UTF-16 or UTF-32.
func OdditiesOf(form text.Form, data []byte) (found Oddities) {
	script, block := Neutral, uint32(0)
	for at, size := 0, form.Size(); at+size <= len(data); at += size {
		switch unit := form.Unit(data[at:]); {
		case unit < ' ' && IsControl(byte(unit)):
			found.Controls++
		case unit < 0x7F:
		case unit > utf8.MaxRune:
			found.Invalid++
		case size == 2 && utf16.IsSurrogate(rune(unit)) && (form.Inside(data, at) || form.Inside(data, at+2)):
		default:
			class := ClassifyUnit(uint16(unit))
			cost, its := class.Cost, class.Script
			if its <= Latin || unit > 0xFFFF { // the price of any other is that of its class
				cost, its = Price(rune(unit))
			}
			if cost >= RareCost {
				found.Rare++
			} else if its != Neutral && script != Neutral && its != script && unit>>8 != block {
				found.Jumps++
			}
			if its != Neutral {
				script, block = its, unit>>8
			}
		}
	}
	return found
}

// IsEveryday reports whether nearly all of some wide text is characters in common
// use that keep to their script, and none is a control character.
func IsEveryday(form text.Form, data []byte) bool {
	found := OdditiesOf(form, data)
	return found.Controls+found.Invalid == 0 && (found.Rare+found.Jumps)*8 <= len(data)/form.Size()
}
