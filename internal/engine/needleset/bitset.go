package needleset

import "math/bits"

// A bitset remembers hashes by their top bits, so it may claim one that it was
// never given.
type bitset struct {
	words []uint32
	shift uint
}

// With four words for each entry under 1% of strangers pass. Past cachedWords
// the table has left the first-level cache, and one word each is the better bargain.
const minWords, cachedWords = 32, 8 << 10

func newBitset(entries int) bitset {
	log := bits.Len(uint(max(minWords, min(4*entries, cachedWords), entries) - 1))
	return bitset{make([]uint32, 1<<log), uint(64 - 5 - log)}
}

func (s *bitset) add(hash uint64) {
	bit := hash >> s.shift
	s.words[bit/32] |= 1 << (bit % 32)
}

func (s bitset) has(hash uint64) bool {
	bit := hash >> (s.shift & 63)
	return s.words[bit/32]&(1<<(bit%32)) != 0
}
