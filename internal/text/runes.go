package text

import (
	"unicode/utf8"
)

// Inside reports whether at splits a UTF-8 sequence or a surrogate pair.
func (f Form) Inside(text []byte, at int) bool {
	switch {
	case at < f.Size() || at+f.Size() > len(text) || f.Size() == 4:
		return false
	case f.Size() == 2:
		return f.Unit(text[at:])&0xFC00 == 0xDC00 && f.Unit(text[at-2:])&0xFC00 == 0xD800
	}
	for start := at; start > max(0, at-utf8.UTFMax+1) && !utf8.RuneStart(text[start]); {
		start--
		if _, size := utf8.DecodeRune(text[start:]); start+size > at {
			return true
		}
	}
	return false
}

// First returns the first character of UTF-8 or UTF-16 text, which must hold a
// unit. Anything invalid is U+FFFD.
func (f Form) First(text []byte) rune {
	if r, _ := f.Decode(text); utf8.ValidRune(r) {
		return r
	}
	return utf8.RuneError
}

// Last is like First for the last character.
func (f Form) Last(text []byte) rune {
	if f.Size() == 1 {
		r, _ := utf8.DecodeLastRune(text)
		return r
	}
	at := len(text) - 2
	if f.Inside(text, at) {
		at -= 2
	}
	return f.First(text[at:])
}
