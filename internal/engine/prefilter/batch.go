package prefilter

import "github.com/u16find/u16find/internal/shortcut"

// BatchReach is how far a batch may run ahead, in bytes, so that the text is still
// in the first-level cache when its turn comes.
const BatchReach = 8 << 10

// A Batch holds the candidates that a filter has found ahead of a search through
// one text. Where they are many, that spares most of them a call of the filter.
// The zero value is empty.
type Batch struct {
	head, count int // found[head:count] are waiting
	unused      int // how many the search has jumped over
	end         int
	found       [2 * Burst]int
}

// Reset empties b.
func (b *Batch) Reset() { b.head, b.count, b.unused, b.end = 0, 0, 0, 0 }

// End returns the offset before which there is no candidate but those listed.
func (b *Batch) End() int { return b.end }

// Next drops the candidates before from. It then takes the first one, if that is
// before until, or else returns -1.
func (b *Batch) Next(from, until int) int {
	for b.head < b.count {
		pos := b.found[b.head]
		if pos >= until {
			break
		}
		b.head++
		if pos >= from {
			return pos
		}
		b.unused++
	}
	return -1
}

// Room returns where a filter is to list its next candidates in [from, until), and
// how far it should look. Batches start at one candidate, which is all that a single
// search needs, and grow for as long as they are used.
func (b *Batch) Room(from, until int) (found []int, stop int) {
	if used := b.head - b.unused; 4*used > b.count && shortcut.On("candidate-batches") {
		return b.found[:min(2*b.count, len(b.found))], min(until, from+BatchReach)
	}
	return b.found[:1], until
}

// Filled notes that the room now lists count candidates, which are all before end.
func (b *Batch) Filled(count, end int) { b.head, b.count, b.unused, b.end = 0, count, 0, end }

// PutBack leaves the waiting candidates for the filter to find again.
func (b *Batch) PutBack() {
	if b.head < b.count {
		b.count, b.end = b.head, b.found[b.head]
	}
}
