package legible

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

// StartsWithPadding reports whether a UTF-16 string is ASCII after a first unit that
// is one byte twice, as flags and padding are, and that the search is not about.
func (a *Alphabet) StartsWithPadding(form text.Form, data []byte) bool {
	if len(data) < 2 || data[0] != data[1] || a.named.has(unitAt(form, data, 0)) {
		return false
	}
	for at := 2; at < len(data); at += 2 {
		if unitAt(form, data, at) >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
