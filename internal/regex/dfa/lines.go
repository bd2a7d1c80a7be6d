package dfa

import (
	"github.com/u16find/u16find/internal/regex/syntax"
	"github.com/u16find/u16find/kernel"
)

// FindLine returns an offset in the first line of text that matches, from its
// first unit to its terminator or the end of the text, or -1.
func (s *Searcher) FindLine(text []byte) int {
	i, id := 0, s.lines.idle(syntax.Edge)
	for i < len(text) && id != matched {
		// Lanes past the next match are wasted, so they are sized by how far
		// apart the matches have been.
		lane := min(max(s.quiet, i)/lanes, maxLane, (len(text)-i)/lanes) &^ 1
		if lane < minLane || s.lines.anchored {
			i, id = s.scan(text, i, s.nextLine(text, i+lanes*minLane), id, firstState)
		} else {
			i, id = s.scanLanes(text, i, lane)
		}
	}
	if id == matched {
		s.quiet += (i - s.quiet) / 4
		return i
	}
	s.quiet = max(s.quiet, len(text))
	if s.matchesAtEnd(text, id) {
		return len(text)
	}
	return -1
}

// Confirm looks for a match around a candidate at text[at], given that none
// starts before floor or more than lead characters before the candidate. It
// returns an offset in the matching line, or else one beyond the candidate
// before which no match starts.
func (s *Searcher) Confirm(text []byte, floor, at, lead int) (pos int, found bool) {
	m := s.lines
	start := at
	behind, size := s.before(text, start)
	for ; lead > 0 && start > floor && !s.isBarrier(behind); lead-- {
		start -= size
		behind, size = s.before(text, start)
	}
	if behind == m.terminator {
		behind = endOfText
	}
	pos, id := start, m.idle(s.alphabet.sides[behind])
	if start < at {
		pos, id = s.scan(text, start, at, id, firstState)
	}
	if id != matched {
		pos, id = s.scan(text, at, len(text), id, m.firstBusy())
	}
	return pos, id == matched || pos == len(text) && s.matchesAtEnd(text, id)
}

// isBarrier reports whether no match can include a character of class c.
func (s *Searcher) isBarrier(c class) bool {
	barrier, known := s.barriers[c]
	if !known {
		barrier = c == s.lines.terminator || !s.lines.takes(s.alphabet.samples[c])
		s.barriers[c] = barrier
	}
	return barrier
}

// matchesAtEnd reports whether text ends with an unterminated line that matches
// there, given the state at the end.
func (s *Searcher) matchesAtEnd(text []byte, id stateID) bool {
	if id == dead || len(text) == 0 || unitAt(text, s.form, len(text)-s.form.Size()) == s.automaton.Terminator {
		return false
	}
	return s.lines.next(id, endOfText) == matched
}

// nextLine returns the offset after the first terminator at or beyond i, or the
// length of the text.
func (s *Searcher) nextLine(text []byte, i int) int {
	if i < len(text) {
		if n := kernel.IndexUnit(text[i:], s.form, uint16(s.automaton.Terminator)); n >= 0 {
			return i + n + s.form.Size()
		}
	}
	return len(text)
}

// scan runs the DFA from state id over text[i:end]. It stops early at the
// character that shows a match, or after one that leads to a state below stop.
func (s *Searcher) scan(text []byte, i, end int, id, stop stateID) (int, stateID) {
	m := s.lines
	for text = text[:end]; i < end; {
		if id == dead {
			n := kernel.IndexUnit(text[i:], s.form, uint16(s.automaton.Terminator))
			if n < 0 {
				return end, dead
			}
			i, id = i+n+s.form.Size(), m.idle(syntax.Edge)
		} else {
			from := i
			var to stateID
			var size int
			i, id, to, size = s.run(m.table, text, i, id, stop)
			m.travel(i - from)
			if i == end {
				break
			}
			if to == unknown {
				var c class
				c, size = s.at(text, i)
				to = m.next(id, c)
			}
			if to == matched {
				return i, matched
			}
			i, id = i+size, to
		}
		if id != dead && id < stop {
			break
		}
	}
	return i, id
}
