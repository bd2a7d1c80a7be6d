package regex

import (
	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
)

// With no filter, a search for spans goes on for this many bytes past a match
// before it asks the line stage, which is faster but would read the line twice.
const patience = 384

// found is the outcome of one search for a span.
type found struct {
	from       int       // where the search began
	matched    dfa.Match // all that was matched, such as the text before \K
	start, end int       // what is reported
	skipped    bool      // by (*SKIP)(*F)
}

// Find returns the first match that starts at or after from, or -1, -1. The text
// before from is seen by anchors and look-behind. The match may be empty, and an
// empty text is one line. It is the leftmost-longest, or under Perl and Rust the
// one that they prefer.
//
// If matching runs away, Find returns an error and an empty span in the line at fault.
func (m *Matcher) Find(data []byte, from int) (start, end int, err error) {
	start, end, _, err = m.find(data, from, false)
	return start, end, err
}

// FindSoFar is Find for lines that more will follow. It returns a match only if
// those cannot change it. Otherwise pending is the earliest offset, from from to
// len(data), at which the next match may start. The search can go on from there
// in a longer text, which must hold that line and what look-behind reads before it.
func (m *Matcher) FindSoFar(data []byte, from int) (start, end, pending int, err error) {
	return m.find(data, from, m.regexp.opts.Multiline)
}

func (m *Matcher) find(data []byte, from int, partial bool) (start, end, pending int, err error) {
	m.prepare()
	data = data[:m.reader.Whole(len(data))]
	if m.list != nil {
		m.latest.start, m.latest.end, pending, err = m.list.find(data, m.reader.Align(data, from), partial)
		return m.latest.start, m.latest.end, pending, err
	}
	f := &m.latest
	for from <= len(data) {
		f.from, f.skipped = m.reader.Align(data, from), false
		if m.plan.exactSpans {
			err = m.findByAutomaton(data)
		} else {
			err = m.findByBacktracking(data)
		}
		if err != nil {
			return f.start, f.start, f.start, err
		}
		if partial {
			if pending, final := m.pending(data); !final {
				return -1, -1, pending, nil
			}
		}
		switch {
		case f.matched.Start < 0:
			return -1, -1, len(data), nil
		case !f.skipped:
			return f.start, f.end, f.start, nil
		}
		from = max(f.end, f.matched.Start+m.reader.Size())
	}
	return -1, -1, len(data), nil
}

// pending reports whether the latest search found a match that more text cannot
// change, and if not, where the first one may start.
func (m *Matcher) pending(data []byte) (at int, final bool) {
	f := &m.latest
	if m.plan.exactSpans {
		if f.matched.Start >= 0 && !f.matched.Open {
			return 0, true
		}
		return max(f.from, m.spanEngine().UnderWay(data, m.reader.Move(data, f.from, -m.plan.report.early))), false
	}
	if m.underWay < f.from {
		if m.reads == nil {
			m.reads = m.plan.reads().NewSearcher(m.reader.Form, m.crlf)
		}
		m.underWay = m.reads.UnderWay(data, f.from)
	}
	return m.underWay, 0 <= f.matched.Start && f.matched.Start < m.underWay
}

func (m *Matcher) findByAutomaton(data []byte) error {
	f, report := &m.latest, &m.plan.report
	from := f.from
	if report.early > 0 {
		from = m.reader.Move(data, from, -report.early)
	}
	f.matched = m.runSpanStage(data, from)
	switch {
	case f.matched.Start < 0:
		return nil
	case !report.traced:
		f.start, f.end = report.start.in(f.matched, &m.reader, data), report.end.in(f.matched, &m.reader, data)
		return nil
	}
	slots, err := m.trace(data)
	if err != nil {
		f.start = f.matched.Start
		return err
	}
	f.applyMarks(slots)
	return nil
}

