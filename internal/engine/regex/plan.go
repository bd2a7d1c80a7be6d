package regex

import (
	"sync"

	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
)

// plan says which engines search for the patterns. Most searches use only a few
// of them, so each is prepared on first use.
type plan struct {
	opts Options
	tree *syntax.Node // for any of the patterns, under -w or -x

	// exactLines and exactSpans say that a stage's answer needs no backtracking.
	// Otherwise it finds all that match, and more.
	exactLines, exactSpans bool
	lines, spans           func() *stage
	// linesBySpans says that only a search for spans can tell which lines match.
	linesBySpans bool
	// With exactSpans, report leads from what that stage matches to the span.
	report report

	// Without exactLines, a line that the stage accepts must meet these, if any.
	conditions []condition
	deciders   func() []*dfa.Automaton // one for each
	// spansByConditions says that the span stage is exact in a line that meets them.
	spansByConditions bool
	// With none, it must match one of these.
	regular   func() *dfa.Automaton // nil if no pattern is
	irregular *syntax.Node

	required func() needles        // in every match
	reads    func() *dfa.Automaton // of all that backtracking might read
	tagged   func() *syntax.Node   // tree, with source.taggedTrees
}

// stage is an automaton and the filters that lead it, the best first.
type stage struct {
	automaton *dfa.Automaton
	filters   []filterPlan
}

func newPlan(parsed *source, opts Options) *plan {
	patterns := parsed.trees()
	tree := opts.whole(patterns)
	lineTree := unfoldedForLines(tree)
	spanTree, early := unfoldedForSpans(tree)
	p := &plan{
		opts: opts, tree: tree,
		exactLines:   !needsBacktracking(lineTree),
		exactSpans:   !needsBacktracking(spanTree) && (opts.Syntax != Perl || !spanTree.Any(repeatsEmpty)),
		linesBySpans: opts.Multiline || tree.Any(isSkip),
		required:     sync.OnceValue(func() needles { return opts.requiredNeedles(trim(relax(tree))) }),
		reads:        sync.OnceValue(func() *dfa.Automaton { return dfa.New(opts.config(everyRead(tree))) }),
		tagged:       sync.OnceValue(func() *syntax.Node { return opts.whole(parsed.taggedTrees()) }),
	}
	if p.exactSpans {
		p.report = newReport(spanTree, early)
	} else {
		spanTree = tree
	}
	if !p.exactLines {
		p.conditions, p.spansByConditions = conditionsOf(tree)
		p.deciders = sync.OnceValue(p.conditionAutomata)
		p.setApart(patterns)
	}
	p.lines = sync.OnceValue(func() *stage { return opts.lineStage(lineTree) })
	p.spans = sync.OnceValue(func() *stage {
		regular := relax(spanTree)
		if !p.exactSpans && opts.Multiline {
			regular = trimEnd(regular, false) // only the start is of use
		}
		return &stage{dfa.New(opts.config(regular)), opts.planFilters(regular)}
	})
	return p
}

func (o Options) config(tree *syntax.Node) dfa.Config {
	return dfa.Config{Tree: tree, PerlOrder: o.ordered(), Terminator: o.terminator(), Multiline: o.Multiline, Bytes: o.Bytes}
}

// whole returns the tree for any of the patterns, under -w or -x.
func (o Options) whole(patterns []*syntax.Node) *syntax.Node {
	tree := o.delimited(syntax.Choice(patterns...))
	if o.page != nil {
		return o.page.stored(tree, map[*syntax.Node]*syntax.Node{})
	}
	return tree
}

func (o Options) delimited(tree *syntax.Node) *syntax.Node {
	before, after := syntax.NoWordBefore, syntax.NoWordAfter
	switch {
	case o.Syntax == Rust && o.Word, o.Line && (o.Syntax == Rust || o.Rust.CRLF):
		first, last := o.parser().RustEdges(o.Line)
		return syntax.Sequence(first, tree, last)
	case o.Line:
		before, after = syntax.LineStart, syntax.LineEnd
	case !o.Word:
		return tree
	}
	if !tree.Any(isSkip) {
		return syntax.Sequence(syntax.Where(before), tree, syntax.Where(after))
	}
	// What is skipped need not end a word or a line.
	return syntax.Sequence(syntax.Where(before), syntax.Choice(mapped(tree.Parts(syntax.Alternate), func(branch *syntax.Node) *syntax.Node {
		if branch.Any(isSkip) {
			return branch
		}
		return syntax.Sequence(branch, syntax.Where(after))
	})...))
}

func isSkip(n *syntax.Node) bool { return n.IsMark(syntax.SkipMark) }

// needsBacktracking reports whether no automaton can tell where tree matches.
func needsBacktracking(tree *syntax.Node) bool {
	return tree.Any(func(n *syntax.Node) bool { return n.Op > syntax.Mark })
}

// repeatsEmpty reports whether n can make Perl's match differ from an ordered
// automaton's. Perl leaves a loop after an empty round, where an automaton drops
// that round.
func repeatsEmpty(n *syntax.Node) bool {
	return n.Op == syntax.Repeat && n.Max == syntax.Unbounded && n.Sub[0].Nullable()
}

// setApart spares the regular patterns the backtracking that the others need, in
// which they could run away.
func (p *plan) setApart(patterns []*syntax.Node) {
	var regular, others []*syntax.Node
	for _, pattern := range patterns {
		if needsBacktracking(pattern) {
			others = append(others, pattern)
		} else {
			regular = append(regular, pattern)
		}
	}
	p.irregular = p.opts.whole(others)
	if len(regular) > 0 {
		p.regular = sync.OnceValue(func() *dfa.Automaton { return dfa.New(p.opts.config(trim(relax(p.opts.whole(regular))))) })
	}
}

// lineStage returns the stage for the lines in which tree might match.
func (o Options) lineStage(tree *syntax.Node) *stage {
	best := trim(relax(tree))
	filters := o.planFilters(best)
	// A line must also hold whatever the pattern looks around for, and that may
	// be the only part with a literal.
	for _, body := range lookedFor(nil, tree) {
		body = trim(relax(body))
		if others := o.planFilters(body); len(others) > 0 && shortcut.On("look-around-filter") && (len(filters) == 0 || others[0].cost < filters[0].cost) {
			best, filters = body, others
		}
	}
	return &stage{dfa.New(o.config(best)), filters}
}

// lookedFor appends the bodies of the look-arounds that every match satisfies.
func lookedFor(bodies []*syntax.Node, n *syntax.Node) []*syntax.Node {
	switch {
	case n.Op == syntax.Look && !n.Negated:
		return append(bodies, n.Sub[0])
	case n.Op == syntax.Concat || n.Op == syntax.Capture || n.Op == syntax.Atomic:
		for _, sub := range n.Sub {
			bodies = lookedFor(bodies, sub)
		}
	}
	return bodies
}
