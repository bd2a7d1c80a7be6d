package dfa

import "github.com/u16find/u16find/internal/shortcut"

// A Match is what Find has found.
type Match struct {
	// Start is -1 if there is no match. End is then where to go on: no match starts
	// from where the search began to just before there.
	Start, End int
	// Open says that more text after the last line might change the match.
	Open bool
}

// Find returns the first match that starts at or after from, the longest or the
// one that Perl prefers. It may give up once no match is under way past
// data[through]. No match starts after the terminator of the last line.
func (s *Searcher) Find(data []byte, from, through int) Match {
	m := s.endMachine()
	p := progress{at: from, origin: from, id: m.idle(s.sideBehind(data, from))}
	s.overrun.trail = s.overrun.trail[:0]
	if !s.findEnd(m, data, &p, through) {
		return Match{Start: -1, End: p.at}
	}
	open := false
	if p.id != dead {
		open = len(m.state(p.id).threads) > 0
		if open || p.best == unknown && (len(data) == 0 || !s.Terminated(data)) {
			p.take(m.next(p.id, endOfText), 0, 0)
		}
	}
	switch {
	case p.best != unknown:
	case m.oneStart && open:
		return s.Find(data, s.Move(data, p.origin, 1), through)
	default:
		return Match{Start: -1, End: len(data)}
	}
	end := p.end
	s.overrun.finish(p.at, end)
	start := p.origin
	if p.best&originBit == 0 {
		start = s.readBack(s.machine(findStart), data, p.origin, end)
	}
	if start == len(data) && s.Terminated(data) {
		return Match{Start: -1, End: len(data)}
	}
	return Match{Start: start, End: end, Open: open}
}

// endMachine returns the machine that finds ends. Following every start at once
// gives a pattern like e.{30} a state for each way that its starts can overlap.
// Once that shows, a short pattern is better tried from one start after another.
func (s *Searcher) endMachine() *machine {
	const fewStates, statesPerInstruction = 500, 4
	m := s.machine(findEnd)
	if (len(m.states) > fewStates+statesPerInstruction*len(m.code) || m.generation > 0) && !m.oneStart && m.short && !m.multiline && shortcut.On("one-start") {
		m = newMachine(s.automaton, findEnd)
		m.oneStart, s.machines[findEnd], s.overrun.hopeless = true, m, nil
	}
	return m
}

// findEnd moves p to the end of the text, or until no better match can come,
// which leaves it dead. It returns false if it gave up, short of the end.
func (s *Searcher) findEnd(m *machine, data []byte, p *progress, through int) bool {
	busy, careful := m.firstBusy(), s.overrun.tooLong(data)
	for p.at < len(data) {
		limit, stop := len(data), busy
		if p.at < through {
			limit, stop = min(through, limit), firstState
		}
		if careful {
			if p.best != unknown && s.overrun.visit(m, checkpoint{p.at, p.id}) {
				p.id = dead
				return true
			}
			limit = min(limit, p.at|(checkpointGap-1)+1)
		}
		from := p.at
		to, size := s.runSpan(m.table, data[:limit], p, stop, busy)
		m.travel(p.at - from)
		if p.at == limit {
			continue
		}
		switch to {
		case unknown:
			var c class
			c, size = s.ahead(data, p.at)
			to = m.next(p.id, c)
			m.travel(size)
		case looping:
			to = p.id
			if !careful {
				// The last character that is skipped is taken as usual.
				end := s.skip(m, p.id, data, p.at+size)
				_, size = s.behind(data, end)
				p.at = end - size
			}
		}
		switch {
		case to == dead && p.best != unknown:
			p.id = dead
			return true
		case to == dead && m.oneStart && p.id >= busy:
			p.at = s.Move(data, p.origin, 1)
			to, size = m.idle(s.sideBehind(data, p.at)), 0
		case to == dead:
			p.at = s.nextLine(data, p.at)
			if p.at == len(data) {
				p.id = dead
				return true
			}
			to, size = m.idle(s.sideBehind(data, p.at)), 0
		}
		p.take(to, size, busy)
		if to < busy && p.at > through && p.at < len(data) {
			return false
		}
	}
	return true
}

// UnderWay returns the earliest offset, at or after from, where a match might
// start that text after the last line would complete. At the latest it is len(data).
func (s *Searcher) UnderWay(data []byte, from int) int {
	return s.readBack(s.machine(findUnderWay), data, from, len(data))
}

// readBack returns the earliest start, at or after floor, that m reports on its
// way back from end. It must report one.
func (s *Searcher) readBack(m *machine, data []byte, floor, end int) int {
	ahead, _ := s.ahead(data, end)
	start, i := end, end
	for id := m.begin(s.alphabet.sideOf[ahead]); id != dead; {
		to, size := unknown, 0
		if i > 0 {
			var c uint16
			c, size = s.knownBefore(data, i)
			if class(c) != s.alphabet.terminator {
				to = m.table[id+class(c)]
			}
		}
		if to == unknown {
			var c class
			c, size = s.behind(data, i)
			to = m.next(id, c)
		}
		if to >= firstState && to&acceptBit != 0 {
			start = i
		}
		if i <= floor {
			break
		}
		i, id = i-size, to
	}
	m.travel(end - i)
	return start
}
