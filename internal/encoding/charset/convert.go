package charset

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/u16find/u16find/internal/simd"
)

// AppendUTF8 appends text to dst as UTF-8, with U+FFFD for whatever does not
// decode. UTF8, Binary and Raw text is appended as it is stored.
func (e Encoding) AppendUTF8(dst, text []byte) []byte {
	switch {
	case e.IsCodePage():
		return e.appendCodePage(dst, text)
	case e.UnitSize() == 2:
		return simd.AppendUTF8(dst, text, e.BigEndian())
	case e.UnitSize() == 4:
		for f := e.Framing(); len(text) >= 4; text = text[4:] {
			dst = utf8.AppendRune(dst, rune(f.Unit(text)))
		}
		return dst
	}
	return append(dst, text...)
}

// sampleLen is how much of a long text is converted to learn how much it grows.
const sampleLen = 4 << 10

func (e Encoding) appendCodePage(dst, text []byte) []byte {
	decoder, room := e.NewDecoder(), 3*min(len(text), sampleLen)
	for start, done := len(dst), 0; done < len(text); {
		dst = slices.Grow(dst, room+len(window{}))
		// The one possible error is a lack of room, since decoders replace what is invalid.
		written, read, _ := decoder.Transform(dst[len(dst):cap(dst)], text[done:], true)
		dst, done = dst[:len(dst)+written], done+read
		growth := float64(len(dst)-start) / float64(max(done, 1))
		room = int(float64(len(text)-done) * min(growth*1.05, 3))
	}
	return dst
}

// NewDecoder returns a transformer from the encoding to UTF-8, for text that
// is converted a piece at a time.
func (e Encoding) NewDecoder() transform.Transformer {
	switch {
	case e.Modal():
		return (*e.page().multi).NewDecoder()
	case e.MultiByte():
		return e.pairTable()
	case e == windows1258:
		return tones()
	case e.IsCodePage():
		return e.byteTable()
	case e.UnitSize() == 2:
		return unicode.UTF16(unicode.Endianness(!e.BigEndian()), unicode.IgnoreBOM).NewDecoder()
	case e.UnitSize() == 4:
		return utf32.UTF32(utf32.Endianness(!e.BigEndian()), utf32.IgnoreBOM).NewDecoder()
	}
	return transform.Nop
}

// UTF16Len returns the number of UTF-16 code units that text would take. Each
// byte that is not valid UTF-8, or is Binary or Raw, counts as one.
func (e Encoding) UTF16Len(text []byte) int {
	switch {
	case e == UTF8:
		return simd.UTF16Len(text)
	case !e.SelfSynchronizing():
		return simd.UTF16Len(e.appendCodePage(nil, text))
	}
	n := len(text) / e.UnitSize()
	if e.UnitSize() == 4 {
		for f := e.Framing(); len(text) >= 4; text = text[4:] {
			if utf16.RuneLen(rune(f.Unit(text))) == 2 {
				n++
			}
		}
	}
	return n
}

// Verbatim reports whether AppendUTF8 leaves text as it is stored.
func (e Encoding) Verbatim() bool { return e == UTF8 || e == Binary || e == Raw }
