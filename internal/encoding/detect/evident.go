package detect

import (
	"bytes"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/text"
)

// This file decides the lines whose form is evident, at a small part of the
// beam's cost. In a log to which two programs write in turn, that is all of them.

// evident returns the verdict on the line that starts data, or the zero verdict
// if it takes weighing.
func (s *Splitter) evident(data []byte, st State, afterBOM bool, end End) verdict {
	narrow := verdict{choice: choice{encoding: UTF8}}
	line, mayBeNarrow := narrowLine(data)
	changes := st.encoding != Auto && !afterBOM
	switch marked := charset.ByBOM(data); {
	case marked == UTF8 && mayBeNarrow, marked.UnitSize() == 2 && st.encoding == UTF8 && onlyLooksMarked(data):
		return narrow
	case marked.UnitSize() == 2 && s.wideLineLen(data[2:], marked) > 0:
		return verdict{choice: choice{encoding: marked}}
	case marked != Auto:
		return s.damaged(data[len(marked.BOM()):], marked, true, end)
	case changes && mayBeNarrow && evidentlyNarrow(line):
		return narrow
	}
	for e := UTF16LE; e <= UTF16BE && changes; e++ {
		if v, _ := s.evidentlyWide(data, e, st); v.encoding != Auto {
			return v
		}
	}
	for e := UTF16LE; e <= UTF16BE; e++ {
		if e != st.encoding && st.encoding.UnitSize() > 1 {
			continue
		}
		trusted := e == st.encoding && (!st.orderUnproven || allLatin(data[:min(len(data), segmentLen)], e.Framing()))
		if v := s.damaged(data, e, trusted, end); v.encoding != Auto {
			return v
		}
	}
	if changes && mayBeNarrow && (s.narrowByItsEnding(line, data[len(line):], st.encoding) || s.startsShortLines(data, st.encoding, end)) {
		return narrow
	}
	return verdict{}
}

// onlyLooksMarked reports whether the bytes of a BOM of UTF-16 start lines of
// 8-bit text. UTF-16 in any script soon has a control byte.
func onlyLooksMarked(data []byte) bool {
	head := data[:min(len(data), 4*segmentLen)]
	return bytes.IndexByte(head, '\n') >= 0 && !legible.HoldsControl(head)
}

// narrowByItsEnding reports whether a line that is short, or in a code page,
// ends as only 8-bit text does: with CRLF, or where a wide line starts.
func (s *Splitter) narrowByItsEnding(line, rest []byte, incumbent Encoding) bool {
	switch {
	case legible.HoldsControl(line):
		return false
	case bytes.HasSuffix(line, []byte("\r\n")):
		// In UTF-16BE those bytes are ഊ, which starts words of Malayalam.
		startsWord := len(rest) >= 2 && rest[0] == '\r' && rest[1] != '\n'
		return !startsWord && (len(line) > 2 || incumbent != UTF16BE)
	case len(line) < 3 || line[len(line)-2] == 'N' || len(rest) < 2 || rest[0] == 'N': // 上 in either order
		return false
	case !utf8.Valid(line) && bytes.Count(line, []byte(" ")) < 2:
		return false
	case len(line)%2 == 1 && rest[0] == 0 && (incumbent == UTF16LE || rareUnits(line) == 0):
		return false // it may end with a newline of UTF-16LE
	case len(line)%2 == 0 && incumbent == UTF16BE && legible.IsEveryday(incumbent.Form(), line):
		return false // or with a character of UTF-16BE
	}
	return charset.ByBOM(rest) != Auto || s.wideLineLen(rest, UTF16LE) > 0 || s.wideLineLen(rest, UTF16BE) > 0
}

// startsShortLines reports whether data starts with a few bytes of 8-bit lines that are no everyday
// text in the incumbent form of UTF-16, and after which that form goes on or the input ends.
func (s *Splitter) startsShortLines(data []byte, incumbent Encoding, end End) bool {
	n := 0
	for n < min(len(data), segmentLen) && !legible.IsControl(data[n]) {
		n++
	}
	n = bytes.LastIndexByte(data[:n], '\n') + 1
	lines, rest := data[:n], data[n:]
	if incumbent.UnitSize() != 2 || bytes.IndexByte(lines, '\n') < 2 || legible.IsEveryday(incumbent.Form(), lines) || !utf8.Valid(lines) && rareUnits(lines)*4 < n {
		return false
	}
	if len(rest) == 0 {
		return end == EOF && utf8.Valid(lines)
	}
	goesOn := incumbent.HasBOM(rest) || s.wideLineLen(rest, incumbent) > 0 && (n%2 == 0 || rest[0] != 0)
	return goesOn && !noisy(data)
}

