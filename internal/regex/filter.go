package regex

import (
	"fmt"

	"github.com/u16find/u16find/internal/regex/dfa"
	"github.com/u16find/u16find/internal/regex/sieve"
	"github.com/u16find/u16find/internal/regex/syntax"
	"github.com/u16find/u16find/kernel"
)

// filter finds candidates at vector speed. Every match holds a candidate, at
// most lead characters from its start.
type filter interface {
	// next returns the first candidate at or after from, or -1.
	next(st *kernel.State, text []byte, from int) int
	describe(st *kernel.State) string
}

// filterPlan is the choice of a filter, for any form.
type filterPlan struct {
	needles needles
	probes  []sieve.Probe // used if there are no needles
	lead    int
	cost    float64
}

// planFilter chooses the cheapest filter for a regular tree, given its needles.
// With none worth having, the plan is empty and costs maxFilterCost.
func planFilter(tree *syntax.Node, required needles, terminator rune) filterPlan {
	best := filterPlan{needles: required, lead: required.lead, cost: min(required.cost(), maxFilterCost)}
	if sieve.Fast() && best.cost > sieveCost {
		if found := requiredProbes(tree, terminator); found.cost < best.cost {
			best = filterPlan{probes: found.probes, lead: found.lead, cost: found.cost}
		}
	}
	return best
}

// build returns the filter for one form, or nil if there is none.
func (p filterPlan) build(form kernel.Form) filter {
	if p.probes != nil {
		return classFilter{sieve.New(p.probes, form), form, len(p.probes)}
	}
	if p.needles.strings == nil {
		return nil
	}
	finder, err := kernel.Compile(p.needles.strings, kernel.Options{Form: form, Fold: p.needles.fold})
	if err != nil {
		return nil // the DFA gives the same answers unaided
	}
	return literalFilter{finder, p.needles.strings}
}

type literalFilter struct {
	finder  *kernel.Finder
	needles []string
}

func (f literalFilter) next(st *kernel.State, text []byte, from int) int {
	start, _ := f.finder.Find(st, text, from)
	return start
}

func (f literalFilter) describe(st *kernel.State) string {
	more := ""
	if len(f.needles) > 1 {
		more = fmt.Sprintf(" and %d more", len(f.needles)-1)
	}
	return fmt.Sprintf("literal filter for %q%s (%s)", f.needles[0], more, f.finder.Describe(st))
}

type classFilter struct {
	sieve  *sieve.Sieve
	form   kernel.Form
	probes int
}

func (f classFilter) next(_ *kernel.State, text []byte, from int) int {
	at := f.sieve.Find(text, from)
	if at < 0 {
		return -1
	}
	return dfa.Boundary(text, f.form, at)
}

func (f classFilter) describe(*kernel.State) string {
	return fmt.Sprintf("avx2 character-class filter on %d of the pattern's positions", f.probes)
}
