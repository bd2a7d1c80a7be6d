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
