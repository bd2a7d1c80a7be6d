package regex

import (
	"math"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/prefilter"
	"github.com/u16find/u16find/internal/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

const (
	// maxProduct bounds the strings made by joining alternatives end to end; a
	// larger set is slower to search for than its shorter parts.
	maxProduct = 32
	// maxSpread is the largest bracket that is written out: the digits fit.
	maxSpread = 10
	// maxNeedle is in bytes. A longer needle would be no rarer.
	maxNeedle = 48
	// far stands for any length too great to matter, and is safe to double.
	far = 1 << 29

	// Costs are in nanoseconds, roughly. Only their ratios matter.
	candidateCost = 40
	// A filter that costs more than this for each character loses to the DFA.
	maxFilterCost = 2.5
	// A character makes its usual neighbours likelier than their rank says, so
	// their rarity counts for this much.
	neighbourWeight = 0.7
)

// needles is a set of strings, one of which occurs in every match of some tree.
// With no strings, or an empty one, it says nothing.
type needles struct {
	strings []string
	fold    bool
	lead    int // the most characters that a match holds before the needle
}

func nothing() needles { return needles{strings: []string{""}} }

// cost estimates the time that filtering takes for each character of text.
func (n needles) cost() float64 {
	if len(n.strings) == 0 {
		return math.Inf(1)
	}
	// The kernels slow down in steps as a set grows.
	cost := 0.03
	switch count := len(n.strings); {
	case count > 64:
		cost = 1
	case count > 8:
		cost = 0.25
	case count > 1:
		cost = 0.1
	}
	for _, s := range n.strings {
		if s == "" {
			return math.Inf(1)
		}
		cost += candidateCost * frequency(s, n.fold)
	}
	return cost
}

// frequency estimates how often s occurs at a given place in text.
func frequency(s string, folded bool) float64 {
	return prefilter.StringShare(s, folded)
}

// product returns each string of a followed by each of b, unless that is too
// much.
func product(a, b needles) (joined needles, ok bool) {
	if len(a.strings) > 1 && len(b.strings) > 1 && len(a.strings) > maxProduct/len(b.strings) {
		return needles{}, false
	}
	joined = needles{strings: make([]string, 0, len(a.strings)*len(b.strings)), fold: a.fold || b.fold}
	for _, left := range a.strings {
		for _, right := range b.strings {
			if len(left)+len(right) > maxNeedle {
				return needles{}, false
			}
			joined.strings = append(joined.strings, left+right)
		}
	}
	return joined, true
}

func (n *needles) add(other needles) {
	n.strings = append(n.strings, other.strings...)
	n.fold, n.lead = n.fold || other.fold, max(n.lead, other.lead)
}

func (n *needles) deduplicate() {
	slices.Sort(n.strings)
	if n.strings = slices.Compact(n.strings); n.strings[0] == "" {
		n.strings = n.strings[:1]
	}
}

// summary is what is known about the strings that a tree matches.
type summary struct {
	exact   needles // if it has strings, every match is one of them
	inner   needles // the best set within every match
	longest int     // in characters, up to far
}

// requiredNeedles returns the best needles for a regular tree, or none if the
// best would not pay.
func requiredNeedles(tree *syntax.Node) needles {
	if best := summarise(tree).inner; best.cost() <= maxFilterCost {
		return best
	}
	return needles{}
}

func summarise(n *syntax.Node) summary {
	switch n.Op {
	case syntax.Char:
		spelled := spell(n.Set)
		return summary{exact: spelled, inner: spelled, longest: 1}
	case syntax.Alternate:
		return summariseChoice(n.Sub)
	case syntax.Repeat:
		return summariseRepeat(n)
	}
	parts := make([]summary, len(n.Sub))
	for i, sub := range n.Sub {
		parts[i] = summarise(sub)
	}
	return summariseSequence(parts)
}

// spell writes out a small set, with one string for all cases of a letter.
func spell(set syntax.Set) needles {
	var spelled needles
	if set.Len() > maxSpread {
		return spelled
	}
	for _, span := range set {
		for r := span.Lo; r <= span.Hi; r++ {
			if utf16.IsSurrogate(r) {
				return needles{}
			}
			if least := text.Fold(r); least != r && set.Contains(least) {
				spelled.fold = true
			} else {
				spelled.strings = append(spelled.strings, string(r))
			}
		}
	}
	return spelled
}

func summariseChoice(branches []*syntax.Node) summary {
	var all summary
	exact, required := true, true
	for _, branch := range branches {
		s := summarise(branch)
		exact, required = exact && s.exact.strings != nil, required && s.inner.strings != nil
		all.exact.add(s.exact)
		all.inner.add(s.inner)
		all.longest = max(all.longest, s.longest)
	}
	if !exact {
		all.exact = needles{}
	}
	if required {
		all.inner.deduplicate()
	} else {
		all.inner = needles{}
	}
	return all
}

func summariseRepeat(n *syntax.Node) summary {
	body := summarise(n.Sub[0])
	// More copies than this add nothing to a needle.
	copies := min(n.Min, maxNeedle/utf8.UTFMax)
	s := summariseSequence(slices.Repeat([]summary{body}, copies))
	switch {
	case n.Min == 0 && n.Max == 1 && body.exact.strings != nil:
		s.exact.add(body.exact)
	case n.Max != copies:
		s.exact = needles{}
	}
	if s.longest = far; n.Max != syntax.Unbounded {
		s.longest = int(min(int64(body.longest)*int64(n.Max), far))
	}
	return s
}

// summariseSequence picks the best among the needles of each part, and the
// products of runs of exact parts.
func summariseSequence(parts []summary) summary {
	s := summary{exact: nothing()}
	best := math.Inf(1)
	consider := func(n needles, lead int) {
		if cost := n.cost(); cost < best {
			n.lead = min(n.lead+lead, far)
			s.inner, best = n, cost
		}
	}
	for i, part := range parts {
		// A run that starts just after a lone string is beaten by the one that
		// includes it.
		if i == 0 || len(parts[i-1].exact.strings) != 1 {
			run, whole := longestRun(parts[i:], func(run needles) { consider(run, s.longest) })
			if i == 0 {
				if s.exact = run; !whole {
					s.exact = needles{}
				}
			}
		}
		if len(part.exact.strings) != 1 {
			consider(part.inner, s.longest)
		}
		s.longest = min(s.longest+part.longest, far)
	}
	return s
}

// longestRun joins the leading exact parts, and offers each product that is
// worth weighing: those about to grow in number, and the last.
func longestRun(parts []summary, offer func(needles)) (run needles, whole bool) {
	run, whole = nothing(), true
	for _, part := range parts {
		longer, ok := product(run, part.exact)
		if whole = ok && part.exact.strings != nil; !whole {
			break
		}
		if len(part.exact.strings) > 1 {
			offer(run)
		}
		run = longer
	}
	offer(run)
	return run, whole
}
