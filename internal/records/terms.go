package records

import "github.com/u16find/u16find/internal/match"

// selectByTerms selects the units that the pattern does and the terms allow.
func (s *Selector) selectByTerms(b *Batch, p *Part, start, end int) {
	if p.framing.AtNUL && s.Record == nil && (!s.Invert || !s.Terms[0].Absent) {
		s.selectStringsByTerms(b, p, start, end)
		return
	}
	w, first, limit := s.walk(p, start, end), len(b.groups), s.limit(p)
	for at := 0; at >= 0 && int64(p.count) < limit; {
		from := w.at
		at = w.next()
		matchStart, matchEnd := w.end, w.end
		if at >= 0 {
			matchStart, matchEnd = w.start(from, at), w.at
		}
		if !s.Invert && at >= 0 && !s.addIfAllowed(b, p, matchStart, matchEnd) {
			break
		}
		for s.Invert && from < matchStart {
			unitEnd := w.units.end(from, matchStart)
			if !s.addIfAllowed(b, p, from, unitEnd) {
				at = -1
				break
			}
			from = unitEnd
		}
	}
	p.groups = b.since(first)
}

// addIfAllowed selects a unit if the terms allow it. It reports false if a
// matcher gives up on it.
func (s *Selector) addIfAllowed(b *Batch, p *Part, start, end int) bool {
	allowed, err := s.termsAllow(p, start, end, 0)
	switch {
	case err != nil:
		p.failure = &failure{start, end, err}
	case allowed:
		s.add(b, p, start, end)
	}
	return err == nil
}

// termsAllow reports whether the terms from the given one on allow p from start to end.
func (s *Selector) termsAllow(p *Part, start, end, first int) (bool, error) {
	t, _ := s.view(p, start, end)
	for i := first; i < len(s.terms); i++ {
		if held, err := holds(s.terms[i].For(p.Encoding), t); err != nil || held == s.Terms[i].Absent {
			return false, err
		}
	}
	return true, nil
}

// selectStringsByTerms is selectByTerms for binary data whose lines end at NULs. A wide string
// is spread over many such lines. It is judged as a whole, and counts for the line of its first
// match. Under Invert that is a match of the first term.
func (s *Selector) selectStringsByTerms(b *Batch, p *Part, start, end int) {
	first, limit := len(b.groups), s.limit(p)
	defer func() { p.groups = b.since(first) }()
	lead, pattern := s.matchers, s.Pattern
	if s.Invert {
		lead, pattern = s.terms[0], s.Terms[0].Pattern
	}
	// The first match of a string may lie before start.
	it := pattern.Iterate(lead.For(p.Encoding), p.Text.Owning(0, end), p.Encoding)
	if p.Listed && !s.Invert {
		it, _ = s.iterate(p, p.Text.Lo, end)
	}
	for stringEnd, lineEnd, selectedEnd := 0, start, start; int64(p.count) < limit; {
		hit, err := it.Next()
		if hit.Start < 0 || hit.Start >= end {
			return
		}
		var lo, hi int
		switch wide := hit.Encoding.UnitSize() > 1; {
		case wide && hit.End > stringEnd:
			lo, hi = pattern.Around(&p.Text, hit)
			stringEnd = hi
		case !wide && hit.Start >= lineEnd:
			lo, hi = p.lineStart(lineEnd, hit.Start), p.lineEnd(max(hit.Start, min(hit.End, end)-1), end)
			lineEnd = hi
		default:
			continue
		}
		if hit.Start < selectedEnd {
			continue
		}
		allowed := false
		if err == nil {
			allowed, err = s.allowsBesideLead(p, lo, hi)
		}
		lo, hi = p.lineStart(selectedEnd, hit.Start), p.lineEnd(hit.Start, end)
		if err != nil {
			p.failure = &failure{lo, hi, err}
			return
		}
		if allowed {
			s.add(b, p, lo, hi)
			selectedEnd = hi
		}
	}
}

// allowsBesideLead reports whether the other patterns allow a string that selectStringsByTerms has found.
func (s *Selector) allowsBesideLead(p *Part, start, end int) (bool, error) {
	if !s.Invert {
		return s.termsAllow(p, start, end, 0)
	}
	t, _ := s.view(p, start, end)
	if held, err := holds(s.matchers.For(p.Encoding), t); held || err != nil {
		return false, err
	}
	return s.termsAllow(p, start, end, 1)
}

// examine returns which patterns p holds from start to end.
func (s *Selector) examine(p *Part, start, end int) (f findings, err error) {
	m, t, _ := s.matcher(p, start, end)
	f.pattern, err = holds(m, t)
	t, _ = s.view(p, start, end)
	for i := 0; i < len(s.terms) && err == nil; i++ {
		var held bool
		held, err = holds(s.terms[i].For(p.Encoding), t)
		if held {
			f.addTerm(i, len(s.terms))
		}
	}
	return f, err
}

func holds(m match.Matcher, t match.Text) (bool, error) {
	m.Reset(t)
	at, err := m.FindLine(t.Lo)
	return at >= 0 && err == nil, err
}
