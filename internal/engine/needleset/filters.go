package needleset

import (
	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/shortcut"
)

// A filter is one level of a search's [prefilter.Backoff]. Beyond the last, the
// dense automaton reads every unit, if the set is small enough to have one.
type filter struct {
	kind      filterKind
	missPrice int // in bytes
}

type filterKind uint8

const (
	roughTeddy filterKind = iota // on the low nibbles alone, at twice the speed
	fullTeddy
	hashed
)

// Costs are in steps of the dense automaton, which take a code unit each. A sample
// of the hashed filter takes as long as one.
const (
	candidateCost = 16 // listing a candidate, and starting on it
	missCost      = 40 // finding that nothing matches
	stopCost      = 12 // a sample that needs a second look

	// teddyLanesPerStep is the speed of fullTeddy.
	teddyLanesPerStep = 4
)

// planFilters lists the levels. A miss is priced at the distance over which the
// next level would take as much longer.
func (s *Set) planFilters() {
	price := missCost * s.opts.Form.Size()
	if s.teddy != nil {
		if shortcut.On("rough-teddy") {
			s.filters = []filter{{roughTeddy, 4 * teddyLanesPerStep * missCost}}
		}
		speed := min(max(1/s.grams.stepsPerUnit(), 1), teddyLanesPerStep)
		s.filters = append(s.filters, filter{fullTeddy, int(speed * float32(price))})
	}
	s.filters = append(s.filters, filter{hashed, price})
}

func (s *Set) filterFor(st *State) filter {
	return s.filters[min(st.backoff.Level(), len(s.filters)-1)]
}

// fillBatch lists some of the offsets in [at, until) where a match may start, and
// charges for the work.
func (s *Set) fillBatch(st *State, f filter, data []byte, at, until int) {
	var count, end, steps int
	found, near := st.batch.Room(at, until)
	if f.kind == hashed {
		// One at a time, as it is too slow to run over text that the caller may skip.
		end = min(s.grams.next(&st.lanes, &st.chunk, data, at, until), until)
		if end < until {
			found[0] = end
			count, end = 1, end+s.grams.size
		}
		steps, st.chunk.steps = st.chunk.steps, 0
	} else {
		// The misses of a longer batch could exceed the credit all by themselves.
		count, end = s.teddy.Collect(found[:min(len(found), prefilter.Burst)], data, at, near, f.kind == roughTeddy)
	}
	st.batch.Filled(count, end)

	steps += count * candidateCost
	st.effort += steps + count*missCost
	st.backoff.Spend(steps*s.grams.size, prefilter.Burst*f.missPrice+end-at)
	st.backoff.Advance(end - at)
}
