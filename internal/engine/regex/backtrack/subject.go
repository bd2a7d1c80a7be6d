package backtrack

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/text"
)

// subject is the text that is searched: data[lo:].
type subject struct {
	reader    *dfa.Reader
	unit      int // bytes in one
	low       int // the offset of a unit's low byte
	multiline bool
	skips     bool // see skipSimple
	data      []byte
	lo        int
}

func newSubject(reader *dfa.Reader, multiline bool) subject {
	s := subject{reader: reader, unit: reader.Size(), multiline: multiline, skips: shortcut.On("ascii-runs")}
	if reader.BigEndian() {
		s.low = 1
	}
	return s
}

// simpleAt returns the unit at data[at], and whether it is surely a whole character.
func (s *subject) simpleAt(at int) (unit rune, simple bool) {
	unit = rune(s.data[at+s.low])
	if s.unit == 2 {
		unit |= rune(s.data[at+1-s.low]) << 8
	}
	return unit, isSimple(unit)
}

// isSimple leaves out the control characters, as line endings are among them.
func isSimple(unit rune) bool { return uint32(unit-' ') < utf8.RuneSelf-' ' }

// ahead returns the character at data[at] and its size, or none and 0 at the end.
func (s *subject) ahead(at int) (r rune, size int) {
	if at >= len(s.data) {
		return none, 0
	}
	if r, simple := s.simpleAt(at); simple {
		return r, s.unit
	}
	return s.reader.Char(s.data, at)
}

// behind is ahead for the character that ends at data[at]. Its size is negative.
func (s *subject) behind(at int) (r rune, size int) {
	if at <= s.lo {
		return none, 0
	}
	if r, simple := s.simpleAt(at - s.unit); simple {
		return r, -s.unit
	}
	start := s.reader.Previous(s.data, at)
	r, _ = s.reader.Char(s.data, start)
	return r, start - at
}

func (s *subject) next(at int, backward bool) (r rune, size int) {
	if backward {
		return s.behind(at)
	}
	if s.unit == 1 && at < len(s.data) && isSimple(rune(s.data[at])) {
		return rune(s.data[at]), 1
	}
	return s.ahead(at)
}

func (s *subject) sideOf(r rune) syntax.Side {
	switch {
	case r == none || s.multiline && r == rune(s.reader.Terminator):
		return syntax.Edge
	case syntax.IsWord(r):
		return syntax.WordChar
	}
	return syntax.OtherChar
}

func (s *subject) holds(test *syntax.Node, at int) bool {
	before, _ := s.behind(at)
	after, _ := s.ahead(at)
	return test.When.Holds(test.SideOf(before, s.sideOf(before)), test.SideOf(after, s.sideOf(after)))
}

// skipSimple passes over the simple units for which table has the given
// value, from at towards limit, which may lie on either side.
func (s *subject) skipSimple(table *asciiTable, value bool, at, limit int) int {
	data := s.data
	switch {
	case !s.skips:
	case s.unit == 1 && at <= limit:
		for data = data[:limit]; at < len(data) && isSimple(rune(data[at])) && table[data[at]&0x7F] == value; {
			at++
		}
	case s.unit == 1:
		for at > limit && isSimple(rune(data[at-1])) && table[data[at-1]&0x7F] == value {
			at--
		}
	default:
		step, back := 2, 0
		if limit < at {
			step, back = -2, 2
		}
		for ; at != limit; at += step {
			if r, simple := s.simpleAt(at - back); !simple || table[r&0x7F] != value {
				break
			}
		}
	}
	return at
}

// seek returns the offset of the first character of set at or after at, or the end.
func (s *subject) seek(set *charSet, at int) int {
	for {
		at = s.skipSimple(&set.ascii, false, at, len(s.data))
		r, size := s.ahead(at)
		if size == 0 || set.contains(r) {
			return at
		}
		at += size
	}
}

// takeRun passes over up to most characters of set, or any number if most is
// negative. It returns where that ends, and how many there were.
func (s *subject) takeRun(set *charSet, backward bool, at, most int) (end, count int) {
	for count != most {
		if !backward {
			limit := len(s.data)
			if most >= 0 {
				limit = min(limit, at+(most-count)*s.unit)
			}
			end = s.skipSimple(&set.ascii, true, at, limit)
			at, count = end, count+(end-at)>>(s.unit-1)
			if count == most {
				break
			}
		}
		r, size := s.next(at, backward)
		if !set.contains(r) {
			break
		}
		at, count = at+size, count+1
	}
	return at, count
}

// takeCopy passes over the same characters as data[start:end] holds, and returns
// how far it came.
func (s *subject) takeCopy(in *instruction, at, start, end int) (reached int, same bool) {
	if in.backward {
		start, end = end, start
	}
	for start != end {
		want, wantSize := s.next(start, in.backward)
		got, size := s.next(at, in.backward)
		if got != want && (!in.node.Fold || text.Fold(got) != text.Fold(want)) {
			return at, false
		}
		start, at = start+wantSize, at+size
	}
	return at, true
}
