package kernel

import (
	"bytes"
	"unicode/utf8"
)

// Count returns how many code units of text equal unit.
func Count(text []byte, form Form, unit uint16) int {
	if form == UTF8 {
		if unit > 0xFF {
			return 0
		}
		return bytes.Count(text, []byte{byte(unit)})
	}
	n := 0
	for i := 0; i+1 < len(text); i += 2 {
		if unitsAt(text, i, form) == unit {
			n++
		}
	}
	return n
}

// UTF16Len returns how many UTF-16 code units the UTF-8 text takes.
func UTF16Len(text []byte) int {
	n := 0
	for len(text) > 0 {
		_, size := utf8.DecodeRune(text)
		n += 1 + size/4
		text = text[size:]
	}
	return n
}
