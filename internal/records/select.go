package records

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/kernel"
)

// A Selector finds what parts hold by themselves. It is for one goroutine.
type Selector struct {
	finder
	Range Range // of the input in hand

	terms        []*match.Matchers
	recordStarts *match.Matchers
	mode         selectorMode
	numbers      bool        // see Query.countsLines
	matched      []match.Hit // see NoteMatches
	notes        bool
	scratch      []group
}

// A selectorMode fills in the selection of p's whole units from start to end.
type selectorMode func(s *Selector, b *Batch, p *Part, start, end int)

// NewSelector returns a Selector for q.
func NewSelector(q *Query) *Selector {
	s := &Selector{finder: newFinder(q), Range: Everything, numbers: q.countsLines()}
	for _, term := range q.Terms {
		s.terms = append(s.terms, term.Pattern.NewMatchers(s.readings))
	}
	if q.Record != nil {
		s.recordStarts = q.Record.NewMatchers(s.readings)
	}
	switch {
	case q.Mode.SelectsMatches():
		s.mode = (*Selector).selectMatches
	case len(q.Terms) > 0:
		s.mode = (*Selector).selectByTerms
	case q.tallies():
		s.mode = (*Selector).tally
	case q.records():
		s.mode = (*Selector).selectRecording
	case q.Invert:
		s.mode = (*Selector).selectOthers
	default:
		s.mode = (*Selector).selectMatching
	}
	return s
}

// tallies reports whether units need only be counted, not told apart.
func (q *Query) tallies() bool {
	return q.Mode == CountLines && q.MaxCount == Unlimited && !q.Contiguous
}

// Explain adds what the matchers have done to r.
func (s *Selector) Explain(r *match.Report) { s.matchers.Explain(r) }

// Holds reports whether t, which is in a run of encoding e, has a match or cannot be searched.
func (s *Selector) Holds(t match.Text, e charset.Encoding) bool {
	s.readings.Forget() // t may be a part of a line, and what is remembered depends on blocks
	held, err := holds(s.matchers.For(e), t)
	return held || err != nil
}

// Prefilter is as match.Pattern's, for the main pattern.
func (s *Selector) Prefilter(t *match.Text, e charset.Encoding) *kernel.Finder {
	return s.Pattern.Prefilter(s.readings, t, e)
}

// NoteMatches makes s note where it finds matches in code pages, until Matches is called.
func (s *Selector) NoteMatches() {
	s.matched, s.notes = s.matched[:0], s.Pattern.NonASCII && s.Record == nil
}

// Matches returns what has been noted, in order and as offsets in the parts' window: each from
// a line's first match, or from its start, to its end. It need not be complete.
func (s *Selector) Matches() []match.Hit {
	s.notes = false
	return s.matched
}

// Readings returns what s reads 8-bit text by.
func (s *Selector) Readings() match.Readings { return s.readings }

// Select searches p, which is one of b's parts.
func (s *Selector) Select(b *Batch, p *Part) {
	p.framing = s.Pattern.Framing(p.Encoding)
	s.readings.Forget()
	if !s.waitsForOrder(p) {
		s.search(b, p)
		b.selected += p.count
	}
	s.place(p, p.Text.Hi) // while the text is in this core's cache
	if len(p.groups) > 0 && s.Detail.Readable {
		first := len(b.choices)
		b.choices = append(b.choices, s.readings.Chosen(&p.Text)...)
		p.choices = b.choices[first:]
	}
}

// search is Select for a part that is known to be ready.
func (s *Selector) search(b *Batch, p *Part) {
	p.first, p.last = p.Text.Lo, p.Text.Hi
	switch {
	case p.Barren && !p.isPiece():
	case s.countsWide(p.Encoding):
		s.tallyWide(p)
	case p.isPiece() && !s.Mode.SelectsMatches():
		s.searchPiece(b, p)
	default:
		if s.Record != nil {
			s.findWholeRecords(p)
		}
		s.selectFrom(b, p, p.first)
	}
}

// selectFrom selects among p's whole units from start on.
func (s *Selector) selectFrom(b *Batch, p *Part, start int) {
	p.groups, p.recorded, p.count, p.failure = nil, recording{}, 0, nil
	end := p.last
	if s.Range != Everything && !p.isPiece() {
		u := s.units(p)
		start = u.from(s.Range.Start, start, end)
		end = u.from(s.Range.End, start, end)
	}
	if start == end {
		return
	}
	s.mode(s, b, p, start, end)
	if len(p.groups) > 1 && s.showsContext(p.Encoding) {
		s.fillContext(b, p)
	}
}

func (s *Selector) units(p *Part) units {
	u := units{Query: s.Query, part: p}
	if s.recordStarts != nil {
		u.starts = s.recordStarts.For(p.Encoding)
	}
	return u
}

// limit returns how many selected units or matches of p can be of any use.
func (s *Selector) limit(p *Part) int64 {
	if s.Mode == Lines && s.shows(p.Encoding) == showsNothing {
		return 1
	}
	return s.MaxCount
}

// A walk steps through the units of a part that hold the main pattern.
type walk struct {
	units
	matcher match.Matcher
	base    int
	noted   *[]match.Hit // nil unless the matches are noted
	at, end int          // what is left; end comes forward to a failure
}

