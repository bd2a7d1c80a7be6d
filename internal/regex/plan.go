package regex

import (
	"sync"

	"github.com/u16find/u16find/internal/regex/dfa"
	"github.com/u16find/u16find/internal/regex/syntax"
	"github.com/u16find/u16find/kernel"
)

// plan says which engines search for a pattern.
type plan struct {
	tree      *syntax.Node
	automaton *dfa.Automaton
	// exactLines and exactSpans say that the DFA's answer needs no backtracking.
	exactLines, exactSpans bool
	required               needles // in every match
	filter                 filterPlan
	filters                [kernel.UTF16BE + 1]func() filter

	// Without exactLines, a line that automaton accepts must match one of these.
	regular   *dfa.Automaton // nil if no pattern is
	irregular *syntax.Node
}

// whole returns the tree for any of the patterns, under -w or -x.
func whole(patterns []*syntax.Node, opts Options) *syntax.Node {
	tree := syntax.Choice(patterns...)
	switch {
	case opts.Line:
		return syntax.Sequence(syntax.Where(syntax.LineStart), tree, syntax.Where(syntax.LineEnd))
	case opts.Word:
		return syntax.Sequence(syntax.Where(syntax.NoWordBefore), tree, syntax.Where(syntax.NoWordAfter))
	}
	return tree
}

// needsBacktracking reports whether no DFA can tell which lines match tree.
func needsBacktracking(tree *syntax.Node) bool {
	return tree.Any(func(n *syntax.Node) bool { return n.Op > syntax.Capture && n.Op != syntax.Keep })
}

// setApart spares the regular patterns the backtracking that the others need, in
// which they could run away.
func (p *plan) setApart(patterns []*syntax.Node, opts Options) {
	var regular, others []*syntax.Node
	for _, pattern := range patterns {
		if needsBacktracking(pattern) {
			others = append(others, pattern)
		} else {
			regular = append(regular, pattern)
		}
	}
	if p.irregular = whole(others, opts); len(regular) > 0 {
		p.regular = dfa.New(dfa.Config{Line: trim(relax(whole(regular, opts))), Terminator: opts.terminator()})
	}
}

func newPlan(patterns []*syntax.Node, opts Options) *plan {
	tree := whole(patterns, opts)
	p := &plan{tree: tree, exactLines: !needsBacktracking(tree)}
	if !p.exactLines {
		p.setApart(patterns, opts)
	}
	p.exactSpans = p.exactLines && (opts.Syntax != Perl || !tree.Any(needsPerlSpans))

	config := dfa.Config{PerlOrder: opts.Syntax == Perl, Terminator: opts.terminator()}
	regular := relax(tree)
	if p.exactSpans {
		config.Span = regular
	}
	config.Line = trim(regular)
	p.required = requiredNeedles(config.Line)
	p.filter = planFilter(config.Line, p.required, config.Terminator)
	// A line must also hold whatever the pattern looks around for, and that may
	// be the only part with a literal.
	for _, body := range lookedFor(nil, tree) {
		body = trim(relax(body))
		if found := planFilter(body, requiredNeedles(body), config.Terminator); found.cost < p.filter.cost {
			config.Line, p.filter = body, found
		}
	}
	p.automaton = dfa.New(config)
	for form := range p.filters {
		p.filters[form] = sync.OnceValue(func() filter { return p.filter.build(kernel.Form(form)) })
	}
	return p
}

// needsPerlSpans reports whether n can make Perl's match differ from an ordered
// automaton's. Perl leaves a loop after an empty round, where an automaton drops
// that round.
func needsPerlSpans(n *syntax.Node) bool {
	return n.Op == syntax.Keep || n.Op == syntax.Repeat && n.Max == syntax.Unbounded && n.Sub[0].Nullable()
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
