package regex

import (
	"github.com/u16find/u16find/internal/engine/regex/backtrack"
	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

// ErrRunaway is the error for a line on which backtracking ran out of steps or memory.
var ErrRunaway = backtrack.ErrRunaway

// Matcher searches text of one form. It belongs to one goroutine.
//
// Its methods take whole lines, the last perhaps unterminated, and byte offsets.
// Work is shared between calls, so Reset must come before each new text.
type Matcher struct {
	regexp *Regexp
	crlf   bool
	reader dfa.Reader
	list   *listMatcher // if set, it does all the searching

	// These are set up on first use.
	plan         *plan
	lines, spans *engine
	conditions   []*dfa.Searcher
	regular      *dfa.Searcher
	reads        *dfa.Searcher
	tracer       *dfa.Tracer
	// Backtrackers for the lines of irregular patterns, for spans and for groups.
	irregular, backtracker, capturing *backtrack.Machine

	// These describe the current text.
	line       line // the latest that spans were sought in by backtracking
	stretchEnd int  // of the lines that are searched for spans with no filter
	underWay   int  // the latest answer of reads, or -1
	latest     found
}

// line is the offsets of a line's start, of its ending and of the next line.
type line struct{ start, end, next int }

var noLine = line{-1, -1, -1}

// holds reports whether a match in l may start at the given offset.
func (l line) holds(at int) bool { return l.start <= at && at <= l.end }

// NewMatcher returns a matcher for UTF-8 or UTF-16 text. With crlf, the CRs just
// before an LF belong to the line ending: $ matches before them, and no match
// starts or ends among them.
func (r *Regexp) NewMatcher(form text.Form, crlf bool) *Matcher {
	// Across lines, a Rust pattern must spell out the CR of a line ending.
	crlf = crlf && !r.opts.NullData && (!r.opts.Rust.CRLF || !r.opts.Multiline)
	m := &Matcher{regexp: r, crlf: crlf, reader: dfa.NewReader(r.opts.config(nil), form, crlf), line: noLine, underWay: -1}
	if r.list != nil {
		m.list, m.plan = newListMatcher(r, &m.reader), &plan{opts: r.opts, linesBySpans: true}
	}
	return m
}

func (m *Matcher) prepare() {
	if m.plan == nil {
		m.plan = m.regexp.plan()
	}
}

func (m *Matcher) newBacktracker(tree *syntax.Node, groups int, longest bool) *backtrack.Machine {
	return backtrack.New(backtrack.Config{Tree: tree, Groups: groups, Longest: longest, Multiline: m.Multiline()}, &m.reader)
}

func (m *Matcher) lineEngine() *engine {
	if m.lines == nil {
		m.lines = m.newEngine(m.plan.lines)
	}
	return m.lines
}

func (m *Matcher) spanEngine() *engine {
	if m.spans == nil {
		m.spans = m.newEngine(m.plan.spans)
	}
	return m.spans
}

func (m *Matcher) newEngine(s func() *stage) *engine { return newEngine(s(), m.reader.Form, m.crlf) }

// Multiline reports whether a match may hold line endings.
func (m *Matcher) Multiline() bool { return m.regexp.opts.Multiline }

// Reset forgets the latest text.
func (m *Matcher) Reset() {
	m.reader.Reset()
	if m.list != nil {
		m.list.to = 0
	}
	if m.lines != nil {
		m.lines.reset()
	}
	if m.spans != nil {
		m.spans.reset()
	}
	if m.reads != nil {
		m.reads.Reset()
	}
	m.line, m.stretchEnd, m.underWay = noLine, 0, -1
}

// FindLine returns an offset in the first line at or after from in which a match
// starts, or -1. From is the start of a line. The offset lies anywhere from the
// line's first unit to its terminator, or to the end of the text if it has none.
//
// If matching runs away, FindLine returns an error and an offset in the line at
// fault; the search can go on at the next.
func (m *Matcher) FindLine(data []byte, from int) (pos int, err error) {
	m.prepare()
	data = data[:m.reader.Whole(len(data))]
	if m.plan.linesBySpans && from < len(data) {
		pos, _, err = m.Find(data, from)
		return pos, err
	}
	for from < len(data) {
		e := m.lineEngine()
		matches := e.candidates - e.falseCandidates
		pos = e.findLine(data, from)
		if pos < 0 || m.plan.exactLines {
			return pos, nil
		}
		// The line counts as a candidate even if no filter led to it.
		e.candidates = max(e.candidates, e.falseCandidates+matches+1)
		l := m.lineAround(data, from, pos)
		if found, err := m.lineMatches(data, l); found || err != nil {
			return pos, err
		}
		e.falseCandidates++
		from = l.next
	}
	return -1, nil
}

// lineMatches decides a line that the line stage could not.
func (m *Matcher) lineMatches(data []byte, l line) (bool, error) {
	if m.plan.conditions != nil {
		return m.meetsConditions(data, l), nil
	}
	if m.plan.regular != nil {
		if m.regular == nil {
			m.regular = m.plan.regular().NewSearcher(m.reader.Form, m.crlf)
		}
		if _, found := m.regular.Confirm(data, l.start, l.end); found {
			return true, nil
		}
	}
	if m.irregular == nil {
		m.irregular = m.newBacktracker(m.plan.irregular, m.regexp.source().groups, false)
	}
	match, _, err := m.irregular.Find(data, l.start, l.end, l.start)
	return match.Start >= 0, err
}

// lineAround returns the line that holds data[pos] and starts at or after floor.
func (m *Matcher) lineAround(data []byte, floor, pos int) line {
	start, next := m.reader.Start(data, floor, pos), m.reader.End(data, pos)
	return line{start, start + len(m.reader.Trim(data[start:next], m.crlf)), next}
}

// Describe says in one line which engines search, and which fallbacks they have
// taken so far.
func (m *Matcher) Describe() string {
	m.prepare()
	engines := "lazy DFA"
	switch {
	case m.list != nil:
		return "backtracking, where a needle set finds the decoded text"
	case !m.plan.exactSpans && (!m.plan.exactLines && m.plan.conditions == nil || m.plan.linesBySpans):
		engines = "backtracking behind a lazy DFA"
	case !m.plan.exactSpans && !m.plan.spansByConditions:
		engines += " for lines, backtracking for matches"
	}
	if m.plan.linesBySpans || m.lines == nil && m.spans != nil {
		return engines + "; " + m.spanEngine().describe()
	}
	return engines + "; " + m.lineEngine().describe()
}

// Counts returns how many places a filter has passed to a slower engine, and how
// many of those did not match.
func (m *Matcher) Counts() (candidates, falseCandidates int64) {
	if m.list != nil {
		return m.list.tried, m.list.failed
	}
	for _, e := range []*engine{m.lines, m.spans} {
		if e != nil {
			candidates, falseCandidates = candidates+e.candidates, falseCandidates+e.falseCandidates
		}
	}
	return candidates, falseCandidates
}
