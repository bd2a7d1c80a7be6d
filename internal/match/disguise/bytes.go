package disguise

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
)

// \xHH, quoted-printable and RTF escape bytes rather than characters. What says which encoding
// those are in may be far away or missing, so a needle is spelled in every likely one.

// escapedPages returns the code pages of mail, the web and RTF.
var escapedPages = sync.OnceValue(func() (pages []charset.Encoding) {
	const labels = "1252 1250 1251 1253 1254 1255 1256 1257 874 iso-8859-2 iso-8859-7 iso-8859-15 koi8-r koi8-u shift_jis euc-jp gbk big5 euc-kr"
	for label := range strings.FieldsSeq(labels) {
		page, _ := charset.Lookup(label)
		pages = append(pages, page)
	}
	return pages
})

// storings returns the letters as UTF-8 and as each page stores them that can.
func (l letters) storings() []letters {
	all := []letters{l}
	for _, page := range escapedPages() {
		stored := make(letters, len(l))
		for i, cases := range l {
			if page.MultiByte() && !codepage.IsASCII(cases[0]) {
				cases = cases[:1] // a long list's locator cannot fold two-byte codes
			}
			for _, letter := range cases {
				if code, ok := page.Encode(letter); ok {
					stored[i] = append(stored[i], string(code))
				}
			}
		}
		known := func(other letters) bool { return slices.EqualFunc(stored, other, slices.Equal) }
		if !slices.ContainsFunc(stored, func(codes []string) bool { return codes == nil }) && !slices.ContainsFunc(all, known) {
			all = append(all, stored)
		}
	}
	return all
}

func isAlphanumeric(b byte) bool { return '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z' }

// A byteEscaping is the ways in which one kind of text writes a byte.
type byteEscaping struct {
	prefix string                // the pattern for what stands before two hexadecimal digits
	ascii  func(b byte) []string // the other ways to write a byte of ASCII
}

