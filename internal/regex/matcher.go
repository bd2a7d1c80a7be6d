package regex

import (
	"github.com/u16find/u16find/internal/regex/dfa"
	"github.com/u16find/u16find/kernel"
)

const (
	// The filter is judged after this many false candidates: enough to ride out a
	// burst, yet only microseconds if it is hopeless.
	trialCandidates = 256
	// A false candidate costs about as much as the DFA takes over this many units.
	minUnitsPerCandidate = 64
	// A filter that fails its trial is tried again after this many bytes, since
	// text changes. That is about a hundred times the length of a failed trial.
	filterRest = 2 << 20
)

// Matcher searches text of one form. It belongs to one goroutine.
type Matcher struct {
	regexp *Regexp
	form   kernel.Form
	crlf   bool

	// These are set up on first use.
	plan      *plan
	searcher  *dfa.Searcher
	backtrack *backtracker // for matches
	regular   *dfa.Searcher
	irregular *backtracker // for lines
	filter    filter
	state     kernel.State

	candidates, falseCandidates int64
	trialMisses                 int
	trialBytes                  int64
	resting                     int // bytes to search before the filter is used again
	rested                      bool
}

// NewMatcher returns a matcher for text in the given form. With crlf, a CR just
// before LF belongs to the line ending: $ matches before it and no match
// includes it.
func (r *Regexp) NewMatcher(form kernel.Form, crlf bool) *Matcher {
	return &Matcher{regexp: r, form: form, crlf: crlf && !r.opts.NullData}
}

func (m *Matcher) prepare() {
	if m.plan != nil {
		return
	}
	m.plan = m.regexp.plan()
	m.searcher = m.plan.automaton.NewSearcher(m.form, m.crlf)
	m.filter = m.plan.filters[m.form]()
	if !m.plan.exactSpans {
		m.backtrack = &backtracker{tree: m.plan.tree, form: m.form, longest: m.regexp.opts.Syntax != Perl}
	}
	if !m.plan.exactLines {
		m.irregular = &backtracker{tree: m.plan.irregular, form: m.form}
	}
	if m.plan.regular != nil {
		m.regular = m.plan.regular.NewSearcher(m.form, m.crlf)
	}
}

// wholeUnits drops the odd last byte of 16-bit text.
func (m *Matcher) wholeUnits(text []byte) []byte { return text[:len(text)&-m.form.Size()] }

// FindLine returns an offset in the first matching line at or after from, or -1.
// The text is whole lines, the last perhaps unterminated, and from is the start
// of one. The offset lies anywhere from the line's first unit to its terminator,
// or to the end of the text if it has none.
//
// If matching runs away, FindLine returns an error and an offset in the line at
// fault; the search can go on at the next.
func (m *Matcher) FindLine(text []byte, from int) (pos int, err error) {
	m.prepare()
	text = m.wholeUnits(text)
	for from < len(text) {
		// The line counts as a candidate even if no literal led to it.
		counted := m.candidates - m.falseCandidates
		if pos = m.findLikely(text[from:]); pos < 0 {
			break
		}
		if m.plan.exactLines {
			return from + pos, nil
		}
		line, next := m.lineAround(text[from:], pos)
		m.candidates = max(m.candidates, m.falseCandidates+counted+1)
		if m.regular != nil && m.regular.FindLine(text[from+m.lineStart(text[from:], pos):from+next]) >= 0 {
			return from + pos, nil
		}
		if found, err := m.irregular.matches(line); found || err != nil {
			return from + pos, err
		}
		m.falseCandidates++
		from += next
	}
	return -1, nil
}

func (m *Matcher) lineStart(text []byte, pos int) int {
	if i := kernel.LastIndexUnit(text[:pos], m.form, uint16(m.regexp.opts.terminator())); i >= 0 {
		return i + m.form.Size()
	}
	return 0
}

