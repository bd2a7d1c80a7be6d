package decode

import (
	"cmp"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/simd"
)

// detectSpan is how much text Detect weighs.
const detectSpan = 64 << 10

// Detect returns the encoding in which data starts: a UTF form, a code page, or
// Binary. Data may be a whole input or its head, cut anywhere; 64 KiB of text is
// as much as it uses. ASCII and empty data are UTF8.
//
// An input may go on in another encoding. [NewReader] follows such changes.
func Detect(data []byte) Encoding {
	splitter := detect.Splitter{Mends: true}
	var runs []detect.Run
	var st detect.State
	for st.Offset() < int64(len(data)) && (len(runs) == 0 || st.Offset() < runs[0].Offset+detectSpan) {
		runs, st = splitter.Split(runs, data[st.Offset():], st, detectSpan, detect.EOF)
	}
	if len(runs) == 0 {
		return Encoding(max(st.Encoding(), charset.UTF8))
	}
	first := runs[0]
	if first.Encoding != charset.UTF8 {
		return Encoding(first.Encoding)
	}
	end := first.Offset
	for i := 0; i < len(runs) && runs[i].Encoding == charset.UTF8; i++ {
		end = runs[i].Offset + int64(runs[i].Len)
	}
	text := data[first.Offset:min(end, first.Offset+detectSpan)]
	// The end may cut a character of UTF-8, which says nothing if it is the only one.
	if rest := text[simd.ValidPrefix(text):]; len(rest) == 0 || !utf8.FullRune(rest) && codepage.ASCIIPrefix(text) < len(text)-len(rest) {
		return Encoding(cmp.Or(codepage.NewContext(nil).Shifted(text), charset.UTF8))
	}
	return Encoding(cmp.Or(codepage.NewContext(nil).Declared(text).After(text).Best(), charset.UTF8))
}
