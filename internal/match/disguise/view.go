package disguise

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text"
)

// A view is some text with a disguise undone. It may hold bytes that were never
// hidden there, since each candidate is verified, but must lack none that were.
type view struct {
	text []byte
	at   []int32 // where the spelling of each byte starts in the stored text
	// hasCodes says that escapes stood for bytes beyond ASCII, which may be in any page.
	hasCodes bool
}

func (v *view) clear() { v.text, v.at, v.hasCodes = v.text[:0], v.at[:0], false }

func (v *view) add(b byte, at int32) { v.text, v.at = append(v.text, b), append(v.at, at) }

// addCode adds a byte that was escaped.
func (v *view) addCode(b byte, at int32) {
	v.add(b, at)
	v.hasCodes = v.hasCodes || b >= utf8.RuneSelf
}

func (v *view) addString(s string, at int32) {
	for i := range len(s) {
		v.add(s[i], at)
	}
}

// convert makes v the text of src, which is in a single-byte page.
func (v *view) convert(src *view, page charset.Encoding) {
	v.clear()
	for i, b := range src.text {
		if b < utf8.RuneSelf {
			v.add(b, src.at[i])
		} else {
			v.addRune(page.DecodeByte(b), src.at[i])
		}
	}
}

func (v *view) addRune(r rune, at int32) {
	for v.text = utf8.AppendRune(v.text, r); len(v.at) < len(v.text); {
		v.at = append(v.at, at)
	}
}

func (v *view) holdsAny(marks string) bool {
	return slices.ContainsFunc([]byte(marks), func(mark byte) bool { return bytes.IndexByte(v.text, mark) >= 0 })
}

// read makes v stored text, in 8-bit units.
func (v *view) read(data []byte, form text.Form) {
	v.clear()
	if form == text.UTF8 {
		v.text, v.at = append(v.text, data...), slices.Grow(v.at, len(data))[:len(data)]
		for i := range v.at {
			v.at[i] = int32(i)
		}
		return
	}
	for i := 0; i < len(data); {
		r, size := form.Decode(data[i:])
		v.addRune(r, int32(i))
		i += size
	}
}

// What a table of digits has for other bytes.
const (
	notDigit  = 0xFF
	separator = 0xFE // it may stand between digits
)

// The tables are built on first use, which spares every other start.
var (
	hexValues    = sync.OnceValue(func() *[256]byte { return digitValues("0123456789abcdef", "0123456789ABCDEF", ",\\ \t\r\n\f\v") })
	base64Values = sync.OnceValue(func() *[256]byte { return digitValues(alphabet, alphabet[:62]+"-_", " \t\r\n\f\v") })
)

func digitValues(digits, others, separators string) *[256]byte {
	values := new([256]byte)
	for b := range values {
		values[b] = notDigit
	}
	for i := range len(digits) {
		values[digits[i]], values[others[i]] = byte(i), byte(i)
	}
	for i := range len(separators) {
		values[separators[i]] = separator
	}
	return values
}

// gather makes v the values of the digits in those runs of src that have enough. A
// separator ends a run that is shorter than joining, unless the run may have started before src.
func (v *view) gather(src *view, values *[256]byte, enough, joining int) {
	digits, at := slices.Grow(v.text[:0], len(src.text))[:len(src.text)], slices.Grow(v.at[:0], len(src.text))[:len(src.text)]
	n, run, first := 0, 0, true
	for i, b := range src.text {
		switch value := values[b]; {
		case value < separator:
			digits[n], at[n] = value, src.at[i]
			n++
		case value == separator && (first || n-run >= joining):
		case n-run < enough:
			n, first = run, false
		default:
			run, first = n, false
		}
	}
	v.text, v.at = digits[:n], at[:n]
}

// fromHex makes v the bytes of hexadecimal digits, after the first skipped.
func (v *view) fromHex(digits *view, skipped int) {
	v.clear()
	for i := skipped; i+1 < len(digits.text); i += 2 {
		v.add(digits.text[i]<<4|digits.text[i+1], digits.at[i])
	}
}

