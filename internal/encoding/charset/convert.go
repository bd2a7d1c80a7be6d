package charset

import (
	"encoding/binary"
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

func (e Encoding) appendCodePage(dst, text []byte) []byte {
	switch {
	case e.Modal():
		dst, _, _ = transform.Append(e.NewDecoder(), dst, text) // decoders replace what is invalid
		return dst
	case e.SelfSynchronizing():
		return e.byteTable().appendUTF8(dst, text)
	}
	return e.pairTable().appendUTF8(dst, text)
}

// NewDecoder returns a transformer from the encoding to UTF-8, for text that
// is converted a piece at a time.
func (e Encoding) NewDecoder() transform.Transformer {
	switch {
	case !e.SelfSynchronizing():
		return (*e.page().multi).NewDecoder()
	case e.IsCodePage():
		return e.byteTable()
	case e.UnitSize() == 2:
		return unicode.UTF16(unicode.Endianness(!e.BigEndian()), unicode.IgnoreBOM).NewDecoder()
	case e.UnitSize() == 4:
		return utf32.UTF32(utf32.Endianness(!e.BigEndian()), utf32.IgnoreBOM).NewDecoder()
	}
	return transform.Nop
}

// Encode returns the UTF-8 string s as the encoding stores it, with no BOM. It
// reports false if the encoding cannot express s.
func (e Encoding) Encode(s string) ([]byte, bool) {
	switch {
	case !e.IsCodePage() && e.UnitSize() == 1:
		return []byte(s), true
	case !utf8.ValidString(s):
		return nil, false
	case !e.SelfSynchronizing():
		stored, err := (*e.page().multi).NewEncoder().Bytes([]byte(s))
		return stored, err == nil
	case e.IsCodePage():
		return e.encodeBytes(s)
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if e.BigEndian() {
		order = binary.BigEndian
	}
	stored := make([]byte, 0, len(s)*e.UnitSize())
	for _, r := range s {
		if e.UnitSize() == 4 {
			stored = order.AppendUint32(stored, uint32(r))
			continue
		}
		var pair [2]uint16
		for _, unit := range utf16.AppendRune(pair[:0], r) {
			stored = order.AppendUint16(stored, unit)
		}
	}
	return stored, true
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
