package literal

import "github.com/u16find/u16find/internal/shortcut"

// A Scanner searches one text at a time, for one goroutine. Knowing that the text
// stays the same, it keeps what its filters have found beyond the last match.
type Scanner struct {
	State
	finder *Finder
	data   []byte
	floor  int // what the State remembers holds only from this offset on
}

// NewScanner returns a Scanner for the empty text.
//
// With words, the caller has no use for a match that has a letter, a digit or an
// underscore just before or after it. The Scanner may then leave such matches
// out, but need not.
func (f *Finder) NewScanner(words bool) *Scanner {
	s := &Scanner{finder: f}
	s.set.Words = words && shortcut.On("whole-words")
	s.adopt(f)
	return s
}

// Reset points s at data, which must not change until the next Reset.
func (s *Scanner) Reset(data []byte) {
	s.data, s.floor = s.finder.wholeUnits(data), 0
	s.forget(s.finder)
}

// Find is like [Finder.Find]. It is fastest if from lies beyond the start of the
// previous match.
func (s *Scanner) Find(from int) (start, end int) {
	if from < s.floor {
		s.forget(s.finder)
	}
	start, end = s.finder.resume(&s.State, s.data, from)
	s.floor = start + 1
	if start < 0 {
		s.floor = len(s.data) + 1
	}
	return start, end
}

// FindOverlapping is like [Finder.FindOverlapping].
func (s *Scanner) FindOverlapping(start, end int) (int, int) {
	start, end, from := s.finder.overlapping(s.data, start, end)
	if start >= 0 {
		return start, end
	}
	return s.Find(from)
}

// Shorter is like [Finder.Shorter].
func (s *Scanner) Shorter(start, end int) int { return s.finder.Shorter(s.data, start, end) }

// Describe is like [Finder.Describe].
func (s *Scanner) Describe() string { return s.finder.Describe(&s.State) }
