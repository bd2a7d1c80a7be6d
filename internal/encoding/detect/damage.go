package detect

import (
	"bytes"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/text"
)

// Damage says what has been done to the line endings of a run. Zero is nothing.
type Damage uint8

// The kinds of damage. All but the first and the last are to UTF-16.
const (
	CREndings  Damage = iota + 1 // a CR with no LF after it ends a line
	CRBeforeLF                   // a byte 0x0D was put before each byte 0x0A, as git and FTP do
	NarrowCRLF                   // lines end with the two bytes 0x0D 0x0A
	NarrowLF                     // lines end with the one byte 0x0A
	Unended                      // another encoding or a hole follows the run's last line, with no ending between
)

// String describes the damage.
func (d Damage) String() string {
	return [...]string{"none", "lines end with CR", "a CR byte before each LF byte", "8-bit CRLF endings", "8-bit LF endings", "a line with no ending"}[d]
}

// spotReach is how many bytes from its start decide what a spot is.
const spotReach = 16

// A spot is a place in damaged text that needs mending, or that does not fit the damage.
type spot struct {
	at, len  int // at is a unit boundary, or -1 if there is no spot
	endsLine bool
	misfit   bool // the text there is undamaged, or damaged otherwise
}

// nextSpot returns the first spot of data that starts before limit.
func (d Damage) nextSpot(data []byte, limit int, f text.Framing) spot {
	switch {
	case d == CREndings:
		return nextCRSpot(data, limit, f)
	case d == Unended && len(data) > 0:
		return spot{at: len(data), endsLine: true}
	}
	searched := data[:min(limit+2, len(data))]
	for from := 0; ; {
		i := bytes.IndexByte(searched[from:], '\n')
		if i < 0 {
			return spot{at: -1}
		}
		s := d.spotAt(data, from+i, f)
		if s.at >= limit {
			return spot{at: -1}
		}
		if s.at >= 0 {
			return s
		}
		from += i + 1
	}
}

// spotAt returns the spot that the byte 0x0A at offset lf is in, if any.
func (d Damage) spotAt(data []byte, lf int, f text.Framing) spot {
	at, afterCR := lf&^1, lf > 0 && data[lf-1] == '\r'
	switch {
	case d == CRBeforeLF && afterCR:
		s := spot{at: (lf - 1) &^ 1, len: 3}
		if lf == s.at+1 && bytes.HasPrefix(data[lf+1:], []byte("\r\n")) { // both bytes of the unit
			s.len++
		}
		s.len = min(s.len, len(data)-s.at)
		ending := "\r\n\x00"
		if f.BigEndian() {
			ending = "\x00\r\n"
		}
		s.endsLine = string(data[s.at:][:s.len]) == ending
		return s
	case d == NarrowCRLF && afterCR && lf > at:
		return spot{at: at, len: 2, endsLine: true}
	case d == NarrowLF && lf == at && !f.Inside(data, at) && endsBareLine(data[at:], f):
		return spot{at: at, len: 1, endsLine: true}
	case d == CRBeforeLF:
		return spot{at: at, len: min(2, len(data)-at), misfit: true}
	case at+2 <= len(data) && f.Unit(data[at:]) == '\n':
		return spot{at: at, len: 2, endsLine: true, misfit: true}
	}
	return spot{at: -1}
}

// endsBareLine reports whether the byte 0x0A that starts data is a line ending
// rather than half of a unit: whether the text reads better from the next byte.
// It looks no further than the next such byte, so a line's end bounds it.
func endsBareLine(data []byte, f text.Framing) bool {
	data = data[:min(len(data), spotReach-2)]
	if next := bytes.IndexByte(data[1:], '\n'); next >= 0 {
		data = data[:1+next]
	}
	if len(data) >= 9 && f.Unit(data[1:])|f.Unit(data[3:])|f.Unit(data[5:])|f.Unit(data[7:]) < utf8.RuneSelf {
		return true
	}
	var inStep, shifted legible.Cost
	for at := 0; at+3 <= len(data); at += 2 {
		inStep += costAt(data, at, f)
		shifted += costAt(data[1:], at, f)
	}
	return len(data) == 1 || shifted < inStep
}

// costAt returns the cost of the unit at offset at, or of half its surrogate pair.
func costAt(data []byte, at int, f text.Framing) legible.Cost {
	unit := f.Unit(data[at:])
	if emoji := unit >= 0xD83C && unit <= 0xD83E; emoji || f.Inside(data, at) {
		return legible.UnusualCost / 2
	}
	cost, _ := legible.Price(rune(unit))
	return cost
}

// lineLen returns the length of the first line of data with its ending, or -1 if
// no ending starts within longLine bytes. The zero Damage frames undamaged text.
func (d Damage) lineLen(data []byte, f text.Framing) int {
	if d != 0 {
		n, _ := d.measure(data, f)
		return n
	}
	if n := f.Index(data[:min(len(data), longLine)]); n >= 0 {
		return n + f.Size()
	}
	return -1
}

// measure is lineLen for damaged text. It gives up where the line does not fit the damage.
func (d Damage) measure(data []byte, f text.Framing) (n int, fits bool) {
	for n < longLine {
		s := d.nextSpot(data[n:], longLine-n, f)
		if s.at < 0 || s.misfit {
			return -1, !s.misfit
		}
		n += s.at + s.len
		if s.endsLine {
			return n, true
		}
	}
	return -1, true
}

