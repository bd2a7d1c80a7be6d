package dfa

import (
	"math"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
)

const (
	// A state that more ASCII characters than this lead out of is soon left.
	maxExits = 16
	// Each class takes a step to try, which is too slow past this many.
	maxLoopClasses = 256
	// A skip costs about as much as following this many transitions.
	skipPrice = 12
)

// loop skips, at vector speed, the characters that leave a state as it is, such
// as those of .* or [^"]*.
type loop struct {
	stays  []bool // for each class; nil if the state is not worth skipping in
	exits  simd.UnitSet
	finder *simd.ClassFilter // of the exits
	judge  prefilter.Backoff
}

// skips reports whether the state, which class c leaves as it is, should then skip.
func (m *machine) skips(id stateID, c class) bool {
	if m.purpose >= findStart || id < m.firstBusy() || !simd.Available() || !shortcut.On("loop-skip") {
		return false
	}
	s := m.state(id)
	if s.loop == nil {
		s.loop = m.newLoop(*s)
	}
	return s.loop.stays != nil && s.loop.stays[c]
}

func (m *machine) newLoop(s state) *loop {
	a := m.alphabet
	if len(a.samples) > maxLoopClasses || s.flags&afterCR != 0 {
		return &loop{}
	}
	keeps := func(c class) bool {
		next := m.advance(s, c)
		m.normalise(next.threads)
		return next.flags == s.flags && next.behind == s.behind && slices.Equal(next.threads, s.threads)
	}
	// Spaces are too common to stop for.
	if !keeps(a.classOf(' ')) {
		return &loop{}
	}
	l := &loop{stays: make([]bool, len(a.samples))}
	for c := firstClass; int(c) < len(a.samples); c++ {
		l.stays[c] = keeps(c)
	}
	exits := 0
	for r := range rune(utf8.RuneSelf) {
		// A CR may be part of a line's ending.
		if !l.stays[a.classOf(r)] || r == '\r' {
			l.exits.Add(r, r)
			exits++
		}
	}
	for b := rune(utf8.RuneSelf); a.bytes && b <= math.MaxUint8; b++ {
		if !l.stays[a.classOf(syntax.RawBase+b)] {
			l.exits.AddBytes(byte(b), byte(b))
			exits++
		}
	}
	if exits > maxExits {
		return &loop{}
	}
	for i := a.stretch(utf8.RuneSelf); i < len(a.starts); i++ {
		raw := syntax.IsRaw(a.starts[i]) && i+1 < len(a.starts) && syntax.IsRaw(a.starts[i+1]-1)
		l.exits.High = l.exits.High || !raw && !l.stays[a.classes[i]]
	}
	m.used += 2 * stateOverhead
	return l
}

// skip returns the offset of a character, at or after i, before which the state
// stays as it is. It may be len(data).
func (s *Searcher) skip(m *machine, id stateID, data []byte, i int) int {
	l := m.state(id).loop
	if l.finder == nil {
		// In 8-bit text, any byte beyond ASCII may be an invalid one.
		l.exits.High = l.exits.High || s.unit == 1 && !s.bytes
		l.finder = simd.NewClassFilter([]simd.ClassProbe{{Set: l.exits}}, s.unit, s.BigEndian())
	}
	end := l.finder.Find(data, i)
	if end < 0 {
		end = len(data)
	}
	m.travel(end - i)
	l.judge.Advance(end - i)
	if l.judge.Miss(skipPrice * s.unit) {
		row := m.table[id:][:len(l.stays)]
		for c, to := range row {
			if to == looping {
				row[c] = id
			}
		}
		l.stays = nil
	}
	return end
}
