package records

import "github.com/u16find/u16find/internal/match"

// selectByTerms selects the units that the pattern does and the terms allow.
func (s *Selector) selectByTerms(b *Batch, p *Part, start, end int) {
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
	t, _ := s.view(p, start, end)
	for i, term := range s.Terms {
		held, err := holds(s.terms[i].For(p.Encoding), t)
		if err != nil {
			p.failure = &failure{start, end, err}
			return false
		}
		if held == term.Absent {
			return true
		}
	}
	s.add(b, p, start, end, 1)
	return true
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
