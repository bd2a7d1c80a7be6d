package dfa

import (
	"slices"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
)

// Lead describes what a match may hold before some place in it.
type Lead struct {
	Chars int            // the most characters
	Over  []*syntax.Node // each of which one of these takes
}

// Takes reports whether r can be among the characters.
func (l Lead) Takes(r rune) bool {
	return slices.ContainsFunc(l.Over, func(n *syntax.Node) bool { return n.Takes(r) })
}

// Wide reports whether the characters may well fill the line, as those of .* do.
func (l Lead) Wide() bool {
	const many = 64
	return l.Chars > many && l.Takes(' ') && l.Takes('e') && l.Takes(',')
}

// A Rewinder goes back from a filter's candidate to where a match might start.
type Rewinder struct {
	searcher *Searcher
	lead     Lead
	wide     bool
	crosses  []bool // for each class
	// acrossLines says that a line's start is no limit.
	acrossLines bool
}

// NewRewinder returns a rewinder over lead, whose nodes are parts of the tree.
func (s *Searcher) NewRewinder(lead Lead) *Rewinder {
	a := s.alphabet
	r := &Rewinder{searcher: s, lead: lead, wide: lead.Wide() || !shortcut.On("rewind"), crosses: make([]bool, len(a.samples))}
	sets, _, _ := distinctSets(&syntax.Node{Op: syntax.Concat, Sub: lead.Over})
	for _, set := range sets {
		a.eachStretch(set, func(i int) { r.crosses[a.classes[i]] = true })
	}
	r.acrossLines = s.automaton.Multiline && r.crosses[a.terminator]
	r.crosses[a.terminator] = r.acrossLines
	return r
}

// Start returns an offset from floor to at. No match that starts from floor to
// just before that offset has the place at or after at.
func (r *Rewinder) Start(data []byte, floor, at int) int {
	s := r.searcher
	switch {
	case r.wide && r.acrossLines:
		return floor
	case r.wide:
		return s.Start(data, floor, at)
	}
	for left := r.lead.Chars; left > 0 && at > floor; left-- {
		known, size := s.knownBefore(data, at)
		c := class(known)
		if c < firstClass || r.acrossLines {
			c, size = s.behind(data, at)
		}
		if !r.crosses[c] {
			break
		}
		at -= size
	}
	return max(at, floor)
}
