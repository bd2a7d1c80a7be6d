package needleset

// A stretch is a part of the text in which one engine looks for starts.
type stretch struct {
	engine engine
	end    int

	// A match that starts before trusted holds no long letter. It is no less than end.
	trusted   int
	dense     *dense // nil if there is none yet
	missPrice int    // of the filter
}

type engine uint8

const (
	filtered   engine = iota // the candidates in State.batch are confirmed
	unfiltered               // the dense automaton reads every unit
	everywhere               // the trie is asked at every unit, as a long letter is near
)

// longestStretch bounds the bytes between two choices of an engine.
const longestStretch = 64 << 10

// Find returns the byte offsets of the leftmost match that starts at or after
// from, the longest if several start there, or -1, -1.
//
// It takes time linear in the text up to the match, plus the longest needle. It
// allocates only the first time that a Set needs one of its automata.
func (s *Set) Find(st *State, data []byte, from int) (start, end int) {
	size := s.opts.Form.Size()
	data, from = data[:len(data)&-size], (from+size-1)&-size
	stop := len(data) - s.minLen + size // no match starts here or later
	if len(s.keys) == 0 || from >= stop {
		return -1, -1
	}
	if s.minLen == 0 {
		end, _ = s.trie.longest(data, from)
		return from, end
	}

	// Each engine returns a match, or -1 and a later offset before which none starts.
	work := trieWork{from: from, furthest: from}
	for at := from; at < stop; {
		if at >= st.stretch.end {
			s.planStretch(st, data, at, stop)
		}
		switch st.stretch.engine {
		case filtered:
			start, at = s.confirmBatch(st, &work, data, at)
		case unfiltered:
			start, at = s.readAll(st, data, at)
		default:
			start, at = s.askTrie(st, &work, data, at)
		}
		if start >= 0 {
			st.Candidates++
			return start, at
		}
	}
	return -1, -1
}

// planStretch chooses the engine for the text from the offset at on, and runs its filter.
func (s *Set) planStretch(st *State, data []byte, at, stop int) {
	until := at + min(stop-at, longestStretch)
	if s.longLetters != nil {
		end, trusted := s.longLetters.Stretch(&st.ahead, data, at)
		if !trusted {
			st.stretch = stretch{engine: everywhere, end: end}
			return
		}
		until = min(until, end)
	}
	st.stretch = stretch{engine: unfiltered, end: until, trusted: until, dense: s.denseFor(st)}
	if st.stretch.dense == nil || st.backoff.Level() < len(s.filters) {
		filter := s.filterFor(st)
		s.fillBatch(st, filter, data, at, until)
		st.stretch.engine, st.stretch.end, st.stretch.missPrice = filtered, st.batch.End(), filter.missPrice
	}
}

func (s *Set) confirmBatch(st *State, work *trieWork, data []byte, at int) (start, end int) {
	here := &st.stretch
	for {
		candidate := st.batch.Next(at, here.end)
		if candidate < 0 {
			return -1, max(at, here.end)
		}
		if here.dense == nil {
			start, at = s.askTrie(st, work, data, candidate)
		} else {
			start, at = here.believe(here.dense.confirm(data, candidate, min(here.trusted+s.maxLen, len(data))))
		}
		if start >= 0 {
			return start, at
		}
		st.Candidates++
		st.FalseCandidates++
		st.backoff.Miss(here.missPrice)
	}
}

func (s *Set) readAll(st *State, data []byte, at int) (start, end int) {
	here := &st.stretch
	start, end = here.believe(here.dense.find(&st.trace, data, at, min(here.trusted+s.maxLen, len(data))))
	st.backoff.Advance(end - at)
	return start, end
}

// believe holds what the dense automaton reports, a match or -1 and an offset, to
// the trusted text. Further on, it may have passed over a long letter.
func (s *stretch) believe(start, end int) (int, int) {
	if start < 0 || start >= s.trusted {
		return -1, min(end, s.trusted)
	}
	return start, end
}

// trieWork is what one search has spent on the trie.
type trieWork struct {
	from, furthest int   // the bytes that it has seen
	wasted         int64 // units that it has read in vain
}

// askTrie looks for a match at one offset, and turns to the sparse automaton if
// the trie has lately read too much in vain.
func (s *Set) askTrie(st *State, work *trieWork, data []byte, at int) (start, end int) {
	size := s.opts.Form.Size()
	if st.Words && at > 0 && wordCharacters().has(s.opts.Form.Last(data[:at])) {
		return -1, at + size
	}
	end, reached := s.trie.longest(data, at)
	if end >= 0 {
		return at, end
	}
	work.wasted, work.furthest = work.wasted+int64((reached-at)>>(size-1)), max(work.furthest, reached)
	if work.wasted <= s.patience*int64(work.furthest-work.from) {
		return -1, at + size
	}
	st.handovers++
	return -1, s.automaton().skip(data, at)
}
