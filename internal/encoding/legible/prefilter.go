package legible

import (
	"math/bits"

	"github.com/u16find/u16find/internal/simd"
)

// Marks holds a bit for each byte of a block, and then a word of zeros.
type Marks [blockWords + 1]uint64

const (
	blockWords = 64
	blockBytes = blockWords * simd.MaskBytes
)

// Set marks the bytes of block that are in set, and returns how many words that takes.
func (m *Marks) Set(set *simd.ByteSet, block []byte) int {
	words := (len(block) + simd.MaskBytes - 1) / simd.MaskBytes
	set.Mask(m[:words+1], block)
	return words
}

// Ahead returns word i of the marks as they are n bytes further on.
func (m *Marks) Ahead(i int, n uint) uint64 { return m[i]>>n | m[i+1]<<(simd.MaskBytes-n) }

// MarkUnits marks where a unit of the alphabet may start in block, in each byte order.
func (a *Alphabet) MarkUnits(little, big *Marks, block []byte) (words int) {
	var nul simd.ByteSet
	nul.Add(0)
	var zero, latin1, high Marks
	zero.Set(&nul, block)
	latin1.Set(&a.latin1, block)
	words = high.Set(&a.highs, block)
	for i := range words {
		little[i] = latin1[i]&zero.Ahead(i, 1) | high.Ahead(i, 1)
		big[i] = zero[i]&latin1.Ahead(i, 1) | high[i]
	}
	little[words], big[words] = 0, 0
	return words
}

// A Prefilter finds the places in binary data where a string may start, a block at a time.
type Prefilter struct {
	// Mark marks those places in a block, which starts at an even offset. It may look
	// up to simd.MaskBytes ahead of each.
	Mark func(starts *Marks, block []byte)

	data      []byte
	base, end int // starts holds the marks of data[base:end]
	starts    Marks
}

// Reset points the prefilter at data.
func (s *Prefilter) Reset(data []byte) { s.data, s.base, s.end = data, 0, 0 }

// Next returns the first marked offset at or after from, or -1.
func (s *Prefilter) Next(from int) int {
	for from < len(s.data) {
		if from < s.base || from >= s.end {
			s.base = from &^ 1
			s.end = min(s.base+blockBytes, len(s.data))
			s.Mark(&s.starts, s.data[s.base:s.end])
			if s.end < len(s.data) {
				s.end -= simd.MaskBytes // whose marks lack what lies ahead
			}
		}
		for from < s.end {
			word, bit := (from-s.base)/simd.MaskBytes, (from-s.base)%simd.MaskBytes
			if marks := s.starts[word] >> bit; marks != 0 {
				return from + bits.TrailingZeros64(marks)
			}
			from += simd.MaskBytes - bit
		}
	}
	return -1
}
