package regex

import (
	"slices"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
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

// everyRead returns a regular tree that can take any text that a search for n
// would read on its way, whether or not that leads to a match.
func everyRead(n *syntax.Node) *syntax.Node {
	return relaxer{copies: n.Size(maxEcho) < maxEcho, reads: true}.relax(n)
}

func anything() *syntax.Node {
	return syntax.Times(syntax.OneOf(syntax.Everything()), 0, syntax.Unbounded)
}

func looksAhead(n *syntax.Node) bool { return n.Op == syntax.Look && !n.Behind }

type relaxer struct {
	copies bool // a reference may be replaced with its group
	reads  bool // what look-aheads read is kept, as branches that come to nothing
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
	case syntax.Assert, syntax.Peek:
		if !r.echo {
			return n
		}
	case syntax.Look:
		if r.reads && n.Any(looksAhead) {
			read := anything()
			if !n.Behind {
				read = r.relax(n.Sub[0])
			}
			return syntax.Choice(syntax.Sequence(read, syntax.OneOf(nil)), syntax.Sequence())
		}
	case syntax.Concat, syntax.Capture, syntax.Atomic:
		return syntax.Sequence(mapped(n.Sub, r.relax)...)
	case syntax.Alternate:
		return syntax.Choice(mapped(n.Sub, r.relax)...)
	case syntax.Conditional:
		branches := syntax.Choice(mapped(n.Sub[1:], r.relax)...)
		if n.Sub[0].Op == syntax.Look {
			return syntax.Sequence(r.relax(n.Sub[0]), branches)
		}
		return branches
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
		return anything()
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
			*end = trimEnd(*end, front)
			if (*end).Op != syntax.Concat || len((*end).Sub) > 0 {
				return syntax.Sequence(parts...)
			}
			parts = rest
		}
		return syntax.Sequence()
	}
	return n
}

// unfoldEnd replaces each look-around that a match must pass at its very front, or
// back, with what replace makes of it. Nothing else reads that text, so it
// may as well be matched.
func unfoldEnd(n *syntax.Node, front bool, replace func(look *syntax.Node) *syntax.Node) *syntax.Node {
	switch {
	case n.Op == syntax.Alternate:
		return syntax.Choice(mapped(n.Sub, func(sub *syntax.Node) *syntax.Node { return unfoldEnd(sub, front, replace) })...)
	case n.Op == syntax.Concat && len(n.Sub) > 0:
		parts, end := slices.Clone(n.Sub), len(n.Sub)-1
		if front {
			end = 0
		}
		parts[end] = unfoldEnd(parts[end], front, replace)
		return syntax.Sequence(parts...)
	case (n.Op == syntax.Look || n.Op == syntax.Peek) && !n.Negated && n.Behind == front:
		return replace(n)
	}
	return n
}

// unfoldedForLines returns a tree that matches in the same lines as n.
func unfoldedForLines(n *syntax.Node) *syntax.Node {
	body := func(look *syntax.Node) *syntax.Node {
		if look.Op == syntax.Peek {
			return syntax.OneOf(look.Set)
		}
		return look.Sub[0]
	}
	return unfoldEnd(unfoldEnd(n, false, body), true, body)
}

// unfoldedForSpans returns a tree whose marks report the same matches as n, to a
// search that begins the given number of characters earlier.
func unfoldedForSpans(n *syntax.Node) (unfolded *syntax.Node, early int) {
	parts := n.Parts(syntax.Concat)
	if len(parts) > 1 && parts[0].Op == syntax.Look && parts[0].Behind && !parts[0].Negated {
		body := parts[0].Sub[0]
		if least, most := lengths(body); least == most && most < far {
			early = most
			n = syntax.Sequence(body, syntax.MarkOf(syntax.KeepMark), syntax.Sequence(parts[1:]...))
		}
	}
	return unfoldEnd(n, false, func(look *syntax.Node) *syntax.Node {
		if look.Op == syntax.Peek {
			return look
		}
		return syntax.Sequence(syntax.MarkOf(syntax.StopMark), look.Sub[0])
	}), early
}

// lengths returns the fewest and the most characters, up to far, that the
// regular trees match one after another.
func lengths(parts ...*syntax.Node) (least, most int) {
	for _, n := range parts {
		fewer, more := 1, 1
		switch n.Op {
		case syntax.Char:
		case syntax.Alternate:
			fewer, more = far, 0
			for _, sub := range n.Sub {
				lo, hi := lengths(sub)
				fewer, more = min(fewer, lo), max(more, hi)
			}
		case syntax.Repeat:
			fewer, more = lengths(n.Sub[0])
			fewer, more = repeated(fewer, n.Min), repeated(more, n.Max)
		default:
			fewer, more = lengths(n.Sub...)
		}
		least, most = min(least+fewer, far), min(most+more, far)
	}
	return least, most
}

// repeated multiplies an amount, up to far, by a count that may be Unbounded.
func repeated(amount, count int) int {
	if count == syntax.Unbounded {
		count = far
	}
	return int(min(int64(amount)*int64(count), far))
}
