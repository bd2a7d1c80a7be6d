package regex

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/engine/regex/backtrack"
	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

// A List is Perl patterns that are too many to compile in advance. A Locator says
// which may match where, and only those are written out and tried. They have no
// groups, match no empty text, and look behind only within the line.
type List struct {
	Pattern    func(i int) string
	Named      []string // has the characters that the patterns spell out
	Newlines   int      // the most that a match holds
	NewLocator func(form text.Form) Locator
}

// A Locator finds candidates for one goroutine.
type Locator interface {
	// Locate appends a candidate for every match that starts in data[from:to], in
	// the order of Start and then of Pattern. It chooses to, beyond from.
	Locate(dst []Candidate, data []byte, from int) (found []Candidate, to int)
	// Continues reports whether a match may run over the ending of a line.
	Continues(line []byte) bool
}

// A Candidate is an offset at which a match of a pattern may start.
type Candidate struct{ Start, Pattern int }

// CompileList returns a Regexp that matches as if Compile had been given the patterns.
func CompileList(list *List, opts Options) *Regexp {
	facts := &source{named: nonASCII(list.Named)}
	facts.hasCR = slices.ContainsFunc(list.Named, func(s string) bool { return strings.Contains(s, "\r") })
	return &Regexp{opts: opts, list: list, hasCR: facts.hasCR, source: func() *source { return facts }}
}

// maxCompiled bounds the patterns that a listMatcher keeps compiled, by their bytes.
// Each takes up to about a hundred in memory.
const maxCompiled = 1 << 19

// listMatcher is the part of a Matcher that serves a List.
type listMatcher struct {
	*List
	locator  Locator
	reader   *dfa.Reader
	opts     Options
	parser   *syntax.Parser
	machines map[int]*backtrack.Machine
	compiled int // the bytes of their patterns

	candidates []Candidate // all that start from from to to
	from, to   int
	latest     int // the pattern of the latest match

	tried, failed int64
}

func newListMatcher(r *Regexp, reader *dfa.Reader) *listMatcher {
	return &listMatcher{
		List: r.list, locator: r.list.NewLocator(reader.Form), reader: reader, opts: r.opts, parser: r.opts.parser(),
		machines: map[int]*backtrack.Machine{},
	}
}

// find is Matcher.find.
func (m *listMatcher) find(data []byte, from int, partial bool) (start, end, pending int, err error) {
	limit := len(data)
	if partial {
		limit = max(from, m.undecided(data))
	}
	for ; from < limit; from = m.to {
		if from < m.from || from >= m.to {
			m.from = from
			m.candidates, m.to = m.locator.Locate(m.candidates[:0], data, from)
		}
		next, _ := slices.BinarySearchFunc(m.candidates, from, func(c Candidate, at int) int { return c.Start - at })
		for _, c := range m.candidates[next:] {
			if c.Start >= limit {
				break
			}
			m.tried++
			if end, err = m.machine(c.Pattern).MatchAt(data, c.Start); end >= 0 || err != nil {
				m.latest = c.Pattern
				return c.Start, max(c.Start, end), c.Start, err
			}
			m.failed++
		}
	}
	return -1, -1, limit, nil
}

// undecided returns the start of the last lines, if a match in them may go on in the next.
func (m *listMatcher) undecided(data []byte) int {
	at := len(data)
	for lines := 0; lines < m.Newlines && at > 0; lines++ {
		start := m.reader.Start(data, 0, at-m.reader.Size())
		if !m.locator.Continues(data[start:at]) {
			break
		}
		at = start
	}
	return at
}

// machine returns the backtracker for a pattern.
func (m *listMatcher) machine(i int) *backtrack.Machine {
	if machine := m.machines[i]; machine != nil {
		return machine
	}
	pattern := m.Pattern(i)
	if m.compiled += len(pattern); m.compiled > maxCompiled {
		clear(m.machines)
		m.compiled = len(pattern)
	}
	tree, err := m.parser.Parse(pattern)
	if err != nil {
		panic(fmt.Sprintf("regex: pattern %d of a List: %v", i, err)) // a program wrote it, not the user
	}
	m.parser.Named = m.parser.Named[:0]
	// Each attempt has the whole text, so ^ and $ must know the ends of lines.
	m.machines[i] = backtrack.New(backtrack.Config{Tree: tree, Groups: syntax.Marks, Multiline: true}, m.reader)
	return m.machines[i]
}

// Prefixes yields each pattern of a List that matches the start of data, in order,
// with the end of its match. It takes the place of Reset.
func (m *Matcher) Prefixes(data []byte) iter.Seq2[int, int] {
	return func(yield func(pattern, end int) bool) {
		m.Reset()
		l := m.list
		l.candidates, _ = l.locator.Locate(l.candidates[:0], data, 0)
		for _, c := range l.candidates {
			if c.Start > 0 {
				return
			}
			if end, _ := l.machine(c.Pattern).MatchAt(data, 0); end >= 0 && !yield(c.Pattern, end) {
				return
			}
		}
	}
}
