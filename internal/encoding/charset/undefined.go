package charset

import (
	"bytes"
	"unicode/utf8"
)

// IndexUndefined returns an offset in the first line of text that has a code which the
// code page e does not define, or -1.
func (e Encoding) IndexUndefined(text []byte) int {
	var room [4 << 10]byte
	converted := e.AppendUTF8(room[:0], text)
	bad := bytes.Index(converted, []byte(string(utf8.RuneError)))
	if bad < 0 {
		return -1
	}
	at := 0
	for range bytes.Count(converted[:bad], []byte{'\n'}) {
		at = e.Framing().End(text, at)
	}
	return at
}
