package regex

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/regex/sieve"
	"github.com/u16find/u16find/internal/regex/syntax"
)

const (
	// reach is how many characters are outlined on each side of a cut. Further
	// off, the sets of most patterns have blurred together.
	reach = 8
	// maxCuts and maxOutlineSteps keep planning to microseconds.
	maxCuts         = 12
	maxOutlineSteps = 2000
	// sieveCost is the sieve's time for each character, as in needles.cost.
	sieveCost = 0.1
	// highFrequency is a guess at the share of characters beyond ASCII, which
	// depends on the language. The filter's trial corrects a bad one.
	highFrequency = 0.03
)

// probeSet is a test that some position in every match passes.
type probeSet struct {
	probes []sieve.Probe
	lead   int // the most characters that a match holds before that position
	cost   float64
}

// requiredProbes returns the best probes for a regular tree. Their position is a
// cut between two parts of its outermost sequence.
func requiredProbes(tree *syntax.Node, terminator rune) probeSet {
	parts := []*syntax.Node{tree}
	if tree.Op == syntax.Concat {
		parts = tree.Sub
	}
	best, bestCut := probeSet{cost: math.Inf(1)}, 0
	for cut := range min(len(parts), maxCuts) {
		after := syntax.Sequence(parts[cut:]...)
		if after.Nullable() {
			break // the position might be the end of the text
		}
		candidates := outlineOf(after, terminator, false)
		candidates = append(candidates, outlineOf(syntax.Sequence(parts[:cut]...), terminator, true)...)
		if found := chooseProbes(candidates); found.cost < best.cost {
			best, bestCut = found, cut
		}
	}
	best.lead = summarise(syntax.Sequence(parts[:bestCut]...)).longest
	return best
}

// chooseProbes picks the candidates that together pass the fewest positions.
func chooseProbes(candidates []sieve.Probe) probeSet {
	shares := make([]float64, len(candidates))
	for i := range candidates {
		shares[i] = share(&candidates[i].Set)
	}
	var chosen []sieve.Probe
	passing := 1.0
	for len(chosen) < sieve.MaxProbes {
		best, least := -1, 1.0
		for i, candidate := range candidates {
			p := shares[i]
			if slices.ContainsFunc(chosen, func(c sieve.Probe) bool { return max(c.Offset-candidate.Offset, candidate.Offset-c.Offset) == 1 }) {
				p = math.Pow(p, neighbourWeight)
			}
			if p < least {
				best, least = i, p
			}
		}
		if best < 0 {
			break
		}
		chosen, passing, shares[best] = append(chosen, candidates[best]), passing*least, 1
	}
	return probeSet{probes: chosen, cost: sieveCost + candidateCost*passing}
}

// share estimates how much of a text belongs to set.
func share(set *sieve.Set) float64 {
	inside, all := 0.0, highFrequency
	if set.High {
		inside = highFrequency
	}
	for unit, frequency := range asciiFrequencies() {
		if all += frequency; set.Contains(uint16(unit)) {
			inside += frequency
		}
	}
	return inside / all
}

var asciiFrequencies = sync.OnceValue(func() []float64 {
	frequencies := make([]float64, utf8.RuneSelf)
	for r := range frequencies {
		frequencies[r] = frequency(string(rune(r)), false)
	}
	return frequencies
})

// outline gathers the characters that can stand at each distance from one end of
// a match.
type outline struct {
	sets       [reach]sieve.Set
	known      int // how many of sets hold every possibility
	backwards  bool
	terminator rune
	steps      int
}

// distances has a bit for each number of characters that may have been passed.
type distances uint8

// outlineOf returns probes for the start of n or, backwards, its end.
func outlineOf(n *syntax.Node, terminator rune, backwards bool) []sieve.Probe {
	o := outline{known: reach, backwards: backwards, terminator: terminator}
	shortest := bits.TrailingZeros8(uint8(o.walk(n, 1)))
	var probes []sieve.Probe
	for offset, set := range o.sets[:min(o.known, shortest)] {
		if backwards {
			offset = -1 - offset
		}
		// Past a character of several units, distances are no longer offsets.
		if probes = append(probes, sieve.Probe{Offset: offset, Set: set}); set.High {
			break
		}
	}
	return probes
}

// walk adds what n matches from the given distances, and returns where it ends.
func (o *outline) walk(n *syntax.Node, from distances) distances {
	if o.steps++; o.steps > maxOutlineSteps {
		o.known = 0
	}
	if from == 0 || o.known == 0 {
		return 0
	}
	var to distances
	switch n.Op {
	case syntax.Char:
		o.add(from, n.Set)
		return from << 1
	case syntax.Assert:
		if n.When > syntax.LineEnd || o.backwards != (n.When == syntax.LineStart) {
			return from
		}
		o.add(from, syntax.Single(o.terminator).Union(syntax.Single('\r')))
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

func (o *outline) add(at distances, set syntax.Set) {
	for ; at != 0; at &= at - 1 {
		for _, r := range set {
			if o.sets[bits.TrailingZeros8(uint8(at))].Add(r.Lo, r.Hi); r.Hi >= utf8.RuneSelf {
				break
			}
		}
	}
}
