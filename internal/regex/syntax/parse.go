package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Dialect is a pattern language.
type Dialect uint8

// The languages of grep's -G, -E and -P.
const (
	Basic Dialect = iota
	Extended
	Perl
)

// maxDepth bounds nesting, and so the recursion of everything that walks a
// tree. It is four times what PCRE2 allows.
const maxDepth = 1000

// Parser parses patterns and gathers facts about all that it has seen.
type Parser struct {
	Dialect Dialect
	Fold    bool
	// NullData says that a line may hold newlines.
	NullData bool

	Warnings []string
	HasCR    bool    // a CR is spelled out
	Named    []Range // non-ASCII characters spelled out, except in negated brackets
	// Groups is the number of capture groups so far. Each pattern's groups are
	// numbered after those of the one before, so that trees can be joined.
	Groups int
}

// Parse returns the tree of one pattern.
func (p *Parser) Parse(pattern string) (*Node, error) {
	var tree *Node
	c := cursor{Parser: p, pattern: pattern, rest: pattern}
	if p.Dialect == Perl {
		tree = parsePerl(&c)
	} else {
		tree = parsePOSIX(&c)
	}
	if c.err != nil {
		return nil, c.err
	}
	return tree, nil
}

// Error is a fault in a pattern.
type Error struct {
	Cause   string
	Pattern string
	Offset  int // in bytes
}

func (e *Error) Error() string {
	// A longer excerpt would bury the cause.
	const context = 40
	before, after := []rune(e.Pattern[:e.Offset]), []rune(e.Pattern[e.Offset:])
	excerpt := string(before[max(0, len(before)-context):]) + string(after[:min(len(after), context)])
	if len(before) > context {
		excerpt = "..." + excerpt
	}
	if len(after) > context {
		excerpt += "..."
	}
	return fmt.Sprintf("%s at character %d of '%s'", e.Cause, len(before)+1, excerpt)
}

// cursor is a position in a pattern. After a fault it is at the end, so that
// the parsers unwind without checking at every step.
type cursor struct {
	*Parser
	pattern, rest string
	depth         int
	err           *Error
}

func (c *cursor) offset() int { return len(c.pattern) - len(c.rest) }

func (c *cursor) done() bool { return c.rest == "" }

func (c *cursor) seek(offset int) {
	if c.err == nil {
		c.rest = c.pattern[offset:]
	}
}

func (c *cursor) sees(prefix string) bool { return strings.HasPrefix(c.rest, prefix) }

func (c *cursor) take(prefix string) bool {
	var found bool
	c.rest, found = strings.CutPrefix(c.rest, prefix)
	return found
}

// next takes one character, or returns -1 at the end.
func (c *cursor) next() rune {
	if c.done() {
		return -1
	}
	r, size := decode(c.rest)
	c.rest = c.rest[size:]
	return r
}

// until takes the text before end, and end itself.
func (c *cursor) until(end string) (text string, found bool) {
	text, rest, found := strings.Cut(c.rest, end)
	if found {
		c.rest = rest
	}
	return text, found
}

// number takes up to limit digits and returns their value, which saturates
// above any character or count, or -1 if there are none.
func (c *cursor) number(base, limit int) int {
	value := -1
	for ; limit > 0 && !c.done(); limit-- {
		digit := strings.IndexByte("0123456789abcdefABCDEF", c.rest[0])
		if digit >= 16 {
			digit -= 6
		}
		if digit < 0 || digit >= base {
			break
		}
		value = min(max(value, 0)*base+digit, 1<<24)
		c.rest = c.rest[1:]
	}
	return value
}

func (c *cursor) decimal() int { return c.number(10, len(c.rest)) }

// fail records the first fault and returns a placeholder.
func (c *cursor) fail(offset int, cause string) *Node {
	if c.err == nil {
		c.err = &Error{Cause: cause, Pattern: c.pattern, Offset: offset}
	}
	c.rest = ""
	return Sequence()
}

// descend enters one level of nesting.
func (c *cursor) descend(offset int) {
	if c.depth++; c.depth > maxDepth {
		c.fail(offset, "Regular expression nested too deeply")
	}
}

// spell notes that the pattern names the characters from lo to hi.
func (c *cursor) spell(lo, hi rune, negated bool) {
	c.HasCR = c.HasCR || lo == '\r' || hi == '\r'
	if hi >= utf8.RuneSelf && !negated && !IsRaw(hi) {
		c.Named = append(c.Named, Range{max(lo, utf8.RuneSelf), hi})
	}
}

func (c *cursor) literal(r rune, fold bool) *Node {
	c.spell(r, r, false)
	if fold {
		return OneOf(Single(r).Folded())
	}
	return OneOf(Single(r))
}

// members gathers the contents of a bracket expression.
type members struct {
	negated bool
	spelled []Range
	classes Set // not subject to folding
}

func (c *cursor) addRange(m *members, lo, hi rune) {
	c.spell(lo, hi, m.negated)
	if lo < rawFirst && hi > rawLast {
		m.spelled = append(m.spelled, Range{lo, rawFirst - 1})
		lo = rawLast + 1
	}
	m.spelled = append(m.spelled, Range{lo, hi})
}

func (m *members) node(fold bool) *Node {
	set := NewSet(m.spelled)
	if fold {
		set = set.Folded()
	}
	if set = set.Union(m.classes); m.negated {
		set = set.negate()
	}
	return OneOf(set)
}