// goesOn reports whether the line that starts data has the damage of those before it.
func (d Damage) goesOn(data []byte, f text.Framing) bool {
	n, fits := d.measure(data, f)
	if n < 0 {
		n = len(data)
	}
	return fits && charset.ByBOM(data) == Auto && !narrowAfterAll(data[:min(n, segmentLen)], f)
}

// narrowAfterAll reports whether the start of a line with an 8-bit ending is
// 8-bit text as well.
func narrowAfterAll(line []byte, f text.Framing) bool {
	line = bytes.TrimRight(line, "\r\n")
	if len(line) < 4 || legible.HoldsControl(line) {
		return false
	}
	if rareUnits(line[:min(len(line), 16)]) > 3 { // half of its first units, as in most code pages
		return true
	}
	if !legible.IsEveryday(f.Form, line) {
		return utf8.Valid(line) || rareUnits(line) > 2
	}
	// A word of Devanagari or kana is valid UTF-8 too, but keeps to one block.
	return len(line) >= 8 && utf8.Valid(line) && !inOneBlock(line, 6, f)
}

// damaged returns a verdict if data starts with evidently damaged lines in e.
// Trusted says that a BOM or earlier lines vouch for e.
func (s *Splitter) damaged(data []byte, e Encoding, trusted bool, end End) verdict {
	if !s.Mends || e.UnitSize() != 2 {
		return verdict{}
	}
	if head := data[:min(len(data), 4)]; !trusted && !legible.IsEveryday(e.Form(), head) && bytes.IndexByte(head, '\n') < 0 {
		return verdict{}
	}
	for d := CRBeforeLF; d <= NarrowLF; d++ {
		if d.isEvident(data, e.Framing(), trusted, end) {
			return verdict{choice: choice{encoding: e}, damage: d}
		}
	}
	return verdict{}
}

// isEvident reports whether the first lines of data fit the damage, and are
// everyday text once they are mended.
func (d Damage) isEvident(data []byte, f text.Framing, trusted bool, end End) bool {
	const enoughLines, sampled = 3, 2 * segmentLen
	// In UTF-16LE such an ending reads as U+0A0D, which is no character.
	unmistakable := d == CRBeforeLF || d == NarrowCRLF && !f.BigEndian()
	first := d.nextSpot(data, len(data), f)
	if first.at < 0 || first.misfit {
		return false
	}
	var buffer [enoughLines * 2 * sampled]byte
	sample, lines, wide := buffer[:0], 0, false
	cutByHead := false // the line ends as head -n leaves a CRLF in UTF-16LE
	for ; lines < enoughLines && len(data) > 0; lines++ {
		if len(data) >= 2 && f.Unit(data) == 0xFEFF {
			data = data[2:]
		}
		n, fits := d.measure(data, f)
		if n < 0 && fits && end != More {
			data = nil // the last line needs no ending
		}
		if n < 0 || !fits || narrowAfterAll(data[:min(n, segmentLen)], f) {
			break
		}
		start := len(sample)
		sample, _ = d.appendMended(sample, data[:min(n, sampled)], f, nil, false)
		cutByHead = bytes.HasSuffix(data[:n], []byte("\r\x00\n"))
		// Any wide text but East Asian has control bytes, and 8-bit text has none.
		body := f.Trim(sample[start:], d == NarrowCRLF)
		wide = wide || legible.HoldsControl(body) || trusted && len(body) >= 12 && !utf8.Valid(body)
		data = data[n:]
	}
	switch {
	case !wide, !trusted && len(sample) < 12, !legible.IsEveryday(f.Form, sample):
		return false
	case unmistakable && trusted && first.endsLine:
		return true
	case d.isMimicked(sample, f):
		return false
	}
	enoughAtEnd := lines > 1 || d == NarrowCRLF || trusted && cutByHead
	return unmistakable || lines == enoughLines || len(data) == 0 && end == EOF && enoughAtEnd
}

// isMimicked reports whether UTF-16 has letters whose bytes are those of the
// damage: Gurmukhi and Gujarati hold 0x0A, and Malayalam 0x0D.
func (d Damage) isMimicked(data []byte, f text.Framing) bool {
	block := uint32('\r')
	if d == NarrowLF {
		block = '\n'
	}
	for ; len(data) >= 2; data = data[2:] {
		if f.Unit(data)>>8 == block {
			return true
		}
	}
	return false
}

// takeDamagedPiece takes the next piece of a long line in damaged text. Only its
// spots are given as damaged, so that the text between them is searched in place.
func (p *pass) takeDamagedPiece() bool {
	e, damage := p.st.encoding, p.st.damage
	data, f := p.data[p.at:], p.framing(e)
	limit := f.Whole(max(p.goal-p.at, 1) + f.Size() - 1)
	for f.Inside(data, limit) {
		limit += f.Size()
	}
	room := len(data)
	if p.end != EOF {
		room = p.pieceRoom(p.at, e) - spotReach
		for room > 0 && f.Inside(data, room) {
			room -= f.Size()
		}
	}
	s := damage.nextSpot(data, limit+longLine, f)
	n := s.at
	if s.at < 0 {
		n = limit
		if len(data) <= limit+longLine {
			n = len(data)
		}
	}
	n = min(n, room)
	if nul := bytes.IndexByte(data[:max(n, 0)], 0); nul >= 0 && e == UTF8 {
		p.emitText(nul, true)
		p.st = State{encoding: Binary, midLine: true}
		return true
	}
	if room <= 0 {
		return false
	}
	p.emitText(n, s.at >= 0 || n < len(data))
	if n == s.at && n < room {
		p.emit(Run{Len: s.len, Damage: damage, Unfinished: !s.endsLine && n+s.len < len(data)})
	}
	return true
}
