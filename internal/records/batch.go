package records

import (
	"slices"

	"github.com/u16find/u16find/internal/match/reading"
)

// A Batch is consecutive parts of an input, and what is to be shown of them.
type Batch struct {
	Parts []Part
	// Stalled says that the input is about to keep the search waiting, so that
	// everything so far should be made visible.
	Stalled bool

	groups   []group       // the memory of its parts' groups
	hits     []recordedHit // and of their recordings
	choices  []reading.Choice
	selected int
	segments []segment
	hasLines bool
	held     int // bytes that the Sequencer has joined for it
}

// A segment is groups of one part that are to be shown, or an error in their place.
type segment struct {
	part     *Part
	groups   []group
	recorded recording
	gap      bool // it does not directly follow what was shown last
	err      error
}

// Reset empties the batch, and keeps its memory.
func (b *Batch) Reset() {
	clear(b.Parts)
	clear(b.segments)
	b.Parts, b.groups, b.hits, b.segments = b.Parts[:0], b.groups[:0], b.hits[:0], b.segments[:0]
	b.choices = b.choices[:0]
	b.Stalled, b.selected, b.hasLines, b.held = false, 0, false, 0
}

// AddPart adds an empty part. Reset has cleared those beyond the end already.
func (b *Batch) AddPart() *Part {
	b.Parts = slices.Grow(b.Parts, 1)[:len(b.Parts)+1]
	return &b.Parts[len(b.Parts)-1]
}

// Selected returns how many units or matches Selectors have found in the batch.
func (b *Batch) Selected() int { return b.selected }

// Size returns how many parts and groups the batch holds, which bounds its memory.
// Recorded matches and readings count among the groups.
func (b *Batch) Size() (parts, groups int) {
	return len(b.Parts), max(len(b.groups), len(b.hits)/2, len(b.choices))
}

// Held returns how many bytes of long lines the batch keeps in memory.
func (b *Batch) Held() int { return b.held }

// Empty reports whether a Receiver would get nothing of the batch.
func (b *Batch) Empty() bool { return !b.Shows() && !b.Stalled }

// Shows reports whether a Receiver would get any result or error.
func (b *Batch) Shows() bool { return len(b.segments) > 0 }

// HasLines reports whether a Receiver would get any Line.
func (b *Batch) HasLines() bool { return b.hasLines }

// since returns the groups that were added from the given length on.
func (b *Batch) since(first int) []group { return b.groups[first:len(b.groups):len(b.groups)] }

// single returns g as a list, in the batch's memory.
func (b *Batch) single(g group) []group {
	b.groups = append(b.groups, g)
	return b.since(len(b.groups) - 1)
}

// addError reports something that could not be searched or shown.
func (b *Batch) addError(err error) { b.segments = append(b.segments, segment{err: err}) }
