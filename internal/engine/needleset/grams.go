package needleset

import (
	"encoding/binary"

	"github.com/u16find/u16find/internal/simd"
)

// grams is the filter for sets of any size. It copies the lanes of a chunk of
// text to a buffer, with case removed, and looks up hashes of runs of them.
//
// Keys are put in tiers by length, each with a pass of its own, so that a short
// key does not blunt the filter for the long ones.
type grams struct {
	cases simd.LaneMap
	size  int    // of a code unit
	tiers []tier // the shortest first
}

const (
	// Lengths of 1, 2, 4, 7 and 11 are the most that the rule in newGrams yields.
	maxTiers = 5

	wordLanes = 8

	// Chunks start small, so that a nearby match pays for little, and double.
	minChunk, maxChunk = 2 * simd.LaneBlock, 1024
)

// A laneBuffer holds a chunk, with room for a filter to read past its end.
type laneBuffer [maxChunk + reach + 2*wordLanes]byte

func (b *laneBuffer) word(i int) uint64 { return binary.LittleEndian.Uint64(b[i&(maxChunk-1):]) }

func (b *laneBuffer) gram(i int, first, second uint64) uint64 {
	return b.word(i)*first + b.word(i+wordLanes)*second
}

// newGrams takes keys, none empty, that all start with the same shared lanes.
func newGrams(keys []string, letters []rune, shared int, opts Options) *grams {
	g := &grams{cases: newCaseMap(letters, opts), size: opts.Form.Size()}
	var buffer laneBuffer
	var counts, tierOf [reach + 1]int
	for _, key := range keys {
		counts[len(opts.lanes(buffer[:0], key, reach))]++
	}
	// A new tier must be half as long again as the last to be worth a pass, and
	// is not needed once the last is a word long.
	var sizes [maxTiers]int
	last := 0
	for n, count := range counts {
		if count == 0 {
			continue
		}
		if last < wordLanes && 2*n > 3*last {
			g.tiers, last = append(g.tiers, tier{lanes: n}), n
		}
		tierOf[n] = len(g.tiers) - 1
		sizes[tierOf[n]] += count
	}
	for i := range g.tiers {
		g.tiers[i].plan(sizes[i], shared)
	}
	for _, key := range keys {
		lanes := opts.lanes(buffer[:0], key, reach)
		for i, lane := range lanes {
			lanes[i] = g.cases.Of(lane)
		}
		g.tiers[tierOf[len(lanes)]].add(&buffer)
	}
	return g
}

// A chunk is what one search knows about the lanes in its State's buffer.
type chunk struct {
	start, end int           // byte offsets of the starts that the lanes can decide
	lanes      int           // in the buffer
	next       [maxTiers]int // for each tier, one past its next start that passes; 0 if unknown
	steps      int           // the work not yet charged, in steps of the dense automaton
}

// next returns the first offset from at on where a match may start, or at least
// stop if there is none before that.
func (g *grams) next(b *laneBuffer, c *chunk, data []byte, at, stop int) int {
	shift := g.size - 1
	for at < stop {
		if at >= c.end {
			lanes := min(max(2*c.lanes, minChunk), maxChunk)
			// Lanes past the text stay as they were, which only lets more pass.
			g.cases.Translate(b[:min(lanes, (len(data)-at)>>shift)], data[at:])
			starts := lanes - g.tiers[len(g.tiers)-1].lanes + 1
			*c = chunk{start: at, end: at + min(starts<<shift, len(data)-at), lanes: lanes, steps: c.steps + stopCost}
		}
		i, n := (at-c.start)>>shift, (c.end-c.start)>>shift
		first := n
		for t := range g.tiers {
			if c.next[t] <= i {
				next, steps := g.tiers[t].scan(b, i, n)
				c.next[t], c.steps = next+1, c.steps+steps
			}
			first = min(first, c.next[t]-1)
		}
		at = c.start + first<<shift
		if first < n {
			break
		}
	}
	return at
}

// stepsPerUnit returns what the passes cost where nothing stops them, in steps of
// the dense automaton.
func (g *grams) stepsPerUnit() (steps float32) {
	for i := range g.tiers {
		steps += 1 / float32(g.tiers[i].stride)
	}
	return steps
}

// lengths returns the number of lanes in each tier.
func (g *grams) lengths() []int {
	lengths := make([]int, len(g.tiers))
	for i, t := range g.tiers {
		lengths[i] = t.lanes
	}
	return lengths
}
