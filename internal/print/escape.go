package print

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// Escape returns name with each control character spelled out, as \n or \x1b,
// so that it can neither drive a terminal nor pass for another line.
func Escape(name string) string { return escapeBut("", name) }

// visible returns part of a line of the page as it may be shown.
func (f *formatter) visible(text []byte) []byte {
	if !f.opts.EscapeBinary || f.page != nil && f.page.Encoding != charset.Binary {
		return text
	}
	return []byte(escapeBut("\t\n", string(text)))
}

// escapeBut is Escape for all control characters but those in kept.
func escapeBut(kept, name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsControl(r) || r == utf8.RuneError }) {
		return name
	}
	var escaped strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		switch i := strings.IndexRune("\t\n\r", r); {
		case strings.ContainsRune(kept, r):
			escaped.WriteRune(r)
		case i >= 0:
			escaped.WriteString(`\` + "tnr"[i:i+1])
		case unicode.IsControl(r) || size == 1 && unicode.IsControl(rune(name[0])):
			for _, b := range []byte(name[:size]) {
				fmt.Fprintf(&escaped, `\x%02x`, b)
			}
		default:
			escaped.WriteString(name[:size])
		}
		name = name[size:]
	}
	return escaped.String()
}
