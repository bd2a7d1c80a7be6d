package detect

import (
	"bytes"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/text"
)

// The beam picks the best of its readings, however poor that is. This file
// refuses the wide ones that rest on too little, where no BOM vouches for them.

// validated returns v, the beam's verdict on data, or the one that replaces it.
func (s *Splitter) validated(v verdict, data []byte, st State, end End) verdict {
	e := v.encoding
	if e.UnitSize() == 1 || st.encoding.UnitSize() > 1 || e.HasBOM(data[v.skip:]) {
		return v
	}
	f, wide := e.Framing(), data[v.skip:max(v.extent, int(v.skip))]
	switch {
	case !s.provesWide(wide, f), f.Size() == 4 && isTable(wide, f), restsOnStrayNUL(wide, data[int(v.skip)+len(wide):]):
		if bytes.IndexByte(firstLine(data, UTF8), 0) >= 0 {
			return verdict{choice: choice{encoding: Binary}}
		}
		return verdict{choice: choice{encoding: UTF8}, doubt: setOf(e) &^ setOf(UTF32LE) &^ setOf(UTF32BE)}
	case e == UTF16BE && tiesWithLittleEndian(data[v.skip:], end):
		return verdict{choice: choice{UTF16LE, v.skip + 1}, orderUnproven: true}
	case f.Size() == 2 && st.encoding == Auto && isRecord(data, f, int(v.skip)):
		return verdict{choice: choice{encoding: Binary}}
	}
	return v
}

// validatedAmongBytes returns v, a verdict on data that follows arbitrary bytes, or the
// one that replaces it. Such bytes read as UTF-16 by chance, so it takes a BOM or a NUL.
func validatedAmongBytes(v verdict, data []byte) verdict {
	if v.encoding.UnitSize() != 2 || v.encoding.HasBOM(data) || bytes.IndexByte(data, 0) >= 0 {
		return v
	}
	return verdict{choice: choice{encoding: UTF8}, doubt: setOf(v.encoding)}
}

// provesWide reports whether some wide text has enough characters to be believed.
// Bare newlines are none: NUL LF is what binary data and test suites are full of.
func (s *Splitter) provesWide(data []byte, f text.Framing) bool {
	const fewest, fewestIfWary, newlineWorth = 2, 6, 3
	enough := fewest
	if s.PreferBinary {
		enough = fewestIfWary
	}
	evidence, inLine := 0, false
	for ; len(data) >= f.Size() && evidence < enough; data = data[f.Size():] {
		switch unit := f.Unit(data); {
		case unit == '\n' && inLine:
			evidence += newlineWorth
			inLine = false
		case unit == '\r':
			evidence += newlineWorth
			inLine = true
		case unit != '\n' && unit != 0:
			evidence++
			inLine = true
		}
	}
	return evidence >= enough
}

// restsOnStrayNUL reports whether what reads as wide text has no control byte but one NUL, and
// is lines in a code page or has one next, in rest.
func restsOnStrayNUL(wide, rest []byte) bool {
	before, after, found := bytes.Cut(wide, []byte{0})
	if !found || legible.HoldsControl(before) || legible.HoldsControl(after) {
		return false
	}
	if next, _ := narrowLine(rest); len(next) > 2 && !utf8.Valid(next) {
		return true
	}
	count := func(s string) int { return bytes.Count(wide, []byte(s)) }
	lines := count("\n") - count("\nN") - count("N\n") // 上 ends none
	endsNarrow := len(after) > 1 && after[len(after)-1] == '\n'
	indic := lines*4 > len(wide) // Gurmukhi and Gujarati hold 0x0A in every letter
	return (lines > 1 || lines > 0 && endsNarrow) && !indic && !utf8.Valid(wide)
}

// isTable reports whether what reads as UTF-32 is rather a table of integers:
// its first line has values beyond Unicode, or is full of control characters and
// changes of script, or is a long row of offsets that only rise.
func isTable(data []byte, f text.Framing) bool {
	const sample, shortestRow = 256, 16 // units
	data = data[:f.Whole(min(len(data), 4*sample))]
	row := data[:f.End(data, min(len(data), 4*shortestRow))]
	found, units := legible.OdditiesOf(f.Form, row), len(row)/4
	if found.Invalid > 0 || units >= shortestRow/2 && (found.Controls+found.Jumps)*3 > units {
		return true
	}
	for at := 4; at < len(row); at += 4 {
		if f.Unit(row[at:]) < f.Unit(row[at-4:]) {
			return false
		}
	}
	return units >= shortestRow && f.Unit(row[len(row)-4:]) > 0x7F
}

// isRecord reports whether what reads as UTF-16 after skip stray bytes is rather some numbers
// and then a string: it has no line ending, and starts with zeros and characters that are none.
func isRecord(data []byte, f text.Framing, skip int) bool {
	const header = 32 // bytes
	head := data[:min(len(data), header)]
	found := legible.OdditiesOf(f.Form, head[min(skip, len(head)):])
	return f.Index(data[skip:]) < 0 && bytes.Contains(head, zeroBlock[:3]) &&
		(data[0] != 0 && legible.IsControl(data[0]) && allZero(head[1:min(4, len(head))]) || found.Controls >= 2 && found.Rare+found.Jumps >= 2)
}

// tiesWithLittleEndian reports whether data starts with a Latin string in UTF-16BE
// that a zero byte follows, so that it is as whole in the other order, one byte on.
func tiesWithLittleEndian(data []byte, end End) bool {
	f := UTF16BE.Framing()
	data = data[f.Whole(leadingZeros(data)):]
	n := latinPrefix(data, f)
	if n == 0 || n == len(data) || data[n] != 0 || f.Index(data[:n]) >= 0 {
		return false
	}
	return n+1 < len(data) || end != More
}

// provesOrder reports whether UTF-16 has many characters beyond Latin-1, which are
// all symbols or read no worse than in the other order, one byte on. Where each line
// has one, no line alone may prove the order, and each would be examined in turn.
func provesOrder(data []byte, f text.Framing) bool {
	const enough = 16
	twin := UTF16BE.Framing()
	if f.BigEndian() {
		twin = UTF16LE.Framing()
	}
	var cost, twinCost legible.Cost
	beyond, symbols := 0, 0
	for at := f.Whole(latinPrefix(data, f)); at+3 <= len(data); at += 2 {
		unit := f.Unit(data[at:])
		if unit > 0xFF {
			beyond++
		}
		if unit > 0x2000 && unit < 0x2C00 && unit&0xFF != 0 {
			symbols++
		}
		cost += costAt(data, at, f)
		twinCost += costAt(data[1:], at, twin)
	}
	return beyond >= enough && (cost <= twinCost || symbols == beyond)
}