// fromBase64 makes v the bytes of base64 digits, the first of which is phase digits into a group.
func (v *view) fromBase64(digits *view, phase int) {
	v.clear()
	for i := 0; i+1 < len(digits.text); i++ {
		if place := (phase + i) & 3; place < 3 { // no byte starts in a group's last digit
			v.add(digits.text[i]<<(2+2*place)|digits.text[i+1]>>(4-2*place), digits.at[i])
		}
	}
}

// An unescaper undoes an escaping.
type unescaper struct {
	marks string // an escape starts with one of these
	// undo adds to v what the escape at the start of s stands for, and returns its
	// length, or 0 if there is none.
	undo func(v *view, s []byte, at int32) int
}

var unescapers = [...]unescaper{
	{`\`, fromJSON}, {"%+", fromURL}, {"&", fromHTML},
	{`\`, fromBackslashX}, {"=_", fromQuotedPrintable}, {`\`, fromRTF}, {`\`, fromRTFUnicode},
}

// applyTo returns s without its escapes.
func (u unescaper) applyTo(s string) string {
	if !strings.ContainsAny(s, u.marks) {
		return s
	}
	var undone view
	undone.unescape(&view{text: []byte(s), at: make([]int32, len(s))}, u)
	return string(undone.text)
}

// unescape makes v the text of src without one kind of escapes, and reports whether it has any.
func (v *view) unescape(src *view, u unescaper) (found bool) {
	v.clear()
	for i := 0; ; {
		n := bytes.IndexAny(src.text[i:], u.marks)
		if n < 0 {
			v.text, v.at = append(v.text, src.text[i:]...), append(v.at, src.at[i:]...)
			return found
		}
		v.text, v.at = append(v.text, src.text[i:i+n]...), append(v.at, src.at[i:i+n]...)
		i += n
		if n = u.undo(v, src.text[i:], src.at[i]); n == 0 {
			v.add(src.text[i], src.at[i])
		}
		i, found = i+max(n, 1), found || n > 0
	}
}

// hexAfter returns the number in the n digits that follow a prefix of s, or -1.
func hexAfter(s []byte, prefix string, n int) (value rune) {
	if len(s) < len(prefix)+n || string(s[:len(prefix)]) != prefix {
		return -1
	}
	for _, b := range s[len(prefix):][:n] {
		if hexValues()[b] >= separator {
			return -1
		}
		value = value<<4 | rune(hexValues()[b])
	}
	return value
}

func fromJSON(v *view, s []byte, at int32) int {
	const length = len(`\u0000`)
	if unit := hexAfter(s, `\u`, 4); unit >= 0 {
		if r := utf16.DecodeRune(unit, hexAfter(s[length:], `\u`, 4)); r != utf8.RuneError {
			v.addRune(r, at)
			return 2 * length
		}
		v.addRune(unit, at)
		return length
	}
	return fromShortEscape(v, s, at)
}

func fromShortEscape(v *view, s []byte, at int32) int {
	if len(s) > 1 {
		if i := strings.IndexByte(jsonLetters, s[1]); i >= 0 {
			v.add(jsonChars[i], at)
			return 2
		}
	}
	return 0
}

// fromURL makes a space of every plus sign, since a bare one may be either.
func fromURL(v *view, s []byte, at int32) int {
	b, length := hexAfter(s, "%", 2), len("%00")
	switch {
	case s[0] == '+':
		b, length = ' ', 1
	case b == '+':
		b = ' '
	case b < 0:
		return 0
	}
	v.add(byte(b), at)
	return length
}

func fromHTML(v *view, s []byte, at int32) int {
	const longest = len("&#x000010FFFF;")
	end := bytes.IndexByte(s[:min(len(s), longest)], ';')
	if end < 0 {
		return 0
	}
	name := string(s[1:end])
	if i := slices.Index(htmlNames[:], name); i >= 0 {
		v.add(htmlChars[i], at)
		return end + 1
	}
	digits, numeric := strings.CutPrefix(strings.ToLower(name), "#")
	base := 10
	if rest, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = rest, 16
	}
	r, err := strconv.ParseUint(digits, base, 21)
	if !numeric || err != nil {
		return 0
	}
	v.addRune(rune(r), at)
	return end + 1
}
