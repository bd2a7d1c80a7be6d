// Package huffman decodes the canonical prefix codes of Deflate64 and LZX.
package huffman

import "math/bits"

const (
	// MaxLen is the length of the longest code.
	MaxLen = 16
	// MaxSymbols is enough for the main alphabet of LZX.
	MaxSymbols = 1 << 10
	// quickLen bits index a table that fits in L1, and decode nearly every symbol.
	quickLen = 10
	lenBits  = 5
)

// Order says which end of a word holds the first bit of a code.
type Order bool

// The orders.
const (
	HighFirst Order = false
	LowFirst  Order = true
)

// A Code maps bits to symbols.
type Code struct {
	order  Order
	quick  [1 << quickLen]uint16 // a symbol above its length; zero for a longer code
	counts [MaxLen + 1]uint16    // of the codes of each length
	sorted [MaxSymbols]uint16    // the symbols, in the order of their codes
}

// Build sets the code from each symbol's length, where zero means unused. It
// fails if there are more codes than fit. Fewer is an error only if a missing
// one turns up in the data.
func (c *Code) Build(lengths []uint8, order Order) bool {
	c.order, c.counts = order, [MaxLen + 1]uint16{}
	clear(c.quick[:])
	for _, length := range lengths {
		c.counts[length]++
	}
	var nextCode, nextRank [MaxLen + 2]int
	for length := 1; length <= MaxLen; length++ {
		end := nextCode[length] + int(c.counts[length])
		if end > 1<<length {
			return false
		}
		nextCode[length+1], nextRank[length+1] = end<<1, nextRank[length]+int(c.counts[length])
	}
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		c.sorted[nextRank[length]] = uint16(symbol)
		if length <= quickLen {
			c.fill(nextCode[length], length, uint16(symbol)<<lenBits|uint16(length))
		}
		nextRank[length]++
		nextCode[length]++
	}
	return true
}

// fill enters a code under every index that starts with it.
func (c *Code) fill(code int, length uint8, entry uint16) {
	index, step := code<<(quickLen-length), 1
	if c.order == LowFirst {
		index, step = int(bits.Reverse16(uint16(code))>>(MaxLen-length)), 1<<length
	}
	for range 1 << (quickLen - length) {
		c.quick[index] = entry
		index += step
	}
}

// QuickHigh returns the symbol at the top of word and the length of its code,
// or a length of zero if Slow must be asked.
func (c *Code) QuickHigh(word uint64) (symbol, length int) {
	entry := int(c.quick[word>>(64-quickLen)])
	return entry >> lenBits, entry & (1<<lenBits - 1)
}

// QuickLow is QuickHigh for a code built LowFirst, at the bottom of word.
func (c *Code) QuickLow(word uint64) (symbol, length int) {
	entry := int(c.quick[word&(1<<quickLen-1)])
	return entry >> lenBits, entry & (1<<lenBits - 1)
}

// Slow decodes a symbol of any length. The length is zero if no code matches.
func (c *Code) Slow(word uint64) (symbol, length int) {
	if c.order == LowFirst {
		word = bits.Reverse64(word)
	}
	first, rank := 0, 0
	for length := 1; length <= MaxLen; length++ {
		count := int(c.counts[length])
		if i := int(word>>(64-length)) - first; i < count {
			return int(c.sorted[rank+i]), length
		}
		first, rank = (first+count)<<1, rank+count
	}
	return 0, 0
}
