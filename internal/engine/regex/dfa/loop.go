package dfa

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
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
	valid  bool // every valid character beyond ASCII stays
	ascii  *simd.ClassFilter
	beyond *simd.ClassFilter // passes over what is beyond ASCII too
	judge  prefilter.Backoff
}

// skips reports whether the state, which class c leaves as it is, should then skip.
func (m *machine) skips(id stateID, c class) bool {
	if m.purpose >= findStart || id < m.firstBusy() || !simd.Available() {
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
	l := &loop{stays: make([]bool, len(a.samples)), valid: true}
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
	if exits > maxExits {
		return &loop{}
	}
	for i := a.stretch(utf8.RuneSelf); i < len(a.starts); i++ {
		raw := syntax.IsRaw(a.starts[i]) && i+1 < len(a.starts) && syntax.IsRaw(a.starts[i+1]-1)
		l.valid = l.valid && (raw || l.stays[a.classes[i]])
	}
	m.used += 2 * stateOverhead
	return l
}

// skip returns the offset of a character, at or after i, before which the state
// stays as it is. It may be len(data).
func (s *Searcher) skip(m *machine, id stateID, data []byte, i int) int {
	l := m.state(id).loop
	if l.ascii == nil {
		exits := l.exits
		l.beyond = simd.NewClassFilter([]simd.ClassProbe{{Set: exits}}, s.unit, s.BigEndian())
		exits.High = !l.valid || s.unit == 1
		l.ascii = simd.NewClassFilter([]simd.ClassProbe{{Set: exits}}, s.unit, s.BigEndian())
	}
	end := findOrEnd(l.ascii, data, i)
	if s.unit == 1 && end < len(data) && data[end] >= utf8.RuneSelf && l.valid && !s.bytes {
		// Text that is often invalid must not be filtered far ahead each time.
		const reach = 1 << 10
		part := data[:min(end+reach, len(data))]
		end += simd.ValidPrefix(part[end:findOrEnd(l.beyond, part, end)])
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

func findOrEnd(classes *simd.ClassFilter, data []byte, from int) int {
	if at := classes.Find(data, from); at >= 0 {
		return at
	}
	return len(data)
}
