// Package backtrack matches the patterns that no automaton can, such as those
// with back-references. Like package dfa, it reads UTF-8 and UTF-16 as stored.
package backtrack

import (
	"errors"

	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
)

const (
	// One search may take baseSteps, and stepsPerUnit for each unit of its line: far
	// more than any linear pattern needs. Unlike a time limit, this gives the same
	// answer on every machine. The base is a second or two.
	baseSteps    = 200_000_000
	stepsPerUnit = 200
	// maxFrames allows a group to repeat about a million times, in under 100 MiB.
	maxFrames = 4 << 20
)

// ErrRunaway is the error for a line on which backtracking ran out of steps or
// memory, or recursion went too deep.
var ErrRunaway = errors.New("regular expression exceeded its backtracking limit")

// Config describes a Machine.
type Config struct {
	Tree   *syntax.Node
	Groups int // the tree numbers its marks and groups below this
	// Longest asks for the longest match, not the first that Perl's order finds.
	Longest bool
	// Multiline says that the text may hold terminators, which end lines.
	Multiline bool
}

// A Machine searches for one pattern. It belongs to one goroutine.
type Machine struct {
	program
	Config
	subject

	anchored bool     // every match starts a line
	first    *charSet // holds the first character of every match, or is nil
	// If none starts a run of these characters, no match starts within it. It may be nil.
	passed *charSet

	from      int // where the search began
	stepsLeft int64
	values    []int // of the slots
	stack     []frame
	groups    []int // of the best match so far
}

// New returns a machine for the text that reader divides into characters.
func New(c Config, reader *dfa.Reader) *Machine {
	m := &Machine{program: compile(c.Tree, c.Groups), Config: c, subject: newSubject(reader, c.Multiline)}
	m.values, m.groups = make([]int, m.slots), make([]int, 2*c.Groups)
	if first := m.firstChar(m.start); first != nil {
		m.first = first.set
	}
	switch entry := &m.code[m.start]; {
	case entry.op == opRun && entry.node.Max == syntax.Unbounded:
		// A pattern like .*x has tried all that it could from within that run.
		m.passed = entry.set
	case entry.op != opAssert:
	case entry.node.When == syntax.LineStart:
		m.anchored = true
	case !entry.node.When.Holds(syntax.WordChar, syntax.WordChar):
		m.passed = newCharSet(entry.node.Words())
	}
	return m
}

// Find returns the first match in the line data[lo:hi] that starts at or after
// from, and the start and end of each group, or -1. That slice lasts until the
// next call. With no match, Start is -1.
func (m *Machine) Find(data []byte, lo, hi, from int) (match dfa.Match, groups []int, err error) {
	m.begin(data[:hi], lo, from)
	for start := from; start <= hi; start = m.nextStart(start) {
		if m.first != nil {
			start = m.seek(m.first, start)
		}
		end := m.attempt(start)
		switch {
		case m.stepsLeft < 0:
			return dfa.Match{Start: -1}, nil, ErrRunaway
		case end != none:
			return dfa.Match{Start: start, End: end}, m.groups, nil
		case start == hi || m.anchored && !m.Multiline:
			return dfa.Match{Start: -1}, nil, nil
		}
	}
	return dfa.Match{Start: -1}, nil, nil
}

// MatchAt returns the end of the match that starts at data[at], or -1.
func (m *Machine) MatchAt(data []byte, at int) (end int, err error) {
	m.begin(data, 0, at)
	if end = m.attempt(at); m.stepsLeft < 0 {
		return -1, ErrRunaway
	}
	return end, nil
}

// begin prepares a search of data[lo:].
func (m *Machine) begin(data []byte, lo, from int) {
	m.data, m.lo, m.from = data, lo, from
	m.stepsLeft = baseSteps + stepsPerUnit*int64((len(data)-lo)/m.unit)
	for i := range m.values {
		m.values[i] = none
	}
	m.stack = m.stack[:0]
}

// nextStart returns where to try next after a failure at start, which is not the end.
func (m *Machine) nextStart(start int) int {
	if m.passed != nil {
		if end, _ := m.takeRun(m.passed, false, start, -1); end > start {
			return end
		}
	}
	_, size := m.ahead(start)
	return start + size
}

// attempt returns the end of the match at start, or none, and sets m.groups.
func (m *Machine) attempt(start int) int {
	best := none
	for end := m.run(m.start, start, 0); end != none; {
		if end > best {
			best = end
			copy(m.groups, m.values)
		}
		if !m.Longest || end == len(m.data) {
			break
		}
		pc, at := m.retreat(0)
		if pc == none {
			break
		}
		end = m.run(pc, at, 0)
	}
	return best
}
