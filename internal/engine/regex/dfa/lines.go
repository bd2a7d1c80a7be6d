package dfa

import "github.com/u16find/u16find/internal/shortcut"

// FindLine returns an offset in the first line of data that matches, from its
// first unit to its terminator or the end of the text, or -1.
func (s *Searcher) FindLine(data []byte) int {
	m := s.machine(findLines)
	i, id := 0, m.idle(textEdge)
	for i < len(data) && id != matched {
		// Streams past the next match are wasted, so they are sized by how far
		// apart the matches have been.
		stream := min(max(s.quiet, i)/streams, maxStream, (len(data)-i)/streams) &^ 1
		switch {
		case m.anchored || stream < minStream && len(data)-i < 2*streams*minStream || !shortcut.On("dfa-streams"):
			i, id = s.scan(m, data, i, len(data), id, firstState)
		case stream < minStream:
			i, id = s.scan(m, data, i, i+streams*minStream, id, firstState)
		default:
			i, id = s.scanStreams(m, data, i, id, stream)
		}
	}
	if id == matched {
		s.quiet += (i - s.quiet) / 4
		return i
	}
	s.quiet = max(s.quiet, len(data))
	if s.matchesAtEnd(m, data, id) {
		return len(data)
	}
	return -1
}

// Confirm looks for a match that starts from start to a candidate at data[at].
// It returns an offset in the matching line, or else one beyond the candidate
// before which no match starts.
func (s *Searcher) Confirm(data []byte, start, at int) (pos int, found bool) {
	m := s.machine(findLines)
	pos, id := start, m.idle(s.sideBehind(data, start))
	if start < at {
		pos, id = s.scan(m, data, start, at, id, firstState)
	}
	if id != matched {
		pos, id = s.scan(m, data, pos, len(data), id, m.firstBusy())
	}
	return pos, id == matched || pos == len(data) && s.matchesAtEnd(m, data, id)
}

// matchesAtEnd reports whether data ends with an unterminated line that matches
// there, given the state at the end.
func (s *Searcher) matchesAtEnd(m *machine, data []byte, id stateID) bool {
	return id != dead && len(data) > 0 && !s.Terminated(data) && m.next(id, endOfText) == matched
}

// nextLine returns the offset after the first terminator at or beyond i, or the
// length of the text.
func (s *Searcher) nextLine(data []byte, i int) int {
	if i < len(data) {
		if n := s.Form.Index(data[i:], uint16(s.Terminator)); n >= 0 {
			return i + n + s.unit
		}
	}
	return len(data)
}

// scan runs the DFA from state id over the characters that start in data[i:end],
// and perhaps some more that leave the state as it is. It stops early at the
// character that shows a match, or after one that leads to a state below stop.
func (s *Searcher) scan(m *machine, data []byte, i, end int, id, stop stateID) (int, stateID) {
	for i < end {
		if id == dead {
			n := s.Form.Index(data[i:end], uint16(s.Terminator))
			if n < 0 {
				return end, dead
			}
			i, id = i+n+s.unit, m.idle(textEdge)
		} else {
			from := i
			var to stateID
			var size int
			i, id, to, size = s.run(m.table, data[:end], i, id, stop)
			m.travel(i - from)
			if i == end {
				break
			}
			switch to {
			case looping:
				i = s.skip(m, id, data, i+size)
				continue
			case unknown:
				var c class
				c, size = s.at(data, i)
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
