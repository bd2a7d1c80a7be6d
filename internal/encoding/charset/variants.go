package charset

import "strings"

// A Variant is a character that a page stores with the code of another.
type Variant struct {
	Typed   rune // no code decodes to it
	Decoded rune
}

// jisVariants holds the signs that the JIS standards, and with them iconv, Java and
// macOS, map to other characters than Microsoft and the WHATWG do.
var jisVariants = []Variant{
	{'\u00A2', '\uFFE0'}, // cent
	{'\u00A3', '\uFFE1'}, // pound
	{'\u00AC', '\uFFE2'}, // not
	{'\u2014', '\u2015'}, // dash
	{'\u2016', '\u2225'}, // double vertical line
	{'\u2212', '\uFF0D'}, // minus
	{'\u301C', '\uFF5E'}, // wave dash
}

// Variants returns the pairs of characters that are the same in e. The caller must
// not change them.
func (e Encoding) Variants() []Variant {
	if e.page().traits&jis == 0 {
		return nil
	}
	return jisVariants
}

// decoded returns the character that e decodes r's code to.
func (e Encoding) decoded(r rune) rune {
	for _, v := range e.Variants() {
		if v.Typed == r {
			return v.Decoded
		}
	}
	return r
}

// Normalizes reports whether Normalize changes some text.
func (e Encoding) Normalizes() bool { return e == windows1258 || e.Variants() != nil }

// Normalize returns s as it reads once it is stored in e: with each Variant as it is
// decoded and, in windows-1258, with tones composed. That is what to seek in text
// that AppendUTF8 has converted.
func (e Encoding) Normalize(s string) string {
	if e == windows1258 {
		return composeVowels(s)
	}
	if e.Variants() == nil || !mayHoldVariant(s) {
		return s
	}
	for _, v := range e.Variants() {
		s = strings.ReplaceAll(s, string(v.Typed), string(v.Decoded))
	}
	return s
}

// mayHoldVariant reports whether s has the first byte of some typed variant.
func mayHoldVariant(s string) bool {
	return strings.IndexByte(s, 0xC2) >= 0 || strings.IndexByte(s, 0xE2) >= 0 || strings.IndexByte(s, 0xE3) >= 0
}
