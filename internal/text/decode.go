package text

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

// Decode returns the first character of UTF-8 or UTF-16 data, which must hold a
// unit, and its size in bytes. Unlike [Form.First] it loses nothing: a lone
// surrogate stands for itself, and an invalid byte for its negation.
func (f Form) Decode(data []byte) (r rune, size int) {
	if f == UTF8 {
		r, size = utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			return -rune(data[0]), 1
		}
		return r, size
	}
	r = rune(f.Unit(data))
	if utf16.IsSurrogate(r) && len(data) >= 4 {
		if pair := utf16.DecodeRune(r, rune(f.Unit(data[2:]))); pair != utf8.RuneError {
			return pair, 4
		}
	}
	return r, 2
}

// AppendRune appends the valid rune r to UTF-8 or UTF-16 data.
func (f Form) AppendRune(data []byte, r rune) []byte {
	if f == UTF8 {
		return utf8.AppendRune(data, r)
	}
	var pair [2]uint16
	for _, unit := range utf16.AppendRune(pair[:0], r) {
		_, stored := f.stored(nil, unit)
		data = binary.LittleEndian.AppendUint16(data, stored)
	}
	return data
}
