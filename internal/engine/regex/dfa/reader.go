package dfa

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

// loneSurrogate stands for any half of a pair that is on its own in 16-bit text.
const loneSurrogate = 0xD800

// A Reader divides text into characters as patterns see them. An invalid byte is
// as syntax.IsRaw describes, and a line's whole ending is the terminator.
type Reader struct {
	text.Framing
	unit        int // bytes in one
	bytes, crlf bool
	// The CRs between these offsets are known not to end a line. Looking past
	// each of a long run would take quadratic time.
	strayFrom, strayTo int
}

// NewReader returns a reader for the Terminator and Bytes of c.
func NewReader(c Config, form text.Form, crlf bool) Reader {
	return Reader{
		Framing: text.Framing{Form: form, Terminator: byte(c.Terminator)},
		unit:    form.Size(), bytes: c.Bytes && form == text.UTF8, crlf: crlf,
	}
}

// Reset must come before each new text.
func (r *Reader) Reset() { r.strayFrom, r.strayTo = 0, 0 }

// Char returns the character at data[i] and its size.
func (r *Reader) Char(data []byte, i int) (char rune, size int) {
	char, size = r.decode(data, i)
	if char == '\r' && r.crlf {
		if end := r.endingAt(data, i); end > i {
			return '\n', end - i
		}
	}
	return char, size
}

// decode is Char with every CR a character of its own.
func (r *Reader) decode(data []byte, i int) (char rune, size int) {
	if r.bytes && data[i] >= utf8.RuneSelf {
		return syntax.RawBase + rune(data[i]), 1
	}
	char, size = r.Decode(data[i:])
	switch {
	case char < 0:
		return syntax.RawBase - char, size
	case utf16.IsSurrogate(char):
		return loneSurrogate, size
	}
	return char, size
}

// endingAt returns the offset past the line ending that the CR at data[i] is
// part of, or i if it is part of none.
func (r *Reader) endingAt(data []byte, i int) int {
	if r.strayFrom <= i && i < r.strayTo {
		return i
	}
	end := i
	for end < len(data) && r.Unit(data[end:]) == '\r' {
		end += r.unit
	}
	if end < len(data) && r.Unit(data[end:]) == '\n' {
		return end + r.unit
	}
	r.strayFrom, r.strayTo = i, end
	return i
}

// Align returns i or, if that is inside a character, the offset of the next.
func (r *Reader) Align(data []byte, i int) int {
	// Most searches go on from just after a printable character of ASCII.
	if i == 0 || i >= len(data) || r.unit == 1 && data[i-1]-' ' < utf8.RuneSelf-' ' {
		return i
	}
	switch behind := r.Unit(data[i-r.unit:]); {
	case behind >= utf8.RuneSelf && !r.bytes:
		for r.Inside(data, i) {
			i += r.unit
		}
	case behind == '\r' && r.crlf:
		return max(i, r.endingAt(data, i-r.unit))
	}
	return i
}

// Previous returns the offset of the character that ends at data[i].
func (r *Reader) Previous(data []byte, i int) int {
	i -= r.unit
	switch last := r.Unit(data[i:]); {
	case last == '\n' && r.crlf:
		return r.beforeCRs(data, i)
	case last >= utf8.RuneSelf && !r.bytes:
		for r.Inside(data, i) {
			i -= r.unit
		}
	}
	return i
}

// beforeCRs returns where the CRs that end at data[i] start.
func (r *Reader) beforeCRs(data []byte, i int) int {
	for i > 0 && r.Unit(data[i-r.unit:]) == '\r' {
		i -= r.unit
	}
	return i
}

// Move returns the offset that lies n characters after i, or -n before it, as
// far as the text goes.
func (r *Reader) Move(data []byte, i, n int) int {
	for ; n > 0 && i < len(data); n-- {
		if r.unit == 1 && data[i]-' ' < utf8.RuneSelf-' ' {
			i++
			continue
		}
		_, size := r.Char(data, i)
		i += size
	}
	for ; n < 0 && i > 0; n++ {
		i = r.Previous(data, i)
	}
	return i
}
