package regex

import (
	"slices"

	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
)

// A condition is a regular tree that must match in a line, or must not.
type condition struct {
	tree    *syntax.Node
	negated bool
}

// conditionsOf returns conditions that together say whether a line matches a tree
// like ^(?=.*a)(?!.*b)c, whose look-aheads all start where the line does. For any
// other tree it returns nil. SameSpans says that in a line that meets them, the tree
// matches just what its relaxed form does.
func conditionsOf(tree *syntax.Node) (conditions []condition, sameSpans bool) {
	start := syntax.Where(syntax.LineStart)
	parts := tree.Parts(syntax.Concat)
	if len(parts) == 0 || !isAssertion(parts[0], syntax.LineStart) {
		return nil, false
	}
	for len(parts) > 0 && (looksAhead(parts[0]) || parts[0].Op == syntax.Assert || parts[0].Op == syntax.Peek) {
		switch part := parts[0]; {
		case looksAhead(part):
			conditions = append(conditions, condition{syntax.Sequence(start, part.Sub[0]), part.Negated})
		case !isAssertion(part, syntax.LineStart):
			conditions = append(conditions, condition{tree: syntax.Sequence(start, part)})
		}
		parts = parts[1:]
	}
	if len(parts) == 2 && isAssertion(parts[1], syntax.LineEnd) {
		if step, avoided := avoidingLoop(parts[0]); step != nil {
			loop := syntax.Times(step, parts[0].Min, syntax.Unbounded)
			conditions = append(conditions, condition{avoided, true})
			parts = []*syntax.Node{loop, parts[1]}
		}
	}
	rest := syntax.Sequence(start, syntax.Sequence(parts...))
	conditions = append(conditions, condition{tree: rest})
	for i := range conditions {
		conditions[i].tree = unfoldedForLines(conditions[i].tree)
	}
	if slices.ContainsFunc(conditions, func(c condition) bool { return needsBacktracking(c.tree) }) {
		return nil, false
	}
	return conditions, !rest.Any(func(n *syntax.Node) bool { return n.Op >= syntax.Mark || repeatsEmpty(n) })
}

func isAssertion(n *syntax.Node, when syntax.Condition) bool {
	return n.Op == syntax.Assert && n.When == when
}

// avoidingLoop takes apart ((?!word).)*, which over a whole line says that the
// line lacks the word. For any other tree it returns nil.
func avoidingLoop(n *syntax.Node) (step, avoided *syntax.Node) {
	if n.Op != syntax.Repeat || n.Max != syntax.Unbounded {
		return nil, nil
	}
	body := n.Sub[0]
	if body.Op == syntax.Capture {
		body = body.Sub[0]
	}
	parts := body.Parts(syntax.Concat)
	if len(parts) != 2 || !looksAhead(parts[0]) || !parts[0].Negated || parts[0].Sub[0].Nullable() || parts[1].Op != syntax.Char {
		return nil, nil
	}
	return parts[1], parts[0].Sub[0]
}

// conditionAutomata returns an automaton for each of p.conditions.
func (p *plan) conditionAutomata() []*dfa.Automaton {
	automata := make([]*dfa.Automaton, len(p.conditions))
	for i, c := range p.conditions {
		automata[i] = dfa.New(p.opts.config(trim(relax(c.tree))))
	}
	return automata
}

// meetsConditions reports whether a line meets all of the plan's.
func (m *Matcher) meetsConditions(data []byte, l line) bool {
	if m.conditions == nil {
		for _, automaton := range m.plan.deciders() {
			m.conditions = append(m.conditions, automaton.NewSearcher(m.reader.Form, m.crlf))
		}
	}
	for i, searcher := range m.conditions {
		if _, found := searcher.Confirm(data, l.start, l.end); found == m.plan.conditions[i].negated {
			return false
		}
	}
	return true
}
