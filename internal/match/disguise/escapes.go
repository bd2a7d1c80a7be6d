package disguise

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// regSeparator is what a .reg file puts between two bytes: a comma, and at the
// end of a line a backslash and an indent.
const regSeparator = `,(?: |\\[^\S\n]*\n[ \t]*)?`

// inHex returns the pattern for stored letters in hexadecimal.
func inHex(stored letters, separator string) string {
	return "(?i:" + stored.each(func(letter string) []string {
		digits := make([]string, len(letter))
		for i, b := range []byte(letter) {
			digits[i] = fmt.Sprintf("%02x", b)
		}
		return []string{strings.Join(digits, separator)}
	}).join(separator) + ")"
}

// An escaping is the ways in which one kind of text writes a character that it
// does not leave alone.
type escaping func(r rune) []string

var escapings = [...]escaping{inJSON, inURL, inHTML}

// escaped returns the patterns for letters under each escaping. Encoders differ
// in which characters they escape, but they either leave ASCII's letters and
// digits alone or escape everything.
func escaped(l letters) (patterns []string) {
	for _, escape := range escapings {
		usual := l.each(func(letter string) []string {
			r, _ := utf8.DecodeRuneInString(letter)
			if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
				return []string{letter}
			}
			return append(escape(r), literal(letter, false))
		})
		all := l.each(func(letter string) []string {
			r, _ := utf8.DecodeRuneInString(letter)
			return escape(r)
		})
		patterns = append(patterns, usual.join(""), all.join(""))
	}
	return patterns
}

// The characters that have escapes of their own.
const jsonChars, jsonLetters, htmlChars = "\"\\/\t\r\n", `"\/trn`, `&<>"'`

var htmlNames = [...]string{"amp", "lt", "gt", "quot", "apos"}

func inJSON(r rune) []string {
	var units strings.Builder
	for _, unit := range utf16.AppendRune(nil, r) {
		fmt.Fprintf(&units, `\\u(?i:%04x)`, unit)
	}
	if i := strings.IndexRune(jsonChars, r); i >= 0 {
		return []string{units.String(), `\\` + literal(jsonLetters[i:i+1], false)}
	}
	return []string{units.String()}
}

func inURL(r rune) []string {
	var bytes strings.Builder
	for _, b := range []byte(string(r)) {
		fmt.Fprintf(&bytes, "%%%02x", b)
	}
	if r == ' ' {
		return []string{"%20", `\+`}
	}
	return []string{"(?i:" + bytes.String() + ")"}
}

func inHTML(r rune) []string {
	ways := []string{fmt.Sprintf("&#0{0,4}%d;", r), fmt.Sprintf("&#(?i:x0{0,4}%x);", r)}
	if i := strings.IndexRune(htmlChars, r); i >= 0 {
		ways = append(ways, "&"+htmlNames[i]+";")
	}
	return ways
}
