package needleset

import "math/bits"

const (
	// A table with two words for each key lets about one place in a thousand
	// through by chance. Past cachedWords it has left the first-level cache,
	// and one word for each key is the better bargain.
	minWords, cachedWords = 64, 8 << 10

	patternBits = 10
)

// grams is the filter for sets of any size: a blocked Bloom filter of the first
// few lanes of each key. Keys are put in tiers by length, each with a look-up of
// its own, so that a short key does not blunt the filter for the long ones.
//
// A gram rolls along the text in one word: each step shifts it down and mixes in
// the class of a new lane. Eight lanes have a byte each, so that a mask gives the
// gram of a shorter tier. If every key is longer, the shift is smaller and the
// classes are hashed, so that up to reach lanes count.
type grams struct {
	size     int // of a code unit
	offset   int // from the start of a match to the first lane of its gram, in bytes
	shift    uint
	lanes    int      // steps after which a lane has left the gram
	tiers    []int    // lanes in the grams of each
	masks    []uint64 // for each tier
	words    []uint32
	classes  [256]uint64 // one value for all lanes that folding may exchange
	patterns [1 << patternBits]uint32
}

// newGrams takes the number of lanes that all keys start with, and the number
// in the shortest key, both capped at reach.
func newGrams(keys []string, orbits [][]rune, shared, shortest int, opts Options) *grams {
	shift := min(8, (63+shortest)/shortest)
	g := &grams{size: opts.size(), shift: uint(shift), lanes: (63 + shift) / shift}
	skip := max(0, min(shared, shortest-g.lanes))
	g.offset = skip*g.size + opts.laneOffset()
	g.classify(orbits, opts)
	for i := range g.patterns {
		x := uint32(i+1) * 0x9E3779B1
		g.patterns[i] = 1<<(x>>27) | 1<<(x>>22&31) | 1<<(x>>17&31) | 1<<(x>>12&31)
	}
	words := max(minWords, min(2*len(keys), cachedWords), len(keys))
	g.words = make([]uint32, 1<<bits.Len(uint(words-1)))

	var buffer [reach + 4]byte
	var used [reach + 1]bool
	for _, key := range keys {
		used[len(opts.lanes(buffer[:0], key, skip+g.lanes))-skip] = true
	}
	// A new tier must be half as long again as the last to be worth a look-up.
	var maskFor [reach + 1]uint64
	tier := 0
	for n := 1; n <= g.lanes; n++ {
		if used[n] && 2*n > 3*tier {
			tier = n
			g.tiers, g.masks = append(g.tiers, n), append(g.masks, ^uint64(0)>>max(0, 64-8*n))
		}
		if tier > 0 {
			maskFor[n] = g.masks[len(g.masks)-1]
		}
	}
	for _, key := range keys {
		lanes := opts.lanes(buffer[:0], key, skip+g.lanes)[skip:]
		var gram uint64
		for _, lane := range lanes {
			gram = gram>>g.shift ^ g.classes[lane]
		}
		h := scramble(gram >> (8 * (g.lanes - len(lanes))) & maskFor[len(lanes)])
		g.words[h&uint64(len(g.words)-1)] |= g.patterns[h>>(64-patternBits)]
	}
	return g
}

// classify joins the lanes that stand at the same place in two cases of a letter.
func (g *grams) classify(orbits [][]rune, opts Options) {
	var parent [256]byte
	for i := range parent {
		parent[i] = byte(i)
	}
	root := func(lane byte) byte {
		for parent[lane] != lane {
			lane = parent[lane]
		}
		return lane
	}
	var a, b [4]uint16
	for _, orbit := range orbits {
		folded := opts.appendUnits(a[:0], orbit[0])
		for _, member := range orbit[1:] {
			if units := opts.appendUnits(b[:0], member); len(units) == len(folded) {
				for i, u := range units {
					parent[root(byte(u))] = root(byte(folded[i]))
				}
			}
		}
	}
	for i := range g.classes {
		if g.classes[i] = uint64(root(byte(i))) << 56; g.shift < 8 {
			g.classes[i] = scramble(scramble(g.classes[i]))
		}
	}
}

// scramble makes every bit of its result depend on every lane of gram.
func scramble(gram uint64) uint64 {
	hi, lo := bits.Mul64(gram, 0x9E3779B97F4A7C15)
	return hi ^ lo
}

func (g *grams) has(words []uint32, gram uint64) bool {
	h := scramble(gram)
	return g.patterns[h>>(64-patternBits)]&^words[h&uint64(len(words)-1)] == 0
}

// next returns the first offset from at on where a match may start, or at least
// stop if there is none before that. Too near the end for a gram, any may.
func (g *grams) next(text []byte, at, stop int) int {
	size, shift, words := g.size, g.shift&63, g.words
	ahead := g.offset + (g.lanes-1)*size // from a start to the last lane of its gram
	if at+ahead >= len(text) || len(words) == 0 {
		return at
	}
	var gram uint64
	i := at + g.offset
	for ; i < at+ahead; i += size {
		gram = gram>>shift ^ g.classes[text[i]]
	}
	text = text[:min(len(text), stop+ahead)]
	if len(g.masks) == 1 {
		for mask := g.masks[0]; uint(i) < uint(len(text)); i += size {
			if gram = gram>>shift ^ g.classes[text[i]]; g.has(words, gram&mask) {
				break
			}
		}
		return i - ahead
	}
	for ; uint(i) < uint(len(text)); i += size {
		gram = gram>>shift ^ g.classes[text[i]]
		for _, mask := range g.masks {
			if g.has(words, gram&mask) {
				return i - ahead
			}
		}
	}
	return i - ahead
}
