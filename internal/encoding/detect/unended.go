package detect

import (
	"bytes"
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
)

// A line may lack its ending: a program appended in its own encoding to a file with no last
// newline, or a crash left a hole. No one reading fits such a line and what follows it, so it is
// given the ending that it lacks, and the rest is judged as a line of its own.

// unendedLen returns where such a line ends in data, which follows text in e, or 0 if there is
// none. In 8-bit text other lines may come first: by themselves they might pass for wide text.
func (s *Splitter) unendedLen(data []byte, e Encoding) int {
	switch {
	case !s.Mends:
		return 0
	case e.UnitSize() == 1:
		return s.unendedNarrowLen(data, e)
	case e.UnitSize() == 2:
		return s.unendedWideLen(data, e)
	}
	return 0
}

func (s *Splitter) unendedNarrowLen(data []byte, e Encoding) int {
	n := slices.IndexFunc(data, legible.IsControl)
	if n <= 0 {
		return 0
	}
	for wide := UTF16LE; wide <= UTF16BE; wide++ {
		switch at := bytes.Index(data[:n], []byte(wide.BOM())); {
		case at == 0, at > 0 && data[at-1] == '\n':
			return 0
		case at > 0 && s.wideLineLen(data[at+2:], wide) > 0:
			return at
		}
	}
	start := bytes.LastIndexByte(data[:n], '\n') + 1
	followsLine := e == UTF8 || start > 0
	if zeros := leadingZeros(data[n:]); zeros >= sureHole && start < n && followsLine && s.skipsHoles() && !mayBeEastern(data[:n]) {
		if next, ok := narrowLine(data[n+zeros:]); n+zeros == len(data) || ok && evidentlyNarrow(next) {
			return n
		}
	}
	// The control byte is in the first unit, of the order that Windows appends in.
	const shortest, shortestAlone = 3, 8 // bytes that can show that they are no part of the UTF-16
	for at := max(n-1, start+shortest); at <= n; at++ {
		if !isCleanUTF8(data[:at]) || s.wideLineLen(data[at:], UTF16LE) == 0 || mayBeEastern(data[:at]) {
			continue
		}
		order := UTF16LE + Encoding(at-start)%2 // in which the line may be the start of the wide one
		cutInUnit := e == Auto && mayBeEastern(data[1:at])
		if !legible.IsEveryday(order.Form(), data[start:at+1]) && !cutInUnit && (followsLine || at >= shortestAlone) {
			return at
		}
	}
	return 0
}

// mayBeEastern reports whether bytes with no control among them are everyday UTF-16 in either order.
func mayBeEastern(data []byte) bool {
	return legible.IsEveryday(UTF16LE.Form(), data) || legible.IsEveryday(UTF16BE.Form(), data)
}

func (s *Splitter) unendedWideLen(data []byte, e Encoding) int {
	f, line := e.Framing(), firstLine(data, e)
	if n := f.Form.Index(line, 0); n > 0 && s.skipsHoles() {
		// Only an odd number of zeros puts the rest out of step.
		rest := data[n:][(leadingZeros(data[n:])-1)|1:]
		if (s.wideLineLen(rest, e) > 0 || charset.ByBOM(rest) == e) && legible.IsEveryday(f.Form, line[:n]) {
			return n
		}
	}
	lf := bytes.IndexByte(line, '\n')
	n := lf
	for n > 0 && !legible.IsControl(line[n-1]) {
		n--
	}
	if n = f.Whole(n + 1); n == 0 || n >= lf || !legible.IsEveryday(f.Form, line[:n]) {
		return 0
	}
	if next := line[n : lf+1]; (evidentlyNarrow(next) || line[lf-1] == '\r') && narrowAfterAll(next, f) {
		return n
	}
	return 0
}

// takeUnended is takeLine for such a line.
func (p *pass) takeUnended(line lineStart) bool {
	if line.unended > p.room(line.start, line.st.encoding, true) {
		return false
	}
	p.at, p.st, p.boms = line.start, line.st, line.boms
	p.emit(Run{Len: line.unended, Damage: Unended})
	return true
}
