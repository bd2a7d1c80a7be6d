package charset

import (
	"bytes"
	"cmp"
	"slices"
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
	var codes []string
	if code, ok := e.Encode(string(r)); ok {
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
	if r == '\n' && e.page().traits&ebcdic != 0 {
		codes = append(codes, string(rune(ebcdicNL)))
	}
	return codes
}
