package charset

import (
	"bytes"
	"cmp"
	"slices"

	"golang.org/x/text/encoding/traditionalchinese"
)

//go:generate go run ../../dev/gen/charset

// A spare is a code that decodes to a character for which the encoder writes another.
type spare struct {
	char rune
	code string
}

const (
	escape    = 0x1B
	escapeLen = 3
)

// Codes returns every way in which e stores the character r, the usual one first,
// without escape sequences. It does not list invalid codes for U+FFFD.
func (e Encoding) Codes(r rune) []string {
	switch {
	case !e.IsCodePage():
		if code, ok := e.Encode(string(r)); ok {
			return []string{string(code)}
		}
		return nil
	case !e.MultiByte():
		return e.singleByteCodes(r)
	}
	var codes []string
	r = e.decoded(r)
	if code, ok := e.encodeMultiByte(string(r)); ok {
		if e.Modal() && len(code) > escapeLen && code[0] == escape {
			code, _, _ = bytes.Cut(code[escapeLen:], []byte{escape})
		}
		codes = append(codes, string(code))
	}
	spares := e.page().spares
	i, _ := slices.BinarySearchFunc(spares, r, func(s spare, r rune) int { return cmp.Compare(s.char, r) })
	for ; i < len(spares) && spares[i].char == r; i++ {
		codes = append(codes, spares[i].code)
	}
	if usual := slices.IndexFunc(codes, isCoreBig5); usual > 0 && e.isBig5() {
		codes[0], codes[usual] = codes[usual], codes[0]
	}
	return codes
}

func (e Encoding) isBig5() bool { return e.page().multi == &traditionalchinese.Big5 }

// isCoreBig5 reports whether every reader of Big5 knows a code. For some everyday
// characters the library's encoder prefers a second code, from Hong Kong's supplement.
func isCoreBig5(code string) bool {
	return len(code) == 1 || "\xA1" <= code && code < "\xC6\xA1" || "\xC9" <= code && code < "\xFA"
}

func (e Encoding) encodeBig5(s string) ([]byte, bool) {
	stored := make([]byte, 0, len(s))
	for _, r := range s {
		codes := e.Codes(r)
		if len(codes) == 0 {
			return nil, false
		}
		stored = append(stored, codes[0]...)
	}
	return stored, true
}

func (e Encoding) singleByteCodes(r rune) []string {
	var codes []string
	t := e.runeTable()
	if b, ok := t.find(r); ok {
		codes = append(codes, string([]byte{b}))
	}
	if e == windows1258 {
		if vowel, mark, ok := splitTone(r); ok {
			b, _ := t.find(vowel)
			codes = append(codes, string([]byte{b, mark}))
		}
	}
	if r == '\n' && !e.ExtendsASCII() {
		codes = append(codes, string(rune(ebcdicNL)))
	}
	return codes
}