// evidentlyWide returns a verdict, and the line's length, if the line evidently
// changes to the UTF-16 form e.
func (s *Splitter) evidentlyWide(data []byte, e Encoding, st State) (verdict, int) {
	const shortestChange = 16 // bytes that show a change from one wide form to another
	if e == st.encoding {
		return verdict{}, 0
	}
	n := s.wideLineLen(data, e)
	if n == 0 || n < shortestChange && st.encoding != UTF8 {
		return verdict{}, 0
	}
	// After a stray byte, the other order would have its newline in the same place.
	hasTwin := e == UTF16LE && st.encoding == UTF16BE || e == UTF16BE && data[0] == 0 && n < len(data) && data[n] == 0
	if hasTwin && (st.encoding == UTF16LE || !allLatin(data[:n], e.Framing())) {
		return verdict{}, 0
	}
	return verdict{choice: choice{encoding: e}, orderUnproven: hasTwin}, n
}

// wideLineLen returns the length of the line that starts data if it is evidently
// everyday text in the UTF-16 form e, and else 0.
func (s *Splitter) wideLineLen(data []byte, e Encoding) int {
	const sampleLen = 32
	f := e.Framing()
	if len(data) < 4 || f.Unit(data) > text.MaxPlainUnit && !legible.IsEveryday(f.Form, data[:4]) {
		return 0
	}
	n := f.Index(data)
	if n <= 0 {
		return 0
	}
	line, sample := data[:n+2], data[:min(n, sampleLen)]
	if plainPrefix(line, e) == len(line) { // and so neither 8-bit nor out of step
		for ; len(sample) > 0; sample = sample[2:] {
			if unit := f.Unit(sample); unit < ' ' && legible.IsControl(byte(unit)) {
				return 0
			}
		}
		return len(line)
	}
	if !legible.IsEveryday(f.Form, sample) || mayBeNarrow(line[:n], f) {
		return 0
	}
	// All that the watch suspects has a byte 0x0A, or starts the line.
	if (bytes.IndexByte(line, '\n') < n || e.HasBOM(line)) && s.watch(line, State{encoding: e}) >= 0 {
		return 0
	}
	return len(line)
}

// mayBeNarrow reports whether what reads as a line of UTF-16 could start with one of 8-bit text.
func mayBeNarrow(line []byte, f text.Framing) bool {
	lf := bytes.IndexByte(line, '\n')
	switch {
	case lf < 0:
		return f.Unit(line[len(line)-2:]) > 0xFF && !legible.HoldsControl(line) && (len(line) < 8 || startsNarrowLine(line, false))
	case legible.HoldsControl(line[:lf]), len(line) >= 6 && lf < 2 && line[lf+2] == '\n' && line[lf+4] == '\n':
		return false // the second case is Gurmukhi or Gujarati
	}
	return f.Unit(line[lf&^1:]) != '上' || startsNarrowLine(line, false)
}

// longWideLineStays reports whether a long line in which the watch found nothing
// starts as everyday text in e.
func longWideLineStays(data []byte, e Encoding) bool {
	sample := data[:4*segmentLen]
	return e.UnitSize() == 2 && legible.IsEveryday(e.Form(), sample) && !startsNarrowLine(sample, false)
}

// latinUTF16 recognises the usual BOM-less UTF-16 at vector speed: all Latin-1,
// and clearly text at its start. Such text reads the same in the other order one
// byte on, so only its ends can tell the two apart. The verdict is zero for
// anything else.
func latinUTF16(data []byte, end End) verdict {
	const printableUnits = 16
	if len(data) <= 2*printableUnits {
		return verdict{}
	}
	v := verdict{choice: choice{encoding: UTF16LE}, orderUnproven: true}
	switch {
	case data[0] != 0:
	case end != More && len(data)%2 == 1 && data[len(data)-1] == 0:
		v.skip = 1
	default:
		v.encoding = UTF16BE
	}
	text, f := data[v.skip:], v.encoding.Framing()
	if !allLatin(text, f) || end != More && len(text)%2 == 1 && data[0] == 0 {
		return verdict{}
	}
	for at := 0; at < 2*printableUnits; at += 2 {
		if !legible.IsPrintable(byte(f.Unit(text[at:]))) {
			return verdict{}
		}
	}
	return v
}
