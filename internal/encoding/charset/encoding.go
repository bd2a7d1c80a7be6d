// Package charset names the ways of storing text, and converts to and from them.
package charset

import (
	"fmt"
	"strings"

	"github.com/u16find/u16find/internal/text"
)

// Encoding names a way of storing text. Lookup returns further values, for code pages.
type Encoding uint8

// The encodings that need no table.
const (
	Auto    Encoding = iota // detect it; never the encoding of a run
	UTF8                    // 8-bit text, which need not be valid UTF-8
	UTF16LE                 // UTF-16, low byte first
	UTF16BE                 // UTF-16, high byte first
	UTF32LE                 // UTF-32, low byte first
	UTF32BE                 // UTF-32, high byte first
	Binary                  // not text, though it may hold strings in any form
	Raw                     // bytes taken as they are, BOMs included

	// The labels "utf-16" and "utf-32": the order of the BOM, else low byte first.
	UTF16Either
	UTF32Either
	firstCodePage
)

// unicodeLabels holds each encoding's labels, the preferred one first.
var unicodeLabels = [firstCodePage]string{
	Auto:        "auto",
	UTF8:        "utf-8 utf8 unicode-1-1-utf-8 unicode11utf8 unicode20utf8 x-unicode20utf8",
	UTF16LE:     "utf-16le utf16le utf-16-le ucs-2le csunicode iso-10646-ucs-2 ucs-2 unicode unicodefeff",
	UTF16BE:     "utf-16be utf16be utf-16-be ucs-2be unicodefffe",
	UTF32LE:     "utf-32le utf32le utf-32-le ucs-4le",
	UTF32BE:     "utf-32be utf32be utf-32-be ucs-4be",
	Binary:      "binary",
	Raw:         "none",
	UTF16Either: "utf-16 utf16",
	UTF32Either: "utf-32 utf32",
}

// unicodeNumbers holds Windows' numbers for the forms of Unicode.
var unicodeNumbers = [firstCodePage]string{UTF8: "65001", UTF16LE: "1200", UTF16BE: "1201", UTF32LE: "12000", UTF32BE: "12001"}

// Lookup returns the encoding with the given label: a UTF form, a label of the
// WHATWG Encoding Standard, a DOS or EBCDIC code page, a Windows code page number
// with or without "cp", "auto", "binary" or "none". Case is ignored.
func Lookup(label string) (Encoding, error) {
	want := strings.ToLower(strings.TrimSpace(label))
	number := strings.TrimPrefix(want, "cp")
	for e := range firstCodePage + Encoding(len(codePages)) {
		if hasWord(e.labels(), want) || hasWord(e.numbers(), number) {
			return e, nil
		}
	}
	return Auto, fmt.Errorf("unknown encoding %q; try utf-8, utf-16le, utf-16be, utf-32le, "+
		"or a WHATWG label such as windows-1251 or shift_jis", label)
}

func hasWord(list, want string) bool {
	for word := range strings.FieldsSeq(list) {
		if word == want {
			return true
		}
	}
	return false
}

// Names returns for each encoding what Lookup takes for it, the preferred label first.
func Names() [][]string {
	var names [][]string
	for e := range firstCodePage + Encoding(len(codePages)) {
		names = append(names, strings.Fields(e.labels()+" "+e.numbers()))
	}
	return names
}

func (e Encoding) labels() string {
	if e.IsCodePage() {
		return e.page().labels
	}
	return unicodeLabels[e]
}

func (e Encoding) numbers() string {
	if e.IsCodePage() {
		return e.page().numbers
	}
	return unicodeNumbers[e]
}

// String returns the encoding's preferred label.
func (e Encoding) String() string {
	name, _, _ := strings.Cut(e.labels(), " ")
	return name
}

// UnitSize returns the number of bytes in a code unit: 1, 2 or 4.
func (e Encoding) UnitSize() int { return e.Form().Size() }

// BigEndian reports whether a unit's high byte is stored first.
func (e Encoding) BigEndian() bool { return e == UTF16BE || e == UTF32BE }

// SelfSynchronizing reports whether a character's code means that character wherever
// it stands. In East Asian code pages it may be a part of two others, and in
// windows-1258 a vowel may have its tone in the next byte.
func (e Encoding) SelfSynchronizing() bool { return !e.MultiByte() && e != windows1258 }

// MultiByte reports whether e is a code page in which some bytes mean nothing alone.
func (e Encoding) MultiByte() bool { return e.page().multi != nil }

// BOM returns the stored form of U+FEFF, or "" where it has no special meaning.
func (e Encoding) BOM() string {
	switch e {
	case UTF8:
		return "\xEF\xBB\xBF"
	case UTF16LE:
		return "\xFF\xFE"
	case UTF16BE:
		return "\xFE\xFF"
	case UTF32LE:
		return "\xFF\xFE\x00\x00"
	case UTF32BE:
		return "\x00\x00\xFE\xFF"
	}
	return ""
}

// HasBOM reports whether data starts with the encoding's BOM.
func (e Encoding) HasBOM(data []byte) bool {
	bom := e.BOM()
	return bom != "" && len(data) >= len(bom) && string(data[:len(bom)]) == bom
}

// ByBOM returns the encoding whose BOM starts data, or Auto.
func ByBOM(data []byte) Encoding {
	if len(data) > 0 && (data[0] == 0 || data[0] >= 0xEF) {
		// UTF-32LE comes first because its BOM starts with that of UTF-16LE.
		for _, e := range [...]Encoding{UTF32LE, UTF16LE, UTF8, UTF16BE, UTF32BE} {
			if e.HasBOM(data) {
				return e
			}
		}
	}
	return Auto
}

// Form returns the size and order of the encoding's code units.
func (e Encoding) Form() text.Form {
	switch e {
	case UTF16LE, UTF16Either:
		return text.UTF16LE
	case UTF16BE:
		return text.UTF16BE
	case UTF32LE, UTF32Either:
		return text.UTF32LE
	case UTF32BE:
		return text.UTF32BE
	}
	return text.UTF8
}

// Framing returns the line framing of newline-terminated text.
func (e Encoding) Framing() text.Framing {
	if e.page().traits&ebcdic != 0 {
		return text.Framing{Form: text.UTF8, Terminator: ebcdicLF, Second: ebcdicNL}
	}
	return text.Framing{Form: e.Form(), Terminator: '\n'}
}
