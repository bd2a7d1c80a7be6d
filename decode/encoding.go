package decode

import (
	"golang.org/x/text/transform"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// Encoding names a way of storing text. Lookup returns further values, for code pages.
type Encoding uint8

// The encodings that have names here.
const (
	Auto        = Encoding(charset.Auto)        // detect it; never the encoding of any text
	UTF8        = Encoding(charset.UTF8)        // 8-bit text, which need not be valid UTF-8
	UTF16LE     = Encoding(charset.UTF16LE)     // UTF-16, low byte first
	UTF16BE     = Encoding(charset.UTF16BE)     // UTF-16, high byte first
	UTF32LE     = Encoding(charset.UTF32LE)     // UTF-32, low byte first
	UTF32BE     = Encoding(charset.UTF32BE)     // UTF-32, high byte first
	Binary      = Encoding(charset.Binary)      // not text, though it may hold strings in any form
	Raw         = Encoding(charset.Raw)         // bytes taken as they are, BOMs included
	Windows1252 = Encoding(charset.Windows1252) // the code page of Western European Windows
)

// Lookup returns the encoding with the given label: a UTF form, a label of the
// WHATWG Encoding Standard, a DOS or EBCDIC code page, a Windows code page number,
// "auto", "binary" or "none". Case is ignored.
func Lookup(label string) (Encoding, error) {
	e, err := charset.Lookup(label)
	return Encoding(e), err
}

// String returns the encoding's preferred label.
func (e Encoding) String() string { return charset.Encoding(e).String() }

// UnitSize returns the number of bytes in a code unit: 1, 2 or 4.
func (e Encoding) UnitSize() int { return charset.Encoding(e).UnitSize() }

// BigEndian reports whether a unit's high byte is stored first.
func (e Encoding) BigEndian() bool { return charset.Encoding(e).BigEndian() }

// SelfSynchronizing reports whether a character boundary can be told from the
// bytes around it. In East Asian code pages it takes reading from the line's start.
func (e Encoding) SelfSynchronizing() bool { return charset.Encoding(e).SelfSynchronizing() }

// AppendUTF8 appends text to dst as UTF-8, with U+FFFD for whatever does not
// decode. UTF8, Binary and Raw text is appended as it is stored.
func (e Encoding) AppendUTF8(dst, text []byte) []byte {
	return charset.Encoding(e).AppendUTF8(dst, text)
}

// NewDecoder returns a transformer from the encoding to UTF-8, for text that
// is converted a piece at a time.
func (e Encoding) NewDecoder() transform.Transformer { return charset.Encoding(e).NewDecoder() }

// Encode returns the UTF-8 string s as the encoding stores it, with no BOM. It
// reports false if the encoding cannot express s.
func (e Encoding) Encode(s string) ([]byte, bool) { return charset.Encoding(e).Encode(s) }

// UTF16Len returns the number of UTF-16 code units that text would take. Each
// byte that is not valid UTF-8, or is Binary or Raw, counts as one.
func (e Encoding) UTF16Len(text []byte) int { return charset.Encoding(e).UTF16Len(text) }
