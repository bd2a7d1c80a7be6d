package regex

import (
	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/text"
)

// A filter must pay for its candidates with the units of text that it spares the DFA.
const (
	// Any candidate costs about as much as the DFA takes over this many.
	candidatePrice = 20
	// A false one costs this many more, since the DFA is faster where nothing matches.
	missPrice = 40
	// For a pattern tied to the start of a line, the DFA skips most of each line.
	// A false candidate then costs this many times the text that it has dealt with.
	anchoredMissLines = 2
	// Fewer than this fill no vector, and are quickest left to the DFA.
	minFiltered = 40
	// credit is the debt that is put down to chance.
	credit = prefilter.Burst * 256
)

// engine runs a stage for one goroutine. It takes the next of the stage's
// filters, and in the end none, when the text makes one fire in vain too often.
type engine struct {
	*dfa.Searcher
	plans    []filterPlan
	filters  []*liveFilter // each made on first use
	backoff  prefilter.Backoff
	anchored bool
	unit     int // bytes in one

	candidates, falseCandidates int64
	setAside                    bool
}

// liveFilter is a filter with what one goroutine has learnt about it.
type liveFilter struct {
	*filterPlan
	first, later filter // later may be nil
	current      bool   // they are pointed at the current text
	rewinder     *dfa.Rewinder
	// The first of the later needles at or after laterFrom, and the start of its line.
	laterFrom, laterAt, laterLine int
}

func newEngine(s *stage, form text.Form, crlf bool) *engine {
	return &engine{
		Searcher: s.automaton.NewSearcher(form, crlf), plans: s.filters, filters: make([]*liveFilter, len(s.filters)),
		anchored: s.automaton.Anchored(), unit: form.Size(),
	}
}

// reset forgets the latest text.
func (e *engine) reset() {
	e.Reset()
	for _, f := range e.filters {
		if f != nil {
			f.current = false
		}
	}
}

// filter returns the filter to use on data, or nil if there is none.
func (e *engine) filter(data []byte) *liveFilter {
	level := e.backoff.Level()
	if level >= len(e.filters) {
		return nil
	}
	f := e.live(level)
	if !f.current {
		f.current, f.laterAt = true, -1
		f.first.reset(data)
		if f.later != nil {
			f.later.reset(data)
		}
	}
	return f
}

func (e *engine) live(level int) *liveFilter {
	if e.filters[level] == nil {
		p := &e.plans[level]
		e.filters[level] = &liveFilter{filterPlan: p, first: p.newFilter(e.Form), later: p.newLaterFilter(e.Form), rewinder: e.NewRewinder(p.lead)}
	}
	return e.filters[level]
}

// candidate returns the first candidate at or after floor, or -1, and the earliest
// offset, at or after floor, where a match can start.
func (e *engine) candidate(f *liveFilter, data []byte, floor int) (start, at int) {
	for from := floor; ; {
		at = f.first.next(from)
		if at < 0 {
			break
		}
		e.candidates++
		// A filter of units may stop inside a character.
		if f.probes != nil {
			at = e.Align(data, at)
		}
		// The later needles only cost time while most candidates match.
		if f.later != nil && 2*e.falseCandidates >= e.candidates-1 {
			if f.laterAt < at || at < f.laterFrom {
				f.laterFrom, f.laterAt = at, f.later.next(at)
				if f.laterAt < 0 {
					e.falseCandidates++
					break
				}
				f.laterLine = e.Start(data, at, f.laterAt)
			}
			if f.laterLine > at {
				e.falseCandidates++
				from = f.laterLine
				continue
			}
		}
		e.backoff.Advance(at - floor)
		if f.lead.Chars == 0 {
			return at, at
		}
		return f.rewinder.Start(data, from, at), at
	}
	e.backoff.Advance(len(data) - floor)
	return -1, -1
}

// miss counts a false candidate that has dealt with some bytes.
func (e *engine) miss(bytes int) {
	e.falseCandidates++
	cost := (candidatePrice + missPrice) * e.unit
	if e.anchored {
		cost += anchoredMissLines * min(bytes, credit/prefilter.Burst*e.unit)
	}
	e.charge(cost)
}

func (e *engine) charge(cost int) {
	if e.backoff.Spend(cost, credit*e.unit) {
		e.setAside = true
	}
}

// findLine returns an offset in the first line that the DFA accepts, or -1. From is
// the start of a line.
func (e *engine) findLine(data []byte, from int) int {
	floor := from
	for len(data)-floor >= minFiltered*e.unit {
		f := e.filter(data)
		if f == nil {
			break
		}
		start, at := e.candidate(f, data, floor)
		if at < 0 {
			return -1
		}
		if f.proves(data, at, e.Framing) {
			return at
		}
		pos, found := e.Confirm(data, start, at)
		if found {
			e.charge(candidatePrice * e.unit)
			return pos
		}
		floor = pos
		e.miss(pos - start)
	}
	if floor == len(data) {
		return -1
	}
	// This reads one line again at most, as it does not come back here.
	floor = e.Start(data, from, floor)
	pos := e.FindLine(data[floor:])
	if pos < 0 {
		e.backoff.Advance(len(data) - floor)
		return -1
	}
	e.backoff.Advance(pos + 1)
	return floor + pos
}

// findFiltered returns the first match at or after from. If it is left with no
// filter, it returns none, and where to go on without one.
func (e *engine) findFiltered(data []byte, from int) (match dfa.Match, done bool) {
	match = dfa.Match{Start: -1, End: from}
	for len(data)-match.End >= minFiltered*e.unit {
		f := e.filter(data)
		if f == nil {
			return match, false
		}
		start, at := e.candidate(f, data, match.End)
		if at < 0 {
			return dfa.Match{Start: -1, End: len(data)}, true
		}
		match = e.Find(data, start, at)
		if match.Start >= 0 || match.End == len(data) {
			e.charge(candidatePrice * e.unit)
			return match, true
		}
		e.miss(match.End - start)
	}
	return e.Find(data, match.End, len(data)), true
}

func (e *engine) describe() string {
	description := "no filter"
	if len(e.filters) > 0 {
		f := e.live(0)
		description = f.first.describe()
		if f.later != nil {
			description += ", then " + f.later.describe()
		}
	}
	if e.setAside {
		description += "; filter set aside where it was too common"
	}
	if e.Thrashed() {
		description += "; DFA cache thrashed, fell back to NFA simulation"
	}
	return description
}