// applyMarks derives the span from what was matched and from its groups.
func (f *found) applyMarks(slots []int) {
	f.start, f.end, f.skipped = f.matched.Start, f.matched.End, slots[2*syntax.SkipMark] >= 0
	if keep := slots[2*syntax.KeepMark]; keep >= 0 {
		f.start = keep
	}
	if stop := slots[2*syntax.StopMark]; stop >= 0 {
		f.end = stop
	}
}

// runSpanStage returns the stage's first match at or after from.
func (m *Matcher) runSpanStage(data []byte, from int) dfa.Match {
	e := m.spanEngine()
	if len(e.filters) > 0 {
		match, done := e.findFiltered(data, from)
		if done {
			return match
		}
		from = match.End
	}
	match := m.findUnfiltered(data, from)
	e.backoff.Advance(max(match.End-from, 1))
	return match
}

func (m *Matcher) findUnfiltered(data []byte, from int) dfa.Match {
	if m.plan.opts.Multiline || !shortcut.On("lines-before-spans") {
		return m.spans.Find(data, from, len(data))
	}
	for {
		if m.stretchEnd <= from {
			m.stretchEnd = m.reader.End(data, min(from+patience, len(data)))
		}
		match := m.spans.Find(data, from, m.stretchEnd)
		if match.Start >= 0 || match.End == len(data) {
			return match
		}
		lineStart := m.reader.Start(data, m.stretchEnd, match.End)
		pos := m.lineEngine().findLine(data, lineStart)
		if pos < 0 {
			return dfa.Match{Start: -1, End: len(data)}
		}
		from = max(match.End, m.reader.Start(data, lineStart, pos))
	}
}

// findByBacktracking searches where the automata, which pass too much, lead it.
func (m *Matcher) findByBacktracking(data []byte) error {
	f := &m.latest
	f.matched = dfa.Match{Start: -1}
	if m.plan.opts.Multiline {
		likely := m.runSpanStage(data, f.from)
		if likely.Start < 0 {
			return nil
		}
		m.line = line{0, len(data), len(data)}
		err := m.findInLine(data, likely.Start)
		if f.matched.Start == len(data) && m.reader.Terminated(data) {
			f.matched.Start = -1
		}
		return err
	}
	for from := f.from; from < len(data) || from == len(data) && !m.reader.Terminated(data); from = m.line.next {
		if !m.line.holds(from) {
			start := m.reader.Start(data, 0, from)
			if start == from && len(data) > 0 {
				m.line = m.likelyLine(data, from)
				from = m.line.start
			} else {
				m.line = m.lineAround(data, start, from)
			}
		}
		if from < 0 {
			break
		}
		if err := m.findInLine(data, from); err != nil || f.matched.Start >= 0 || m.line.next == len(data) {
			return err
		}
	}
	return nil
}

// likelyLine returns the first line at or after from, which starts one, that the
// automata accept, or else noLine.
func (m *Matcher) likelyLine(data []byte, from int) line {
	for from < len(data) {
		pos := m.lineEngine().findLine(data, from)
		if pos < 0 {
			break
		}
		l := m.lineAround(data, from, pos)
		if m.plan.conditions == nil || m.meetsConditions(data, l) {
			return l
		}
		from = l.next
	}
	return noLine
}

// findInLine searches m.line.
func (m *Matcher) findInLine(data []byte, from int) error {
	f := &m.latest
	if m.plan.spansByConditions && !m.plan.opts.Multiline && len(data) > 0 {
		// Such a match starts its line, and likelyLine has then chosen that.
		if from == m.line.start {
			f.matched = m.spanEngine().Find(data, from, from)
			f.start, f.end = f.matched.Start, f.matched.End
		}
		return nil
	}
	if m.backtracker == nil {
		m.backtracker = m.newBacktracker(m.plan.tree, m.regexp.source().groups, !m.plan.opts.ordered())
	}
	match, slots, err := m.backtracker.Find(data, m.line.start, m.line.end, from)
	f.matched, f.start = match, from
	if match.Start >= 0 {
		f.applyMarks(slots)
	}
	return err
}
