package regex

import (
	"math"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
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
)

// needles is a set of strings, one of which occurs in every match of some tree.
// With no strings, or an empty one, it says nothing.
type needles struct {
	strings []string
	fold    bool
	lead    dfa.Lead // what a match holds before the needle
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
		// A search that folds reads characters, and might not find a part of one.
		if s == "" || n.fold && !utf8.ValidString(s) {
			return math.Inf(1)
		}
		cost += candidateCost * prefilter.StringShare(s, n.fold)
	}
	return cost
}

func (n needles) beyondASCII() bool {
	return slices.ContainsFunc(n.strings, func(s string) bool {
		return strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
	})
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
	n.fold = n.fold || other.fold
	n.lead = dfa.Lead{Chars: max(n.lead.Chars, other.lead.Chars), Over: append(n.lead.Over, other.lead.Over...)}
}

func (n *needles) deduplicate() {
	slices.Sort(n.strings)
	n.strings = slices.Compact(n.strings)
	if n.strings[0] == "" {
		n.strings = n.strings[:1]
	}
}

// summary is what is known about the strings that a tree matches.
type summary struct {
	tree    *syntax.Node
	exact   needles // if it has strings, every match is one of them
	inner   needles // the best set within every match
	longest int     // in characters, up to far
}

// requiredNeedles returns the best needles for a regular tree, or none if the
// best would not pay.
func (o Options) requiredNeedles(tree *syntax.Node) needles {
	if best := o.summarise(tree).inner; best.cost() <= maxFilterCost {
		return best
	}
	return needles{}
}

func (o Options) summarise(n *syntax.Node) (s summary) {
	switch n.Op {
	case syntax.Char:
		spelled := o.spell(n.Set)
		s = summary{exact: spelled, inner: spelled, longest: 1}
	case syntax.Alternate:
		s = o.summariseChoice(n.Sub)
	case syntax.Repeat:
		s = o.summariseRepeat(n)
	default:
		parts := make([]summary, len(n.Sub))
		for i, sub := range n.Sub {
			parts[i] = o.summarise(sub)
		}
		s = summariseSequence(parts)
	}
	s.tree = n
	return s
}

// spell writes out a small set, with one string for all cases of a letter.
func (o Options) spell(set syntax.Set) needles {
	var spelled needles
	// Across lines, a newline stands for endings of several spellings.
	if len(set) > maxSpread || set.Len() > maxSpread || o.Multiline && set.Contains('\n') {
		return spelled
	}
	for _, span := range set {
		for r := span.Lo; r <= span.Hi; r++ {
			switch least := text.Fold(r); {
			case o.Bytes && syntax.IsRaw(r):
				spelled.strings = append(spelled.strings, string([]byte{byte(r)}))
			case utf16.IsSurrogate(r):
				return needles{}
			case least != r && set.Contains(least):
				spelled.fold = true
			default:
				spelled.strings = append(spelled.strings, string(r))
			}
		}
	}
	return spelled
}

func (o Options) summariseChoice(branches []*syntax.Node) summary {
	var all summary
	exact, required := true, true
	for _, branch := range branches {
		s := o.summarise(branch)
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

func (o Options) summariseRepeat(n *syntax.Node) summary {
	body := o.summarise(n.Sub[0])
	// More copies than this add nothing to a needle.
	copies := min(n.Min, maxNeedle/utf8.UTFMax)
	s := summariseSequence(slices.Repeat([]summary{body}, copies))
	switch {
	case n.Min == 0 && n.Max == 1 && body.exact.strings != nil:
		s.exact.add(body.exact)
	case n.Max != copies:
		s.exact = needles{}
	}
	s.longest = repeated(body.longest, n.Max)
	return s
}

// summariseSequence picks the best among the needles of each part, and the
// products of runs of exact parts.
func summariseSequence(parts []summary) summary {
	s := summary{exact: nothing()}
	best := math.Inf(1)
	var before []summary // the parts before the best
	for i, part := range parts {
		consider := func(n needles) {
			if cost := n.cost(); cost < best {
				n.lead.Chars = min(n.lead.Chars+s.longest, far)
				s.inner, best, before = n, cost, parts[:i]
			}
		}
		// A run that starts just after a lone string is beaten by the one that
		// includes it.
		if i == 0 || len(parts[i-1].exact.strings) != 1 {
			run, whole := longestRun(parts[i:], consider)
			switch {
			case i == 0 && whole:
				s.exact = run
			case i == 0:
				s.exact = needles{}
			}
		}
		if len(part.exact.strings) != 1 {
			consider(part.inner)
		}
		s.longest = min(s.longest+part.longest, far)
	}
	s.inner.lead.Over = slices.Clip(s.inner.lead.Over)
	for _, part := range before {
		s.inner.lead.Over = append(s.inner.lead.Over, part.tree)
	}
	return s
}

// longestRun joins the leading exact parts, and offers each product that is
// worth weighing: those about to grow in number, and the last.
func longestRun(parts []summary, offer func(needles)) (run needles, whole bool) {
	run, whole = nothing(), true
	for _, part := range parts {
		longer, ok := product(run, part.exact)
		whole = ok && part.exact.strings != nil
		if !whole {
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
