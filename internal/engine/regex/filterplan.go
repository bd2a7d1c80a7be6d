package regex

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

const (
	// A shorter run than this is found better by probes.
	minRun = 4
	// Characters of a kind keep together, so each of a run's counts for this much.
	runWeight = 0.7
)

// filterPlan describes a filter, for any form. It has needles, probes or a run.
type filterPlan struct {
	needles needles
	probes  []simd.ClassProbe
	exact   bool // the probes ask all that the tree does
	run     runPlan
	// Every match holds a candidate, after what lead describes.
	lead dfa.Lead
	cost float64
	// Further on in the same line, every match holds one of these too, if any.
	later needles
	// For each form, the finders of needles and of later.
	finders, laterFinders [text.UTF16BE + 1]func() *literal.Finder
}

// runPlan is a number of characters in a row from one set.
type runPlan struct {
	set       simd.UnitSet
	least     int
	multibyte bool
	// whole says that the tree asks for no more than the run and, if anchored,
	// that it starts a line.
	whole, anchored bool
}

// planFilters returns the filters that are worth trying for a regular tree, the
// cheapest first.
func (o Options) planFilters(tree *syntax.Node) []filterPlan {
	plans := []filterPlan{o.planNeedles(tree)}
	if simd.Available() {
		plans = append(plans, o.planClassFilter(tree), o.planRun(tree))
		// Those take what is beyond ASCII for rare, which it is not in a text that
		// is searched for words of it.
		if o.page == nil && plans[0].needles.beyondASCII() {
			for i := range plans {
				plans[i].cost = max(plans[i].cost, plans[0].cost)
			}
		}
	}
	plans = slices.DeleteFunc(plans, func(p filterPlan) bool { return p.cost > maxFilterCost || !shortcut.On(p.name()) })
	slices.SortStableFunc(plans, func(a, b filterPlan) int { return cmp.Compare(a.cost, b.cost) })
	for i := range plans {
		p := &plans[i]
		for form := range text.UTF16BE + 1 {
			p.finders[form] = sync.OnceValue(func() *literal.Finder { return p.needles.compile(form) })
			p.laterFinders[form] = sync.OnceValue(func() *literal.Finder { return p.later.compile(form) })
		}
	}
	return plans
}

// name is that of the filter's shortcut.
func (p *filterPlan) name() string {
	switch {
	case p.probes != nil:
		return "class-filter"
	case p.run.least > 0:
		return "run-filter"
	}
	return "literal-filter"
}

func leadOver(parts []*syntax.Node) dfa.Lead {
	_, most := lengths(parts...)
	return dfa.Lead{Chars: most, Over: parts}
}

// planNeedles returns the best needles or, for a tree like A.*B, those of both
// sides. No estimate can tell which word a text has more of, and a search that
// leaps from one to the other goes at the pace of the rarer.
func (o Options) planNeedles(tree *syntax.Node) filterPlan {
	parts := tree.Parts(syntax.Concat)
	gap := slices.IndexFunc(parts[min(1, len(parts)):], func(n *syntax.Node) bool { return leadOver([]*syntax.Node{n}).Wide() }) + 1
	if gap > 0 && shortcut.On("second-literal") && (!o.Multiline || !tree.Takes(o.terminator())) {
		first, later := o.requiredNeedles(syntax.Sequence(parts[:gap]...)), o.requiredNeedles(syntax.Sequence(parts[gap:]...))
		if first.strings != nil && later.strings != nil {
			return filterPlan{needles: first, lead: first.lead, later: later, cost: min(first.cost(), later.cost())}
		}
	}
	best := o.requiredNeedles(tree)
	return filterPlan{needles: best, lead: best.lead, cost: best.cost()}
}

// planRun returns the best of the counted sets in the outermost sequence.
func (o Options) planRun(tree *syntax.Node) filterPlan {
	best := filterPlan{cost: math.Inf(1)}
	parts := tree.Parts(syntax.Concat)
	for i, part := range parts {
		if part.Op != syntax.Repeat || part.Min < minRun || part.Sub[0].Op != syntax.Char {
			continue
		}
		set := part.Sub[0].Set
		if o.Multiline && set.Contains(o.terminator()) {
			continue
		}
		run := runPlan{set: o.unitsOf(set, false), least: part.Min, multibyte: !set.Overlaps(syntax.Raw())}
		run.anchored = i == 1 && isAssertion(parts[0], syntax.LineStart)
		run.whole = i == len(parts)-1 && (i == 0 || run.anchored) && shortcut.On("exact-filter")
		inside := o.share(&run.set)
		// A run begins after a character that is outside the set.
		if cost := classFilterCost + candidateCost*(1-inside)*math.Pow(inside, runWeight*float64(run.least)); cost < best.cost {
			best = filterPlan{run: run, lead: leadOver(parts[:i]), cost: cost}
		}
	}
	return best
}