func (s *Selector) walk(p *Part, start, end int) walk {
	m, t, base := s.matcher(p, start, end)
	m.Reset(t)
	w := walk{units: s.units(p), matcher: m, base: base, at: start, end: end}
	if s.notes && p.Encoding == charset.UTF8 && p.Offsets == nil && !p.Text.IsPlain() {
		w.noted = &s.matched
	}
	return w
}

// next passes the next matching unit, and returns a position in it, or -1.
func (w *walk) next() int {
	if w.at >= w.end {
		return -1
	}
	at, err := w.matcher.FindLine(w.at - w.base)
	if at < 0 {
		return -1
	}
	at += w.base
	end := w.units.end(at, w.end)
	if err != nil {
		w.end = w.start(w.at, at)
		w.part.failure = &failure{w.end, end, err}
		return -1
	}
	if len(w.part.Hits) > 0 {
		end = w.part.pastHits(&w.units, end, w.end)
	}
	if w.noted != nil {
		*w.noted = append(*w.noted, match.Hit{Start: w.part.Text.At + at, End: w.part.Text.At + end})
	}
	w.at = end
	return at
}

// tally counts the selected units.
func (s *Selector) tally(_ *Batch, p *Part, start, end int) {
	w := s.walk(p, start, end)
	for floor := start; ; floor = w.at {
		at := w.next()
		if at < 0 {
			break
		}
		if len(p.Hits) > 0 { // a match may cover several units
			p.count += w.count(w.start(floor, at), w.at)
		} else {
			p.count++
		}
	}
	if s.Invert {
		p.count = w.count(start, w.end) - p.count
	}
}

// selectMatching selects the units that hold the pattern.
func (s *Selector) selectMatching(b *Batch, p *Part, start, end int) {
	first := len(b.groups)
	s.addMatching(b, p, start, end)
	p.groups = b.since(first)
}

func (s *Selector) addMatching(b *Batch, p *Part, start, end int) {
	w, limit := s.walk(p, start, end), s.limit(p)
	for int64(p.count) < limit {
		floor := w.at
		at := w.next()
		if at < 0 {
			break
		}
		s.add(b, p, w.start(floor, at), w.at)
	}
}

// selectOthers selects the units that do not.
func (s *Selector) selectOthers(b *Batch, p *Part, start, end int) {
	w, first, limit := s.walk(p, start, end), len(b.groups), s.limit(p)
	for at := 0; at >= 0 && int64(p.count) < limit; {
		from := w.at
		at = w.next()
		to := w.end
		if at >= 0 {
			to = w.start(from, at)
		}
		if from < to {
			g := s.appendGroup(b, p, from, to)
			g.count = w.count(from, to)
			p.count += g.count
		}
	}
	p.groups = b.since(first)
}

// add selects a unit, in one group with those just before if it can.
func (s *Selector) add(b *Batch, p *Part, start, end int) {
	if p.count > 0 && !p.Listed {
		if last := &b.groups[len(b.groups)-1]; last.end == start {
			last.end, last.count, p.count = end, last.count+1, p.count+1
			return
		}
	}
	s.appendGroup(b, p, start, end).count = 1
	p.count++
}

// appendGroup adds selected units to b. It fills the group in place: copying one
// just after building it stalls the processor.
func (s *Selector) appendGroup(b *Batch, p *Part, start, end int) *group {
	b.groups = append(b.groups, group{})
	g := &b.groups[len(b.groups)-1]
	g.start, g.end = start, end
	if s.numbers {
		g.line = p.linesBefore(start)
	}
	return g
}

// fillContext adds the context that lies between p's groups.
func (s *Selector) fillContext(b *Batch, p *Part) {
	s.scratch = append(s.scratch[:0], p.groups...)
	first, u := len(b.groups)-len(p.groups), s.units(p)
	b.groups = b.groups[:first+1]
	for i, g := range s.scratch[1:] {
		from := s.scratch[i].end
		after, _ := u.forward(from, g.start, s.After)
		before := u.back(after, g.start, s.Before)
		if before == after {
			after, before = g.start, g.start
		}
		if from < after {
			b.groups = append(b.groups, s.newGroup(p, from, after, context))
		}
		if before < g.start {
			b.groups = append(b.groups, s.groupBefore(p, before, g))
		}
		b.groups = append(b.groups, g)
	}
	p.groups = b.since(first)
}

// groupBefore returns the context from start up to g. It counts back from g,
// which is near.
func (s *Selector) groupBefore(p *Part, start int, g group) group {
	before := group{start: start, end: g.start, role: context}
	if s.countsLines() {
		p.lines = meter{g.start - p.Text.Lo, g.line}
		before.line = p.linesBefore(start)
	}
	return before
}

// searchPiece notes which patterns a piece of a long line holds, and where
// its matches are if those are shown without the line.
func (s *Selector) searchPiece(b *Batch, p *Part) {
	var err error
	p.found, err = s.examine(p, p.Text.Lo, p.Text.Hi)
	switch {
	case err != nil:
		p.failure = &failure{p.Text.Lo, p.Text.Hi, err}
	case p.found.pattern && !s.Invert && s.shows(p.Encoding) == showsMatches:
		s.findMatches(b, p, p.Text.Lo, p.Text.Hi, matches, Unlimited)
	}
}

// countsWide reports whether text in encoding e is counted as it would be
// printed, where each wide string with a match is a line of its own.
func (q *Query) countsWide(e charset.Encoding) bool {
	return e == charset.Binary && q.tallies() && !q.Invert && len(q.Terms) == 0 && q.Record == nil
}