// lineAround returns the line that holds text[pos], without its ending, and the
// offset of the next.
func (m *Matcher) lineAround(text []byte, pos int) (line []byte, next int) {
	size, terminator := m.form.Size(), uint16(m.regexp.opts.terminator())
	start := m.lineStart(text, pos)
	i := kernel.IndexUnit(text[pos:], m.form, terminator)
	if i < 0 {
		return text[start:], len(text)
	}
	end := pos + i
	if m.crlf && end > start && kernel.IndexUnit(text[end-size:end], m.form, '\r') == 0 {
		return text[start : end-size], end + size
	}
	return text[start:end], end + size
}

// findLikely returns an offset in the first line that the DFA accepts, or -1.
func (m *Matcher) findLikely(text []byte) int {
	if m.filter == nil || m.resting > 0 {
		return m.findUnfiltered(text)
	}
	for floor := 0; floor < len(text); {
		at := m.filter.next(&m.state, text, floor)
		if at < 0 {
			m.trialBytes += int64(len(text) - floor)
			break
		}
		m.candidates++
		m.trialBytes += int64(at - floor)
		pos, found := m.searcher.Confirm(text, floor, at, m.plan.filter.lead)
		if found {
			return pos
		}
		m.falseCandidates++
		if floor = pos; m.failsTrial() {
			// This reads one line again at most, as it does not come back here.
			start := m.lineStart(text, floor)
			if pos = m.findUnfiltered(text[start:]); pos >= 0 {
				return start + pos
			}
			break
		}
	}
	return -1
}

func (m *Matcher) findUnfiltered(text []byte) int {
	pos := m.searcher.FindLine(text)
	searched := len(text)
	if pos >= 0 {
		searched = pos + 1
	}
	m.resting = max(m.resting-searched, 0)
	return pos
}

// failsTrial counts a false candidate, and rests the filter if they come too
// close together.
func (m *Matcher) failsTrial() bool {
	if m.trialMisses++; m.trialMisses < trialCandidates {
		return false
	}
	if m.trialBytes < int64(trialCandidates*minUnitsPerCandidate*m.form.Size()) {
		m.resting, m.rested = filterRest, true
	}
	m.trialMisses, m.trialBytes = 0, 0
	return m.resting > 0
}

// Find returns the first match in line that starts at or after from, or -1, -1.
// The line has no terminator, and the text before from is seen by anchors and
// look-behind. The match may be empty. It is the leftmost-longest, or under Perl
// the one that Perl prefers.
//
// Work is shared between calls, so Reset must come before each new line.
func (m *Matcher) Find(line []byte, from int) (start, end int, err error) {
	m.prepare()
	if line = m.wholeUnits(line); from > len(line) {
		return -1, -1, nil
	}
	if m.backtrack != nil {
		return m.backtrack.find(line, from)
	}
	start, end = m.searcher.Find(line, from)
	return start, end, nil
}

// Reset forgets the line that Find was last given.
func (m *Matcher) Reset() {
	if m.searcher != nil {
		m.searcher.Reset()
	}
	if m.backtrack != nil {
		m.backtrack.loaded = false
	}
}

// Describe says in one line which engines search, and which fallbacks they have
// taken so far.
func (m *Matcher) Describe() string {
	m.prepare()
	text := "lazy DFA"
	switch {
	case !m.plan.exactLines:
		text = "backtracking (regexp2) behind a lazy DFA"
	case !m.plan.exactSpans:
		text += " for lines, backtracking (regexp2) for matches"
	}
	if m.filter == nil {
		text += "; no filter"
	} else {
		text += "; " + m.filter.describe(&m.state)
	}
	if m.rested {
		text += "; filter set aside where it was too common"
	}
	if m.searcher.Thrashed() {
		text += "; DFA cache thrashed, fell back to NFA simulation"
	}
	return text
}

// Counts returns how many places a filter has passed to a slower engine, and how
// many of those did not match.
func (m *Matcher) Counts() (candidates, falseCandidates int64) {
	return m.candidates, m.falseCandidates
}
