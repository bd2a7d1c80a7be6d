package regex

import (
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
)

// Newlines returns how many line endings a match and its look-around can hold,
// if there is a limit. Without Multiline it is 0.
func (r *Regexp) Newlines() (most int, bounded bool) {
	if !r.opts.Multiline || r.literals != nil {
		return 0, true
	}
	if r.list != nil {
		return r.list.Newlines, true
	}
	counter := endingCounter{r.opts.terminator(), map[*syntax.Node]int{}}
	most = counter.count(syntax.Choice(r.source().trees()...))
	return most, most < far
}

type endingCounter struct {
	terminator rune
	recalled   map[*syntax.Node]int // the count for each group that is referred to
}

// count returns the most line endings, up to far, that n reads.
func (c endingCounter) count(n *syntax.Node) int {
	most := 0
	switch n.Op {
	case syntax.Char, syntax.Peek:
		if n.Set.Contains(c.terminator) {
			return 1
		}
	case syntax.TooDeep:
		return 0 // a search that comes here has failed
	case syntax.Backref:
		return c.countRecalled(n.Source)
	case syntax.Alternate:
		for _, sub := range n.Sub {
			most = max(most, c.count(sub))
		}
	case syntax.Repeat:
		most = repeated(c.count(n.Sub[0]), n.Max)
	default:
		for _, sub := range n.Sub {
			most = min(most+c.count(sub), far)
		}
	}
	return most
}

func (c endingCounter) countRecalled(group *syntax.Node) int {
	if _, known := c.recalled[group]; !known {
		c.recalled[group] = far // which stands if the group is unknown or refers to itself
		if group != nil {
			c.recalled[group] = c.count(group)
		}
	}
	return c.recalled[group]
}

// NeedsNewline reports whether some pattern can match nothing, because it needs
// a newline that no line holds.
func (r *Regexp) NeedsNewline() bool {
	if r.opts.Multiline || r.opts.NullData || r.literals != nil {
		return false
	}
	return slices.ContainsFunc(r.source().trees(), needsNewline)
}

func needsNewline(n *syntax.Node) bool {
	switch n.Op {
	case syntax.Char, syntax.Peek:
		return !n.Negated && slices.Equal(n.Set, syntax.Single('\n'))
	case syntax.Alternate:
		return !slices.ContainsFunc(n.Sub, func(sub *syntax.Node) bool { return !needsNewline(sub) })
	case syntax.Repeat:
		return n.Min > 0 && needsNewline(n.Sub[0])
	case syntax.Conditional:
		return needsNewline(n.Sub[1]) && needsNewline(n.Sub[2])
	}
	return !n.Negated && slices.ContainsFunc(n.Sub, needsNewline)
}

const bom = "\uFEFF"

// NeedsLeadingBOM reports whether some pattern starts with a byte order mark, as
// a character or as escapes for its bytes, which only Bytes would let it find.
func (r *Regexp) NeedsLeadingBOM() bool {
	switch {
	case r.opts.Bytes:
		return false
	case r.literals != nil:
		return slices.ContainsFunc(r.literals, startsWithBOM)
	}
	return slices.ContainsFunc(r.source().trees(), func(tree *syntax.Node) bool {
		return !slices.ContainsFunc(relax(tree).Parts(syntax.Alternate), func(branch *syntax.Node) bool {
			return !startsWithBOM(leadingChars(branch))
		})
	})
}

func startsWithBOM(s string) bool {
	spellings := []string{bom, "\u00EF\u00BB\u00BF", "\u00FF\u00FE", "\u00FE\u00FF"}
	return slices.ContainsFunc(spellings, func(spelling string) bool { return strings.HasPrefix(s, spelling) })
}

// leadingChars returns the first few characters that a sequence spells out, with
// an invalid byte as the character of its value.
func leadingChars(n *syntax.Node) string {
	var chars []rune
	for _, part := range n.Parts(syntax.Concat) {
		if part.Op == syntax.Assert {
			continue
		}
		if part.Op != syntax.Char || part.Set.Len() != 1 || len(chars) == len(bom) {
			break
		}
		char := part.Set[0].Lo
		if syntax.IsRaw(char) {
			char -= syntax.RawBase
		}
		chars = append(chars, char)
	}
	return string(chars)
}
