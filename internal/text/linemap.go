package text

import (
	"math/bits"

	"github.com/u16find/u16find/internal/simd"
)

// A LineMap has a bit for each byte of some text, set where a terminator starts.
// Where lines are asked for densely, it answers as a Framing does at a fraction
// of the cost. The zero value is no map.
type LineMap struct {
	marks []uint64
	size  int
}

// Map returns the LineMap of text, or none if the framing has none. Its memory
// is appended to arena.
func (f Framing) Map(text []byte, arena []uint64) (LineMap, []uint64) {
	if f.Size() > 2 || f.hasOther() {
		return LineMap{}, arena
	}
	words := len(text)/64 + 1
	if len(arena)+words > cap(arena) {
		arena = make([]uint64, 0, max(words, 2*cap(arena))) // earlier maps keep the old one
	}
	marks := arena[len(arena):][:words]
	marks[words-1] = 0
	text, terminator := f.stored(text, uint16(f.Terminator))
	simd.MarkUnits(marks, text, f.Size(), terminator)
	return LineMap{marks, f.Size()}, arena[:len(arena)+words]
}

// Exists reports whether m is a map.
func (m *LineMap) Exists() bool { return m.size > 0 }

// End returns the offset just past the line that holds offset at, or ceiling.
func (m *LineMap) End(at, ceiling int) int {
	i := uint(at) / 64
	word := m.marks[i] &^ (1<<(uint(at)%64) - 1)
	for word == 0 {
		i++
		if int(i*64) >= ceiling {
			return ceiling
		}
		word = m.marks[i]
	}
	return min(int(i*64)+bits.TrailingZeros64(word)+m.size, ceiling)
}

// Start returns where the line that holds offset at starts, or floor.
func (m *LineMap) Start(floor, at int) int {
	i := uint(at) / 64
	word := m.marks[i] & (1<<(uint(at)%64) - 1)
	for word == 0 {
		if int(i*64) <= floor {
			return floor
		}
		i--
		word = m.marks[i]
	}
	return max(int(i*64)+bits.Len64(word)-1+m.size, floor)
}

// Count returns the number of terminators from start up to end.
func (m *LineMap) Count(start, end int) int {
	first, last := uint(start)/64, uint(end)/64
	n := bits.OnesCount64(m.marks[last]&(1<<(uint(end)%64)-1)) - bits.OnesCount64(m.marks[first]&(1<<(uint(start)%64)-1))
	for _, word := range m.marks[first:last] {
		n += bits.OnesCount64(word)
	}
	return n
}
