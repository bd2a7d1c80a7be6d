package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Dialect is a pattern language.
type Dialect uint8

// The languages of grep's -G, -E, -P and -F, and that of ripgrep.
const (
	Basic Dialect = iota
	Extended
	Perl
	Fixed
	Rust
)

// maxDepth bounds nesting, and so the recursion of everything that walks a
// tree. It is four times what PCRE2 allows.
const maxDepth = 1000

// Parser parses patterns and gathers facts about all that it has seen.
type Parser struct {
	Dialect Dialect
	Rust    RustOptions
	Fold    bool
	// NullData says that a line may hold newlines.
	NullData bool
	// Multiline says that a match may hold the end of a line.
	Multiline bool
	// Bytes makes each byte a character, as in the C locale. In the tree, those
	// beyond ASCII are the characters that IsRaw describes.
	Bytes bool
	// PerlEscapes gives \d, \D and \t Perl's meaning in basic and extended syntax.
	PerlEscapes bool

	Warnings []string
	HasCR    bool    // a CR is spelled out
	Named    []Range // non-ASCII characters spelled out, except in negated brackets
	// Groups is the number of capture groups so far. Each pattern's groups are
	// numbered after those of the one before, so that trees can be joined.
	Groups int
	// Names holds the numbers, within the latest pattern, of its named groups.
	Names map[string][]int

	peeks    int
	literals map[spelling]*Node // shared, since a list of patterns may hold millions
}

type spelling struct {
	char rune
	fold bool
}

// GroupNumber returns the Group of the nth capture that a Parser has seen,
// counting from 1.
func GroupNumber(n int) int { return Marks + n - 1 }

// Parse returns the tree of one pattern.
func (p *Parser) Parse(pattern string) (*Node, error) {
	var tree *Node
	c := cursor{Parser: p, pattern: pattern, rest: pattern}
	switch p.Dialect {
	case Perl:
		tree = parsePerl(&c)
	case Rust:
		trees, err := p.ParseRust([]string{pattern})
		return Choice(trees...), err
	case Fixed:
		tree = parseFixed(&c)
	default:
		tree = parsePOSIX(&c)
	}
	if c.err != nil {
		return nil, c.err
	}
	if p.Bytes {
		storeAsBytes(tree)
	}
	return tree, nil
}

func parseFixed(c *cursor) *Node {
	var chars []*Node
	for !c.done() {
		chars = append(chars, c.literal(c.next(), c.Fold))
	}
	return Sequence(chars...)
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
	r, size := c.decode(c.rest)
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
	c.depth++
	if c.depth > maxDepth {
		c.fail(offset, "Regular expression nested too deeply")
	}
}

// spell notes that the pattern names the characters from lo to hi.
func (c *cursor) spell(lo, hi rune, negated bool) {
	// Across lines, [^\r\n] only says to stay within one.
	if (lo == '\r' || hi == '\r') && (!negated || !c.Multiline) {
		c.HasCR = true
	}
	if hi >= utf8.RuneSelf && !negated && !IsRaw(hi) && !c.Bytes {
		c.Named = append(c.Named, Range{max(lo, utf8.RuneSelf), hi})
	}
}

func (c *cursor) literal(r rune, fold bool) *Node {
	c.spell(r, r, false)
	key := spelling{r, fold}
	if n := c.literals[key]; n != nil {
		return n
	}
	n := OneOf(Single(r))
	if fold {
		n.Set = c.folded(n.Set)
	}
	if c.literals == nil {
		c.literals = map[spelling]*Node{}
	}
	c.literals[key] = n
	return n
}

// dot returns a node for any character that is not in except and ends no line.
func (c *cursor) dot(except Set) *Node {
	switch {
	case c.Multiline && c.NullData:
		except = except.Union(Single(0))
	case c.Multiline:
		except = except.Union(Single('\n'))
	}
	return OneOf(except.negate())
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

func (c *cursor) bracketNode(m *members, fold bool) *Node {
	set := NewSet(m.spelled)
	if fold {
		set = c.folded(set)
	}
	set = set.Union(m.classes)
	if m.negated {
		set = set.negate()
	}
	return OneOf(set)
}
