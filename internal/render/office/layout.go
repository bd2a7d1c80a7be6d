package office

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxFormatCode is the longest format code that Excel accepts, in bytes of UTF-8.
const maxFormatCode = 3 * 255

// A section is the part of a format code that lays out some of the numbers, such as the negative ones.
type section struct {
	relation string // if set, the section is for numbers that compare so with bound
	bound    float64

	// The pieces before the decimal point, and those from it on.
	whole, fraction []piece
	decimals        int
	scale           int // the power of ten that percent signs and final commas multiply by
	grouped         bool
	plain           bool // it is General, or has an exponent or a vulgar fraction
}

// A piece is the place of a digit, or else literal text.
type piece struct {
	place byte // '0', '#' or '?'
	text  string
}

// parseSections reads a format code, as ECMA-376 part 1, 18.8.31 describes it.
func parseSections(code string) []section {
	if len(code) > maxFormatCode {
		return nil
	}
	var sections []section
	for more := true; more; {
		var s section
		code, more = s.parse(code)
		sections = append(sections, s)
	}
	return sections
}

// parse reads s from the start of code, and returns what follows its semicolon.
func (s *section) parse(code string) (rest string, more bool) {
	pieces, commas, hasPlace := &s.whole, 0, false
	for code != "" && !more {
		_, size := utf8.DecodeRuneInString(code)
		text := code[:size]
		switch code = code[size:]; text {
		case ";":
			text, more = "", true
		case "0", "#", "?":
			if pieces == &s.fraction {
				s.decimals++
			} else if commas > 0 {
				s.grouped, commas = true, 0
			}
			*pieces, hasPlace, text = append(*pieces, piece{place: text[0]}), true, ""
		case ",":
			if hasPlace {
				text, commas = "", commas+1
			}
		case ".":
			pieces = &s.fraction
		case "%":
			s.scale += 2
		case `"`:
			text, code, _ = strings.Cut(code, `"`)
		case `\`, "_", "*": // the next character is literal, a width or a fill
			_, size = utf8.DecodeRuneInString(code)
			isLiteral := text == `\`
			if text, code = code[:size], code[size:]; !isLiteral {
				text = ""
			}
		case "[":
			text, code, _ = strings.Cut(code, "]")
			text = s.parseBracket(text)
		case "G", "g", "E", "e", "/", "@":
			s.plain = true
		}
		if text != "" {
			*pieces = append(*pieces, piece{text: text})
		}
	}
	s.scale -= 3 * commas
	return code, more
}

// parseBracket reads a colour, a condition or a currency, and returns the text that it shows.
func (s *section) parseBracket(inside string) string {
	if currency, ok := strings.CutPrefix(inside, "$"); ok {
		sign, _, _ := strings.Cut(currency, "-")
		return sign
	}
	number := strings.TrimLeft(inside, "<=>")
	if bound, err := strconv.ParseFloat(number, 64); err == nil {
		s.relation, s.bound = inside[:len(inside)-len(number)], bound
	}
	return ""
}

// chooseSection returns the section for n, or nil, and whether n needs a minus sign before it.
func chooseSection(sections []section, n float64) (s *section, minus bool) {
	for i := range sections {
		relation, bound := sections[i].relation, sections[i].bound
		switch {
		case relation != "":
		case i == len(sections)-1 || i == 2:
			relation = "<=>"
		case i == 1:
			relation = "<"
		case len(sections) == 2:
			relation = ">="
		default:
			relation = ">"
		}
		if n < bound && strings.Contains(relation, "<") || n == bound && strings.Contains(relation, "=") || n > bound && strings.Contains(relation, ">") {
			return &sections[i], n < 0 && (i != 1 || sections[0].relation != "")
		}
	}
	return nil, false
}

// append lays out the size of n, with the separators of English: the file does not say which its reader has.
func (s *section) append(to []byte, n float64, minus bool) []byte {
	var buffer [64]byte
	digits := appendScaled(buffer[:0], math.Abs(n), s.scale+s.decimals)
	if minus && len(digits) > 0 {
		to = append(to, '-')
	}
	for len(digits) < s.decimals {
		digits = append([]byte{'0'}, digits...)
	}
	whole, fraction := digits[:len(digits)-s.decimals], bytes.TrimRight(digits[len(digits)-s.decimals:], "0")
	to = s.appendWhole(to, whole)
	for _, p := range s.fraction {
		switch {
		case p.place == 0:
			to = append(to, p.text...)
		case len(fraction) > 0:
			to, fraction = append(to, fraction[0]), fraction[1:]
		case p.place == '0':
			to = append(to, '0')
		}
	}
	return to
}

// appendWhole fills the places before the point from the right. The first takes all further digits.
func (s *section) appendWhole(to, digits []byte) []byte {
	places := 0
	for _, p := range s.whole {
		places += int(min(p.place, 1))
	}
	left := max(places, len(digits))
	fill := func(place byte) {
		for ; left > places; left-- {
			switch {
			case left <= len(digits):
				to = append(to, digits[len(digits)-left])
			case place == '0':
				to = append(to, '0')
			default:
				continue
			}
			if s.grouped && left%3 == 1 && left > 1 {
				to = append(to, ',')
			}
		}
	}
	for _, p := range s.whole {
		if to = append(to, p.text...); p.place != 0 {
			places--
			fill(p.place)
		}
	}
	if s.decimals > 0 {
		fill('#')
	}
	return to
}

// appendScaled appends the whole number nearest to n times a power of ten, or nothing for zero.
// Like Excel it takes n to 15 digits, and rounds a half up.
func appendScaled(to []byte, n float64, power int) []byte {
	var buffer [32]byte
	mantissa, exponent, _ := bytes.Cut(strconv.AppendFloat(buffer[:0], n, 'e', 14, 64), []byte("e"))
	significand, _ := strconv.ParseInt(string(mantissa[:1])+string(mantissa[2:]), 10, 64) // both were just written
	shift, _ := strconv.Atoi(string(exponent))
	if shift += power - 14; shift < 0 {
		unit := int64(math.Pow10(min(-shift, 16)))
		significand = (significand + unit/2) / unit
	}
	if significand == 0 {
		return to
	}
	return append(strconv.AppendInt(to, significand, 10), strings.Repeat("0", max(shift, 0))...)
}
