package dfa

const (
	// streams is how many stretches of text are searched in lockstep. A transition
	// waits some five cycles for the load before it; four independent ones fill
	// that time, and their states and addresses still fit in registers.
	streams = 4
	// A stream shorter than this, in bytes, does not repay finding its first line.
	minStream = 256
	// Longer streams gain nothing, and waste more when the first holds a match.
	maxStream = 8 << 10
	// A stall costs about what lockstep saves over this many bytes of each stream.
	stallCost = 12
	// Lockstep is given up once stalls have cost this much more than it has saved.
	stallCredit = 4 * stallCost
)

// streamSet is adjacent stretches of text, all but the first starting at a line,
// and the progress through each.
type streamSet struct {
	bounds [streams + 1]int
	at     [streams]int
	ids    [streams]stateID
}

// room returns how far every stream can go.
func (l *streamSet) room() int {
	room := l.bounds[streams]
	for k, at := range l.at {
		room = min(room, l.bounds[k+1]-at)
	}
	return room
}

// scanStreams goes on from state id at data[i], in streams of about the given size.
// It returns as scan does.
func (s *Searcher) scanStreams(m *machine, data []byte, i int, id stateID, size int) (int, stateID) {
	if s.unit == 1 && s.pairs == nil {
		s.pairs = new([1 << 16]uint16)
	}
	l := streamSet{bounds: [streams + 1]int{i}}
	for k := range streams {
		l.bounds[k+1] = s.nextLine(data, max(i+(k+1)*size-s.unit, l.bounds[k]))
		l.at[k], l.ids[k] = l.bounds[k], m.idle(textEdge)
	}
	l.ids[0] = id
	generation := m.generation
	for credit := stallCredit; credit > 0 && l.room() > 0 && s.stepStreams(m, data, &l); {
		if room := l.room(); room > 0 {
			done := s.runStreams(m.table, data, &l.at, &l.ids, room)
			m.travel(streams * done)
			credit += done - stallCost
		}
	}
	// Finishing in order finds the first match, whichever stream met one.
	for k := 0; k < streams && id != matched && i < len(data); k++ {
		if m.generation != generation {
			l.at[k], l.ids[k] = s.Start(data, 0, l.bounds[k]), m.idle(textEdge)
		}
		i, id = s.scan(m, data, l.at[k], l.bounds[k+1], l.ids[k], firstState)
	}
	return i, id
}

// stepStreams takes each stream past one character, learning what the lockstep did
// not know. It fails at a match, or if the cache is emptied.
func (s *Searcher) stepStreams(m *machine, data []byte, l *streamSet) bool {
	generation := m.generation
	for k, i := range l.at {
		c, size := s.at(data, i)
		if s.pairs != nil {
			s.learnPairs(data[i:i+size], c)
		}
		id := m.next(l.ids[k], c)
		if id < firstState || m.generation != generation {
			return false
		}
		l.at[k], l.ids[k] = i+size, id
	}
	return true
}
