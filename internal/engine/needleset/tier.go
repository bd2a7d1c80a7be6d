package needleset

import "math/bits"

// A tier finds the first lanes of keys of like length, in two steps. It samples
// the text at intervals of stride for a gram that some key has at one of stride
// successive offsets, and around each hit tests a hash of all the lanes.
type tier struct {
	lanes       int // that every key in the tier has, at most reach
	skip        int // lanes before the first gram
	stride      int
	multipliers [2]uint64 // hash the words of a gram, and overflow away the lanes after it
	samples     bitset
	prefixes    bitset
}

const (
	// Up to fewKeys, a gram shorter than a word is still rare enough in text.
	fewKeys = 16 << 10

	// maxSamples holds the table of samples to 4 MiB, unless the keys alone need more.
	maxSamples = 1 << 20

	// Beyond maxStride the passes cost less than copying the lanes does.
	maxStride = 8

	// Odd numbers with well-mixed bits: 2^64 times the fractions of the golden
	// ratio and of the square root of 3.
	golden, root3 = 0x9E3779B97F4A7C15, 0xBB67AE8584CAA73B
)

// plan trades the length of a gram against the stride. A quarter of the lanes
// can be spared before common syllables start to pass.
func (t *tier) plan(keys, shared int) {
	gram := min(t.lanes-t.lanes/4, 2*wordLanes)
	if keys > fewKeys || t.lanes <= 4 {
		gram = max(gram, min(t.lanes, wordLanes))
	}
	t.stride = max(1, min(t.lanes-gram+1, maxStride, maxSamples/keys))
	t.skip = min(shared, t.lanes-gram+1-t.stride)
	t.multipliers = [2]uint64{golden << (8 * max(0, wordLanes-gram)), root3 << (8 * (2*wordLanes - gram))}
	t.samples, t.prefixes = newBitset(keys*t.stride), newBitset(keys)
}

func (t *tier) add(key *laneBuffer) {
	for i := t.skip; i < t.skip+t.stride; i++ {
		t.samples.add(key.gram(i, t.multipliers[0], t.multipliers[1]))
	}
	t.prefixes.add(t.hash(key, 0))
}

// hash mixes the t.lanes lanes from i on.
func (t *tier) hash(b *laneBuffer, i int) uint64 {
	var h uint64
	n := t.lanes
	for ; n > wordLanes; n, i = n-wordLanes, i+wordLanes {
		hi, lo := bits.Mul64(h^b.word(i), golden)
		h = hi ^ lo
	}
	return (h + b.word(i)<<(8*(wordLanes-n)&63)) * root3
}

// scan returns the first start from i on that passes, or n if none below n does,
// and the work that took, in steps of the dense automaton.
func (t *tier) scan(b *laneBuffer, i, n int) (next, steps int) {
	from := i
	lead := t.skip + t.stride - 1 // from the first start that a sample covers to the sample
	for ; i < n; steps += stopCost {
		i = t.sample(b, i+lead, n+lead) - lead
		for end := min(i+t.stride, n); i < end; i++ {
			if t.prefixes.has(t.hash(b, i)) {
				return i, steps + stopCost + (i-from)/t.stride
			}
		}
	}
	return n, steps + (n-from)/t.stride
}

// sample steps from i until the gram there is known, or it reaches n. It is the
// filter's inner loop, kept apart so that all it needs stays in registers.
func (t *tier) sample(b *laneBuffer, i, n int) int {
	samples, stride, first, second := t.samples, t.stride, t.multipliers[0], t.multipliers[1]
	_ = b[0] // one nil check, not one for each step
	if second == 0 {
		for i < n && !samples.has(b.word(i)*first) {
			i += stride
		}
		return i
	}
	for i < n && !samples.has(b.gram(i, first, second)) {
		i += stride
	}
	return i
}
