package office

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A numberFormat says whether a cell's number is a time, and otherwise how it is laid out.
type numberFormat struct {
	date, clock, milliseconds bool
	elapsed                   bool // hours go on past 24
	sections                  []section
}

// builtInCodes has the formats for numbers that a file need not define.
var builtInCodes = [...]string{
	1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%",
	5: "$#,##0;($#,##0)", 6: "$#,##0;($#,##0)", 7: "$#,##0.00;($#,##0.00)", 8: "$#,##0.00;($#,##0.00)",
	37: "#,##0;(#,##0)", 38: "#,##0;(#,##0)", 39: "#,##0.00;(#,##0.00)", 40: "#,##0.00;(#,##0.00)",
	41: "#,##0;(#,##0);-", 42: "$#,##0;$(#,##0);$-", 43: "#,##0.00;(#,##0.00);-", 44: "$#,##0.00;$(#,##0.00);$-",
}

func builtInFormat(id int64) numberFormat {
	if id >= 0 && id < int64(len(builtInCodes)) && builtInCodes[id] != "" {
		return parseNumberFormat(builtInCodes[id])
	}
	within := func(low, high int64) bool { return low <= id && id <= high }
	return numberFormat{
		elapsed: id == 46, milliseconds: id == 47,
		// Those from 27 on are for East Asian and Thai locales.
		date:  within(14, 17) || id == 22 || within(27, 31) || within(34, 36) || within(50, 58) || within(71, 74) || id == 81,
		clock: within(18, 22) || within(32, 33) || within(45, 47) || within(75, 80),
	}
}

// parseNumberFormat reads a format code. Its first section tells whether it is for times.
func parseNumberFormat(code string) (f numberFormat) {
	f.sections = parseSections(code)
	var symbols []byte
	for code = strings.ToLower(code); code != "" && code[0] != ';'; {
		c := code[0]
		switch code = code[1:]; c {
		case '"':
			_, code, _ = strings.Cut(code, `"`)
		case '\\', '_', '*': // the next character is literal, a width or a fill
			code = code[min(1, len(code)):]
		case '[': // a colour, a condition, a locale, or a unit that does not wrap
			var inside string
			inside, code, _ = strings.Cut(code, "]")
			f.elapsed = f.elapsed || inside != "" && strings.Trim(inside, "hms") == ""
		default:
			symbols = append(symbols, c)
		}
	}
	f.clock = f.elapsed || bytes.ContainsAny(symbols, "hs")
	f.date = bytes.ContainsAny(symbols, "yd") || !f.clock && bytes.Contains(symbols, []byte("m"))
	f.milliseconds = bytes.Contains(symbols, []byte("s.0"))
	if f.date || f.clock {
		f.sections = nil
	}
	return f
}

// appendNumber appends a cell's value as its format shows it.
func (b *workbook) appendNumber(to, value []byte, style int64) []byte {
	var f numberFormat
	if style < int64(len(b.styles)) {
		f = b.styles[style]
	}
	const afterYear9999 = 2958466
	n, err := strconv.ParseFloat(string(value), 64)
	switch s, minus := chooseSection(f.sections, n); {
	case err != nil || math.IsInf(n, 0) || math.IsNaN(n):
	case (f.date || f.clock) && 0 <= n && n < afterYear9999:
		return b.appendTime(to, n, f)
	case isDigits(value) && len(value) > 15: // a long ID keeps them all
	case s != nil && !s.plain:
		return s.append(to, n, minus)
	case !isDigits(value):
		return appendRounded(to, n)
	}
	return append(to, value...)
}

func isDigits(value []byte) bool {
	return !slices.ContainsFunc(value, func(c byte) bool { return c-'0' > 9 })
}

// appendRounded appends the 15 digits that Excel shows. It stores 17, so 0.07 as 7.0000000000000007E-2.
func appendRounded(to []byte, n float64) []byte {
	if size := math.Abs(n); size >= 1e-4 && size < 1e14 { // here %g needs no exponent
		return strconv.AppendFloat(to, n, 'g', 15, 64)
	}
	var digits [32]byte
	n, _ = strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], n, 'e', 14, 64)), 64) // too large, it is infinite
	if size := math.Abs(n); size >= 1e21 || size < 1e-18 {
		return strconv.AppendFloat(to, n, 'G', -1, 64)
	}
	return strconv.AppendFloat(to, n, 'f', -1, 64)
}

// appendTime appends a count of days in ISO 8601's order.
func (b *workbook) appendTime(to []byte, days float64, f numberFormat) []byte {
	const day = 24 * 60 * 60 * 1000
	total, clock := int64(math.Round(days*day/1000))*1000, time.TimeOnly
	if f.milliseconds {
		total, clock = int64(math.Round(days*day)), time.TimeOnly+".000"
	}
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	switch {
	case b.from1904:
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case total < 61*day: // Excel counts a 29 February 1900
		epoch = epoch.AddDate(0, 0, 1)
	}
	t := time.UnixMilli(epoch.UnixMilli() + total).UTC()
	switch {
	case f.elapsed:
		return t.AppendFormat(fmt.Appendf(to, "%d", total/(day/24)), clock[len("15"):])
	case total < day && (!f.date || !b.from1904):
		return t.AppendFormat(to, clock)
	case total%day == 0 && !f.clock:
		return t.AppendFormat(to, time.DateOnly)
	}
	return t.AppendFormat(to, time.DateOnly+" "+clock)
}
