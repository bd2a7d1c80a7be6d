package regex

import "github.com/u16find/u16find/internal/engine/regex/dfa"

// Pattern returns the index of the pattern that made the match that Find last
// returned in data: the lowest, if several could have.
func (m *Matcher) Pattern(data []byte) (int, error) {
	if m.list != nil {
		return m.list.latest, nil
	}
	if len(m.regexp.source().patterns) == 1 {
		return 0, nil
	}
	slots, err := m.trace(data)
	if err != nil {
		return 0, err
	}
	return m.regexp.source().tagIn(slots), nil
}

// Groups appends to dst the start and end of the match that Find last returned
// in data, and then those of each group of its pattern, or -1, -1 for a group that
// took no part. Among the ways to match that text, groups follow the one that Perl
// prefers.
func (m *Matcher) Groups(dst []int, data []byte) ([]int, error) {
	dst = append(dst, m.latest.start, m.latest.end)
	parsed := m.regexp.source()
	if m.list != nil || len(parsed.patterns) == 1 && parsed.patterns[0].groups == 0 {
		return dst, nil
	}
	slots, err := m.trace(data)
	if err != nil {
		return dst, err
	}
	p := parsed.patterns[parsed.tagIn(slots)]
	return append(dst, slots[2*p.firstGroup:][:2*p.groups]...), nil
}

// MostGroups returns the number of groups in the pattern that has the most.
func (r *Regexp) MostGroups() (most int) {
	for _, p := range r.source().patterns {
		most = max(most, p.groups)
	}
	return most
}

// tagIn returns the index of the pattern whose tag is set.
func (s *source) tagIn(slots []int) int {
	for i := range s.patterns {
		if slots[2*(s.groups+i)] >= 0 {
			return i
		}
	}
	return 0
}

// trace returns the start and end of each mark, group and tag of the latest match.
func (m *Matcher) trace(data []byte) ([]int, error) {
	data = data[:m.reader.Whole(len(data))]
	parsed, f := m.regexp.source(), &m.latest
	groups := parsed.groups + len(parsed.patterns)
	if m.plan.exactSpans {
		if m.tracer == nil {
			tree, _ := unfoldedForSpans(m.plan.tagged())
			m.tracer = dfa.NewTracer(m.plan.opts.config(tree), groups, m.reader.Form, m.crlf)
		}
		if slots := m.tracer.Trace(data, f.matched.Start, f.matched.End); slots != nil {
			return slots, nil
		}
	}
	if m.capturing == nil {
		tree := m.plan.tagged()
		if m.plan.exactSpans {
			tree, _ = unfoldedForSpans(tree)
		}
		m.capturing = m.newBacktracker(tree, groups, !m.plan.opts.ordered())
	}
	within, from := m.line, max(f.from, m.line.start)
	switch {
	case m.plan.opts.Multiline:
		within, from = line{0, len(data), len(data)}, f.matched.Start
	case m.plan.exactSpans:
		within, from = m.lineAround(data, 0, f.matched.Start), f.matched.Start
	}
	_, slots, err := m.capturing.Find(data, within.start, within.end, from)
	return slots, err
}