var (
	// That of web servers' logs, and of strings in C, Python and JavaScript.
	backslashX = byteEscaping{`\\x`, func(b byte) []string { return append(inJSON(rune(b))[1:], literal(string(rune(b)), false)) }}

	quotedPrintable = byteEscaping{"=", func(b byte) []string {
		if b == '=' {
			return nil
		}
		return []string{literal(string(rune(b)), false)}
	}}
	// In a header, which is encoded only if it is not ASCII.
	encodedWord = byteEscaping{"=", func(b byte) []string {
		if b == ' ' {
			return []string{"[ _]"}
		}
		return quotedPrintable.ascii(b)
	}}

	rtf = byteEscaping{`\\'`, func(b byte) []string {
		if strings.IndexByte(rtfSpecials, b) >= 0 {
			return []string{`\\\` + string(rune(b))}
		}
		return []string{literal(string(rune(b)), false)}
	}}
)

const rtfSpecials = `\{}`

func (e byteEscaping) hex(b byte) string { return fmt.Sprintf("%s(?i:%02x)", e.prefix, b) }

// bytes returns the pattern for each byte of a character's code. ASCII's letters and digits
// are left alone, unless they are the second half of a code.
func (e byteEscaping) bytes(code string) []string {
	patterns := make([]string, len(code))
	for i, b := range []byte(code) {
		var ways []string
		if b < utf8.RuneSelf {
			ways = e.ascii(b)
		}
		if i > 0 || !isAlphanumeric(b) {
			ways = append(ways, e.hex(b))
		}
		patterns[i] = anyOf(ways)
	}
	return patterns
}

func (e byteEscaping) spell(stored letters) letters {
	return stored.each(func(code string) []string { return []string{strings.Join(e.bytes(code), "")} })
}

// wrapped is spell with soft breaks.
func (e byteEscaping) wrapped(stored letters) string {
	parts := make([]part, len(stored))
	for i, codes := range stored {
		ways, width := make([][]string, len(codes)), 1
		for j, code := range codes {
			if ways[j] = e.bytes(code); !isAlphanumeric(code[0]) {
				width = len("=00")
			}
		}
		parts[i] = newPart(ways, width, softBreak)
	}
	return wrapped(parts, softBreak)
}

// escapedBytes returns the patterns for a needle and its letters under each byteEscaping.
func escapedBytes(needle string, l letters) (patterns []string) {
	mail := encodedWord
	if codepage.IsASCII(needle) {
		mail = quotedPrintable
	}
	inRTF := !codepage.IsASCII(needle) || strings.ContainsAny(needle, rtfSpecials)
	for _, stored := range l.storings() {
		patterns = append(patterns, backslashX.spell(stored).join(""), mail.wrapped(stored))
		if inRTF {
			patterns = append(patterns, rtf.spell(stored).join(""))
		}
	}
	if !codepage.IsASCII(needle) {
		patterns = append(patterns, l.each(inRTFUnicode).join(""))
	}
	return append(patterns, l.each(func(letter string) []string {
		var all strings.Builder
		for _, b := range []byte(letter) {
			all.WriteString(backslashX.hex(b))
		}
		return []string{all.String()}
	}).join(""))
}

// firstDoubleByte is where the characters start that RTF's stand-ins may take two bytes for.
const firstDoubleByte = 0x3000

// inRTFUnicode returns the ways to write a letter in RTF that has \uN for what windows-1252 lacks,
// or for all beyond ASCII. N is a unit of UTF-16, which may be signed. A stand-in for old readers
// may follow it.
func inRTFUnicode(letter string) (ways []string) {
	if code, ok := charset.Windows1252.Encode(letter); ok {
		ways = rtf.bytes(string(code))
	}
	if codepage.IsASCII(letter) {
		return ways
	}
	var units strings.Builder
	for _, unit := range utf16.Encode([]rune(letter)) {
		number, standIn := strconv.Itoa(int(unit)), `\\'[0-9A-Fa-f]{2}`
		if int16(unit) < 0 {
			number = anyOf([]string{number, strconv.Itoa(int(int16(unit)))})
		}
		if unit >= firstDoubleByte {
			standIn = "(?:" + standIn + "){1,2}"
		}
		units.WriteString(`\\u` + number + `(?![0-9]) ?+(?:\?|` + standIn + `)?+`)
	}
	return append(ways, units.String())
}

func fromBackslashX(v *view, s []byte, at int32) int {
	if b := hexAfter(s, `\x`, 2); b >= 0 {
		v.addCode(byte(b), at)
		return len(`\x00`)
	}
	return fromShortEscape(v, s, at)
}

// fromQuotedPrintable makes a space of every underscore, since a bare one may be either.
func fromQuotedPrintable(v *view, s []byte, at int32) int {
	b, length := hexAfter(s, "=", 2), len("=00")
	if s[0] == '_' {
		b, length = '_', 1
	}
	switch {
	case b == '_':
		v.add(' ', at)
	case b >= 0:
		v.addCode(byte(b), at)
	default:
		for i := 1; i < len(s) && s[i] <= ' '; i++ {
			if s[i] == '\n' {
				return i + 1
			}
		}
		return 0
	}
	return length
}

func fromRTF(v *view, s []byte, at int32) int {
	if b := hexAfter(s, `\'`, 2); b >= 0 {
		v.addCode(byte(b), at)
		return len(`\'00`)
	}
	if len(s) > 1 && strings.IndexByte(rtfSpecials, s[1]) >= 0 {
		v.add(s[1], at)
		return 2
	}
	return 0
}

func fromRTFUnicode(v *view, s []byte, at int32) int {
	if b := hexAfter(s, `\'`, 2); b >= 0 {
		v.addRune(charset.Windows1252.DecodeByte(byte(b)), at)
		return len(`\'00`)
	}
	unit, length := rtfUnit(s)
	if length == 0 {
		return fromRTF(v, s, at)
	}
	if low, more := rtfUnit(s[length:]); utf16.DecodeRune(unit, low) != utf8.RuneError {
		unit, length = utf16.DecodeRune(unit, low), length+more
	}
	v.addRune(unit, at)
	return length
}

// rtfUnit returns the unit of the \uN that starts s, and its length with the stand-in, or 0.
func rtfUnit(s []byte) (unit rune, length int) {
	const longest = len(`\u-32768`)
	if len(s) < 2 || string(s[:2]) != `\u` {
		return 0, 0
	}
	for length = 2; length < min(len(s), longest) && ('0' <= s[length] && s[length] <= '9' || length == 2 && s[length] == '-'); {
		length++
	}
	n, err := strconv.Atoi(string(s[2:length]))
	if err != nil {
		return 0, 0
	}
	if unit = rune(uint16(n)); length < len(s) && s[length] == ' ' {
		length++
	}
	if length < len(s) && s[length] == '?' {
		return unit, length + 1
	}
	for bytes := 0; (bytes == 0 || bytes == 1 && unit >= firstDoubleByte) && hexAfter(s[length:], `\'`, 2) >= 0; bytes++ {
		length += len(`\'00`)
	}
	return unit, length
}
