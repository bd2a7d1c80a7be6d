package regex

import (
	"slices"

	"github.com/u16find/u16find/internal/regex/syntax"
)

const (
	// maxEcho bounds the size of a group that is copied to stand for a reference to
	// it, and of a tree in which that is done, since their sizes can multiply.
	maxEcho = 1000
	// maxFolded bounds the sets that are folded for a caseless reference. A larger
	// one filters little, and folding it takes a millisecond.
	maxFolded = 1000
)

// relax returns a regular tree that matches wherever n does: exactly there if n
// is regular itself.
func relax(n *syntax.Node) *syntax.Node {
	return relaxer{copies: n.Size(maxEcho) < maxEcho}.relax(n)
}

type relaxer struct {
	copies bool // a reference may be replaced with its group
	echo   bool // the tree stands for a copy of its match, in some other place
	fold   bool // and that copy may differ in case
}

func (r relaxer) relax(n *syntax.Node) *syntax.Node {
	switch n.Op {
	case syntax.Char:
		switch {
		case !r.fold || slices.Equal(n.Set, syntax.Word()):
			return n
		case n.Set.Len() > maxFolded:
			return syntax.OneOf(syntax.Everything())
		}
		return syntax.OneOf(n.Set.Folded())
	case syntax.Assert:
		if !r.echo {
			return n
		}
	case syntax.Concat, syntax.Capture, syntax.Atomic:
		return syntax.Sequence(mapped(n.Sub, r.relax)...)
	case syntax.Alternate:
		return syntax.Choice(mapped(n.Sub, r.relax)...)
	case syntax.Conditional:
		return syntax.Choice(mapped(n.Sub[1:], r.relax)...)
	case syntax.Repeat:
		repeat := syntax.Times(r.relax(n.Sub[0]), n.Min, n.Max)
		repeat.Lazy = n.Lazy
		return repeat
	case syntax.Backref:
		if r.copies && n.Source != nil && n.Source.Size(maxEcho) < maxEcho {
			return relaxer{echo: true, fold: n.Fold}.relax(n.Source)
		}
		fallthrough
	case syntax.TooDeep:
		return syntax.Times(syntax.OneOf(syntax.Everything()), 0, syntax.Unbounded)
	case syntax.Grapheme:
		return syntax.Times(syntax.OneOf(syntax.Everything()), 1, syntax.Unbounded)
	}
	return syntax.Sequence()
}

func mapped(nodes []*syntax.Node, change func(*syntax.Node) *syntax.Node) []*syntax.Node {
	changed := make([]*syntax.Node, len(nodes))
	for i, n := range nodes {
		changed[i] = change(n)
	}
	return changed
}

// trim drops optional text from both ends of a regular tree, which does not
// change the lines that match: \w+@\w+.* becomes \w@\w.
func trim(n *syntax.Node) *syntax.Node { return trimEnd(trimEnd(n, true), false) }

func trimEnd(n *syntax.Node, front bool) *syntax.Node {
	switch n.Op {
	case syntax.Alternate:
		return syntax.Choice(mapped(n.Sub, func(sub *syntax.Node) *syntax.Node { return trimEnd(sub, front) })...)
	case syntax.Repeat:
		switch n.Min {
		case 0:
			return syntax.Sequence()
		case 1:
			return trimEnd(n.Sub[0], front)
		}
		return syntax.Times(n.Sub[0], n.Min, n.Min)
	case syntax.Concat:
		for parts := slices.Clone(n.Sub); len(parts) > 0; {
			end, rest := &parts[0], parts[1:]
			if last := len(parts) - 1; !front {
				end, rest = &parts[last], parts[:last]
			}
			if *end = trimEnd(*end, front); (*end).Op != syntax.Concat || len((*end).Sub) > 0 {
				return syntax.Sequence(parts...)
			}
			parts = rest
		}
		return syntax.Sequence()
	}
	return n
}
