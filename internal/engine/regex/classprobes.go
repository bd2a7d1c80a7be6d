package regex

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
)

const (
	// reach is how many characters are outlined on each side of a cut. Further
	// off, the sets of most patterns have blurred together.
	reach = 8
	// maxCuts and maxOutlineSteps keep planning to microseconds.
	maxCuts         = 12
	maxOutlineSteps = 2000
	// classFilterCost is the class filter's time for each character, as in needles.cost.
	classFilterCost = 0.1
	// highFrequency is a guess at the share of characters beyond ASCII, which
	// depends on the language. The filter's trial corrects a bad one.
	highFrequency = 0.01
)

// planClassFilter returns the best probes for a regular tree. Their position is a cut
// between two parts of its outermost sequence.
func (o Options) planClassFilter(tree *syntax.Node) filterPlan {
	parts := sharpened(tree.Parts(syntax.Concat))
	best, bestCut := filterPlan{cost: math.Inf(1)}, 0
	known := map[simd.UnitSet]float32{}
	for cut := range min(len(parts), maxCuts) {
		after := syntax.Sequence(parts[cut:]...)
		if after.Nullable() {
			break // the position might be the end of the text
		}
		candidates := o.outlineOf(after, false)
		candidates = append(candidates, o.outlineOf(syntax.Sequence(parts[:cut]...), true)...)
		if found := o.chooseProbes(candidates, known); found.cost < best.cost {
			best, bestCut = found, cut
		}
	}
	best.lead, best.exact = leadOver(parts[:bestCut]), spellsOut(best.probes, tree) && shortcut.On("exact-filter")
	return best
}

// spellsOut reports whether the probes ask all that the tree does: it is a fixed
// row of sets that are known exactly, with a probe for each.
func spellsOut(probes []simd.ClassProbe, tree *syntax.Node) bool {
	least, most := lengths(tree)
	return least == len(probes) && most == least &&
		!tree.Any(func(n *syntax.Node) bool { return n.Op == syntax.Alternate || n.Op > syntax.Repeat }) &&
		!slices.ContainsFunc(probes, func(p simd.ClassProbe) bool { return p.Set.High || p.Set.Contains('\r') })
}

// sharpened returns a sequence in which each \b beside a word character says on
// which side there is none.
func sharpened(parts []*syntax.Node) []*syntax.Node {
	sharp := slices.Clone(parts)
	for i, part := range parts {
		switch {
		case part.Op != syntax.Assert || part.When != syntax.Boundary:
		case i+1 < len(parts) && onlyWord(parts[i+1], part):
			sharp[i] = &syntax.Node{Op: syntax.Assert, When: syntax.WordStart, Set: part.Set}
		case i > 0 && onlyWord(parts[i-1], part):
			sharp[i] = &syntax.Node{Op: syntax.Assert, When: syntax.WordEnd, Set: part.Set}
		}
	}
	return sharp
}

// onlyWord reports whether n matches one or more of an assertion's word characters, and no others.
func onlyWord(n, assertion *syntax.Node) bool {
	return !n.Nullable() && !n.Any(func(n *syntax.Node) bool {
		if n.Op != syntax.Char || len(n.Set) == 0 {
			return false
		}
		if n.Set[len(n.Set)-1].Hi < utf8.RuneSelf {
			return len(n.Set.Minus(syntax.ASCIIWord())) > 0
		}
		return assertion.Words().Union(n.Set).Len() != assertion.Words().Len()
	})
}

// chooseProbes picks the candidates that together pass the fewest positions.
// It keeps the share of each set in known.
func (o Options) chooseProbes(candidates []simd.ClassProbe, known map[simd.UnitSet]float32) filterPlan {
	offsets, shares := make([]int, len(candidates)), make([]float32, len(candidates))
	for i, probe := range candidates {
		if _, found := known[probe.Set]; !found {
			known[probe.Set] = float32(o.share(&probe.Set))
		}
		offsets[i], shares[i] = probe.Offset, known[probe.Set]
	}
	picked, passing := prefilter.Pick(make([]int, simd.MaxClassProbes), offsets, shares)
	plan := filterPlan{cost: classFilterCost + candidateCost*float64(passing)}
	for _, i := range picked {
		plan.probes = append(plan.probes, candidates[i])
	}
	return plan
}

// share estimates how much of a text belongs to set.
func (o Options) share(set *simd.UnitSet) float64 {
	inside, all := 0.0, highFrequency
	if set.High {
		inside = highFrequency
	}
	for unit, frequency := range asciiFrequencies() {
		all += frequency
		if set.Contains(uint16(unit)) {
			inside += frequency
		}
	}
	inside /= all
	for i := 0; o.Bytes && !set.High && i < len(o.page); i++ {
		switch {
		case !set.Contains(uint16(utf8.RuneSelf + i)):
		case o.page == nil:
			inside += highFrequency / float64(len(o.page))
		default:
			inside += float64(prefilter.RuneShare(o.page[i], false))
		}
	}
	return min(inside, 1)
}

