package needleset

import (
	"math/bits"

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
)

// traceGain is how many times faster a trace is made than single steps are taken
// on a busy processor, and so how much of it may go unused.
const traceGain = 2

// stopSaving is how many more steps a trace saves at each stop, where the loop of
// single steps would mispredict its end.
const stopSaving = 3

// A trace holds the states of a dense automaton over a stretch of text.
//
// It is made in several streams at once, each of which starts in a guessed state.
// That works because an automaton soon forgets where it began: any run that meets
// the trace in the same state can follow it from there.
type trace struct {
	start, end int                         // byte offsets
	states     [1 + simd.WalkUnits]uint16  // before the first unit, and after each
	marks      [simd.WalkUnits / 64]uint64 // the units after which the state is accepting
	used       int                         // bytes of it that searches have followed

	// Level 0 makes traces. A caller who skips most of the text is better served without.
	backoff prefilter.Backoff
}

// advance takes at least one step from state s, and stops at the first accepting
// state if not before. It returns the state and the offset reached.
func (t *trace) advance(d *dense, data []byte, from int, s uint16) (_ uint16, at int) {
	if from < t.start || from >= t.end {
		length := simd.WalkUnits * d.size
		if t.backoff.Level() > 0 || length > len(data)-from || !shortcut.On("dense-streams") {
			s, at = d.run(data[:min(from+length, len(data))], from, s)
			t.backoff.Advance(at - from)
			return s, at
		}
		t.backoff.Advance(traceGain * t.used)
		t.backoff.Miss(length)
		t.start, t.end, t.used = from, from+length, 0
		t.fill(d, data[from:t.end], s)
	}

	shift := uint(d.size-1) & 1
	i := uint(from-t.start) >> shift
	for at = from; s != t.states[i]; i++ {
		s, at = d.step(s, data, at), at+d.size
		if s >= d.accepting || at == t.end {
			return s, at
		}
	}
	i = t.nextMark(i) + 1
	at = t.start + int(i<<shift)
	t.used += at - from + stopSaving<<shift
	return t.states[i], at
}

// nextMark returns the first marked unit from i on, or else the last unit.
func (t *trace) nextMark(i uint) uint {
	for ; i < simd.WalkUnits; i = (i + 64) &^ 63 {
		if marks := t.marks[i/64] >> (i % 64); marks != 0 {
			return i + uint(bits.TrailingZeros64(marks))
		}
	}
	return simd.WalkUnits - 1
}

// fill traces data from state s.
func (t *trace) fill(d *dense, data []byte, s uint16) {
	after := (*[simd.WalkUnits]uint16)(t.states[1:])
	t.states[0] = s
	simd.Walk(after, data, d.columns, d.next, s, root)
	// Run each stream on into the next, until the two agree.
	for first := simd.StreamUnits; first < simd.WalkUnits; first += simd.StreamUnits {
		for i := first; i < first+simd.StreamUnits; i++ {
			s = d.step(t.states[i], data, i*d.size)
			if s == after[i] {
				break
			}
			after[i] = s
		}
	}
	simd.MarkAbove(&t.marks, after, d.accepting-1)
}
