package regex

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/regex/syntax"
)

// The groups of a translated pattern. The tree's own come after them.
const (
	overflowGroup = 1 // never read
	wholeGroup    = 2 // the match, where that is inside a look-around
	firstGroup    = 3
)

// translator writes a tree in regexp2's syntax. It spells out every class, case
// and group number, so that nothing depends on where .NET differs from PCRE or
// POSIX.
type translator struct {
	strings.Builder
	opts     Options
	captured map[int]bool
}

// translate keeps all of the tree's groups, or else only those that it refers to.
func translate(tree *syntax.Node, opts Options, allGroups bool) string {
	t := translator{opts: opts, captured: map[int]bool{}}
	tree.Any(func(n *syntax.Node) bool {
		if n.Op == syntax.Backref || n.Op == syntax.Capture && allGroups {
			t.captured[n.Group] = true
		}
		return false
	})
	t.wrap("(?:", tree)
	return t.String()
}

func (t *translator) wrap(opener string, n *syntax.Node) {
	t.WriteString(opener)
	t.node(n)
	t.WriteByte(')')
}

func (t *translator) choice(opener string, branches []*syntax.Node) {
	t.WriteString(opener)
	for i, branch := range branches {
		if i > 0 {
			t.WriteByte('|')
		}
		t.node(branch)
	}
	t.WriteByte(')')
}

func groupName(n *syntax.Node) string { return strconv.Itoa(firstGroup + n.Group) }

func (t *translator) node(n *syntax.Node) {
	switch n.Op {
	case syntax.Char:
		t.set(n.Set)
	case syntax.Concat:
		for _, sub := range n.Sub {
			t.node(sub)
		}
	case syntax.Alternate:
		t.choice("(?:", n.Sub)
	case syntax.Repeat:
		t.repeat(n)
	case syntax.Assert:
		t.assertion(n.When)
	case syntax.Capture:
		if t.captured[n.Group] {
			t.wrap("(?<"+groupName(n)+">", n.Sub[0])
		} else {
			t.node(n.Sub[0])
		}
	case syntax.Backref:
		if n.Fold {
			t.WriteString(`(?i:\k<` + groupName(n) + ">)")
		} else {
			t.WriteString(`\k<` + groupName(n) + ">")
		}
	case syntax.Look, syntax.Peek:
		t.look(n)
	case syntax.Atomic:
		t.wrap("(?>", n.Sub[0])
	case syntax.Conditional:
		t.WriteString("(?")
		if n.Sub[0].Op == syntax.Look {
			t.look(n.Sub[0])
		} else {
			t.WriteString("(" + groupName(n.Sub[0]) + ")")
		}
		t.choice("", n.Sub[1:])
	case syntax.Mark:
		t.WriteString("(?<" + groupName(n) + ">)")
	case syntax.Resume:
		t.WriteString(`\G`)
	case syntax.Grapheme:
		t.WriteString(`\X`)
	case syntax.TooDeep:
		// To fail here would be a silent miss. Overflowing the stack is the one way
		// that a pattern can make regexp2 return an error.
		fmt.Fprintf(&t.Builder, "(?<%d>){%d}", overflowGroup, maxStack)
	}
}

func (t *translator) look(n *syntax.Node) {
	opener, sense := "(?", "="
	if n.Behind {
		opener = "(?<"
	}
	if n.Negated {
		sense = "!"
	}
	if n.Op == syntax.Peek {
		t.wrap(opener+sense, syntax.OneOf(n.Set))
	} else {
		t.wrap(opener+sense, n.Sub[0])
	}
}

func (t *translator) repeat(n *syntax.Node) {
	t.wrap("(?:", n.Sub[0])
	if n.Max == syntax.Unbounded {
		fmt.Fprintf(&t.Builder, "{%d,}", n.Min)
	} else {
		fmt.Fprintf(&t.Builder, "{%d,%d}", n.Min, n.Max)
	}
	if n.Lazy {
		t.WriteByte('?')
	}
}

func (t *translator) assertion(when syntax.Condition) {
	if t.opts.Multiline && when <= syntax.LineEnd {
		opener := [...]string{syntax.LineStart: "(?<!", syntax.LineEnd: "(?!"}[when]
		fmt.Fprintf(&t.Builder, `%s[^\x{%x}])`, opener, t.opts.terminator())
		return
	}
	template := [...]string{
		syntax.LineStart:    `\A`,
		syntax.LineEnd:      `\z`,
		syntax.Boundary:     `(?(?<=W)(?!W)|(?=W))`,
		syntax.NoBoundary:   `(?(?<=W)(?=W)|(?!W))`,
		syntax.WordStart:    `(?<!W)(?=W)`,
		syntax.WordEnd:      `(?<=W)(?!W)`,
		syntax.NoWordBefore: `(?<!W)`,
		syntax.NoWordAfter:  `(?!W)`,
	}[when]
	t.WriteString(strings.ReplaceAll(template, "W", "["+wordCategories+"]"))
}

// wordCategories is syntax.Word in a form that regexp2 compiles at once. Its
// hundreds of ranges would take milliseconds each time they appear.
const wordCategories = `\p{L}\p{Nd}\p{Nl}\p{Other_Alphabetic}\p{Other_Lowercase}\p{Other_Uppercase}_`

// manyRanges is the size above which a set is compared with syntax.Word.
const manyRanges = 200

func (t *translator) set(set syntax.Set) {
	if len(set) == 0 {
		t.WriteString("(?!)")
		return
	}
	// Minus drops invalid bytes, so a set that holds any is written out.
	if len(set) > manyRanges && set.Minus(nil).Len() == set.Len() {
		if extra, missing := set.Minus(syntax.Word()), syntax.Word().Minus(set); len(extra)+len(missing) < manyRanges {
			t.bracket("["+wordCategories, extra, missing)
			return
		}
		outside := syntax.Everything().Minus(set)
		if extra := outside.Minus(syntax.Word()); len(extra) < manyRanges && len(syntax.Word().Minus(outside)) == 0 {
			t.bracket("[^"+wordCategories, extra.Union(syntax.Raw()), nil)
			return
		}
	}
	t.bracket("[", set, nil)
}

// bracket finishes a class with the ranges of plus, and subtracts those of minus.
func (t *translator) bracket(opener string, plus, minus syntax.Set) {
	t.WriteString(opener)
	for _, r := range plus {
		t.char(r.Lo)
		if r.Hi > r.Lo {
			t.WriteByte('-')
			t.char(r.Hi)
		}
	}
	if len(minus) > 0 {
		t.bracket("-[", minus, nil)
	}
	t.WriteByte(']')
}

func (t *translator) char(r rune) {
	t.WriteString(`\x{`)
	t.WriteString(strconv.FormatInt(int64(r), 16))
	t.WriteByte('}')
}