var asciiFrequencies = sync.OnceValue(func() []float64 {
	frequencies := make([]float64, utf8.RuneSelf)
	for r := range frequencies {
		// The ranks make room for binary data, where most patterns are not sought.
		if r >= '\t' {
			frequencies[r] = float64(prefilter.RuneShare(rune(r), false))
		}
	}
	return frequencies
})

// outline gathers the characters that can stand at each distance from one end of
// a match.
type outline struct {
	sets      [reach]simd.UnitSet
	known     int // how many of sets hold every possibility
	backwards bool
	opts      Options
	steps     int
}

// distances has a bit for each number of characters that may have been passed.
type distances uint8

// outlineOf returns probes for the start of n or, backwards, its end.
func (o Options) outlineOf(n *syntax.Node, backwards bool) []simd.ClassProbe {
	drawn := outline{known: reach, backwards: backwards, opts: o}
	shortest := bits.TrailingZeros8(uint8(drawn.walk(n, 1)))
	var probes []simd.ClassProbe
	// Past a character of several units, an offset may fall on any since then.
	var blur simd.UnitSet
	for offset, set := range drawn.sets[:min(drawn.known, shortest)] {
		if backwards {
			offset = -1 - offset
		}
		set.Join(&blur)
		ending := o.Multiline && set.Contains('\n')
		if ending {
			set.Add('\r', '\r')
		}
		if set.High || ending {
			blur = set
		}
		probes = append(probes, simd.ClassProbe{Offset: offset, Set: set})
	}
	return probes
}

// walk adds what n matches from the given distances, and returns where it ends.
func (o *outline) walk(n *syntax.Node, from distances) distances {
	o.steps++
	if o.steps > maxOutlineSteps {
		o.known = 0
	}
	if from == 0 || o.known == 0 {
		return 0
	}
	var to distances
	switch n.Op {
	case syntax.Char:
		o.add(from, n.Set, o.opts.Multiline)
		return from << 1
	case syntax.Assert, syntax.Peek:
		next := o.allowedNext(n)
		if next == nil {
			return from
		}
		o.add(from, next, true)
		o.known = min(o.known, bits.TrailingZeros8(uint8(from))+1)
	case syntax.Alternate:
		for _, sub := range n.Sub {
			to |= o.walk(sub, from)
		}
	case syntax.Repeat:
		// Rounds beyond the reach add no distance that is not there already.
		for range min(n.Min, reach) {
			from = o.walk(n.Sub[0], from)
		}
		to = from
		for round := n.Min; round != n.Max && from != 0; round++ {
			from = o.walk(n.Sub[0], from) &^ to
			to |= from
		}
	default:
		to = from
		for i := range n.Sub {
			if o.backwards {
				i = len(n.Sub) - 1 - i
			}
			to = o.walk(n.Sub[i], to)
		}
	}
	return to
}

// allowedNext returns the characters that an assertion allows just ahead of the
// walk, or nil if it allows most. Beyond ASCII it may allow too many.
func (o *outline) allowedNext(n *syntax.Node) syntax.Set {
	ending := syntax.Single(o.opts.terminator()).Union(syntax.Single('\r'))
	lineEdge, noWord, wordEdge := syntax.LineEnd, syntax.NoWordAfter, syntax.WordEnd
	if o.backwards {
		lineEdge, noWord, wordEdge = syntax.LineStart, syntax.NoWordBefore, syntax.WordStart
	}
	switch {
	case n.Op == syntax.Peek && !n.Negated && n.Behind == o.backwards:
		return n.Set
	case n.Op == syntax.Peek:
		return nil
	case n.When == lineEdge:
		return ending
	case n.When != noWord && n.When != wordEdge:
	case o.opts.page != nil && n.Set != nil:
		return n.Set.OtherBytes()
	default:
		return syntax.Everything().Minus(syntax.ASCIIWord())
	}
	return nil
}

// add enters a set, with or without the terminator, at some distances.
func (o *outline) add(at distances, set syntax.Set, terminator bool) {
	units := o.opts.unitsOf(set, terminator)
	for ; at != 0; at &= at - 1 {
		o.sets[bits.TrailingZeros8(uint8(at))].Join(&units)
	}
}

// unitsOf returns the units of a set's characters, with or without the terminator.
func (o Options) unitsOf(set syntax.Set, terminator bool) (units simd.UnitSet) {
	for _, span := range set {
		if end := o.terminator(); !terminator && span.Lo <= end && end <= span.Hi {
			units.Add(span.Lo, end-1)
			span.Lo = end + 1
		}
		if o.Bytes && syntax.IsRaw(span.Lo) && syntax.IsRaw(span.Hi) {
			units.AddBytes(byte(span.Lo), byte(span.Hi))
			continue
		}
		units.Add(span.Lo, span.Hi)
		if units.High {
			break
		}
	}
	return units
}
