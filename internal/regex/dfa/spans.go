package dfa

import (
	"math/bits"

	"github.com/u16find/u16find/internal/regex/syntax"
)

const (
	// checkpointGap is the distance in bytes between the places where failure is
	// remembered. It bounds the text that an attempt can search again in vain.
	checkpointGap = 128
	// Trying each start in turn is quickest on ordinary text, but quadratic at
	// worst. It may waste this many times the line's length, which is enough for
	// \w+x on words, before the starts are found by reading backwards.
	maxWaste = 4
)

// checkpoint is a state of the forward DFA at an offset in the line.
type checkpoint struct {
	offset int
	id     stateID
}

// spanFinder holds what Find knows about the current line.
type spanFinder struct {
	forward, backward *machine
	wasted            int64 // bytes read by attempts that failed
	marked            bool
	starts            []uint64 // a bit for each byte offset where a match starts
	// hopeless holds checkpoints past which nothing was accepted. Without it a
	// pattern like a|a.*b would read to the end of the line after every match.
	hopeless   map[checkpoint]struct{}
	generation int // of the forward DFA, when hopeless was filled
	trail      []checkpoint
}

// Reset forgets the line that Find was last given.
func (s *Searcher) Reset() { s.spans.wasted, s.spans.marked, s.spans.hopeless = 0, false, nil }

// Find returns the first match in line that starts at or after from, or -1, -1.
// All calls between two of Reset must be given the same line.
func (s *Searcher) Find(line []byte, from int) (start, end int) {
	f := &s.spans
	if f.forward == nil {
		a, use := s.automaton, findLongest
		if a.PerlOrder {
			use = findFirst
		}
		f.forward = newMachine(a.forward(), a.alphabet, use, a.CacheBytes)
	}
	if from < len(line) {
		from = Boundary(line, s.form, from)
	}
	for start = from; !f.marked; {
		var behind syntax.Side
		start, behind = s.skipToStart(line, start)
		if end = s.matchEnd(line, start, behind); end >= 0 {
			return start, end
		}
		if start == len(line) || f.forward.anchored {
			return -1, -1
		}
		_, size := s.at(line, start)
		if start += size; f.wasted > maxWaste*int64(len(line)) {
			s.markStarts(line)
		}
	}
	for word, skip := from/64, from%64; word < len(f.starts); word, skip = word+1, 0 {
		if rest := f.starts[word] >> skip; rest != 0 {
			start = word*64 + skip + bits.TrailingZeros64(rest)
			behind, _ := s.before(line, start)
			return start, s.matchEnd(line, start, s.alphabet.sides[behind])
		}
	}
	return -1, -1
}

// skipToStart passes over characters that are known to start no match, and
// returns where it stopped and what lies behind that.
func (s *Searcher) skipToStart(line []byte, i int) (int, syntax.Side) {
	m, sides, unit := s.spans.forward, s.alphabet.sides, s.form.Size()
	c, _ := s.before(line, i)
	behind := sides[c]
	for ; i < len(line) && !m.anchored; i += unit {
		// A start that is not known yet selects row zero, which holds no transitions.
		if c = s.unitBefore(line, i+unit); m.table[m.starts[behind]+c] != dead {
			break
		}
		behind = sides[c]
	}
	return i, behind
}

// markStarts reads the line once, backwards, to find where matches start.
func (s *Searcher) markStarts(line []byte) {
	if a := s.automaton; s.spans.backward == nil {
		s.spans.backward = newMachine(a.backward(), a.alphabet, findStarts, a.CacheBytes)
	}
	s.spans.marked = true
	m := s.spans.backward
	starts := append(s.spans.starts[:0], make([]uint64, len(line)/64+1)...)
	s.spans.starts = starts
	unit := s.form.Size()
	for i, id := len(line), m.idle(syntax.Edge); ; {
		from := i
		for table := &m.table[0]; i > 0; i -= unit {
			to := follow(table, id, uint16(s.unitBefore(line, i)))
			if to < firstState {
				break
			}
			if id = to; id&1 != 0 {
				starts[uint(i)/64] |= 1 << (uint(i) % 64)
			}
		}
		m.travel(from - i)
		c, size := s.before(line, i)
		id = m.next(id, c)
		starts[i/64] |= uint64(id&1) << (i % 64)
		if i == 0 || id == dead {
			return
		}
		i -= size
		m.travel(size)
	}
}

// matchEnd returns the end of the match that starts at line[start], or -1.
func (s *Searcher) matchEnd(line []byte, start int, behind syntax.Side) int {
	f := &s.spans
	m := f.forward
	id := m.begin(behind)
	f.trail = f.trail[:0]
	i, end, unit := start, -1, s.form.Size()
	for check := start | (checkpointGap - 1); id != dead; {
		if i == len(line) {
			if m.next(id, endOfText)&1 != 0 {
				end = i
			}
			break
		}
		if i > check {
			if check = i | (checkpointGap - 1); i-max(start, end) > checkpointGap && f.visit(checkpoint{i, id}) {
				break
			}
		}
		c, size := s.unitBefore(line, i+unit), unit
		if c == unclassified {
			c, size = s.at(line, i)
		}
		if id = m.next(id, c); id&1 != 0 {
			end = i
		}
		i += size
		m.travel(size)
	}
	if end < 0 {
		f.wasted += int64(i - start)
	}
	for _, passed := range f.trail {
		if passed.offset > end {
			f.hopeless[passed] = struct{}{}
		}
	}
	return end
}

// visit notes a checkpoint and reports whether it is known to be hopeless.
func (f *spanFinder) visit(at checkpoint) bool {
	if f.hopeless == nil || f.generation != f.forward.generation {
		f.hopeless, f.generation, f.trail = map[checkpoint]struct{}{}, f.forward.generation, f.trail[:0]
	}
	_, known := f.hopeless[at]
	f.trail = append(f.trail, at)
	return known
}
