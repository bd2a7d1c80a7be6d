package needleset

import "github.com/u16find/u16find/internal/prefilter"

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
	candidateCost = 32 // leaving a filter and coming back
	missCost      = 32 // finding that nothing matches
	stopCost      = 12 // a sample that needs a second look

	// teddyLanesPerStep is the speed of fullTeddy.
	teddyLanesPerStep = 4
	// longestPass bounds the bytes between two looks at the level.
	longestPass = 64 << 10
)

// planFilters lists the levels. A miss is priced at the distance over which the
// next level would take as much longer.
func (s *Set) planFilters() {
	price := missCost * s.opts.Form.Size()
	if s.teddy != nil {
		speed := min(max(1/s.grams.stepsPerUnit(), 1), teddyLanesPerStep)
		s.filters = []filter{{roughTeddy, 4 * teddyLanesPerStep * missCost}, {fullTeddy, int(speed * float32(price))}}
	}
	s.filters = append(s.filters, filter{hashed, price})
}

func (s *Set) filterFor(st *State) filter {
	return s.filters[min(st.backoff.Level(), len(s.filters)-1)]
}

// candidate returns the first offset in [at, stop) where a match may start, or stop.
func (s *Set) candidate(st *State, f filter, data []byte, at, stop int) int {
	next, steps := 0, candidateCost
	if f.kind == hashed {
		next = min(s.grams.next(&st.lanes, &st.chunk, data, at, stop), stop)
		steps, st.chunk.steps = steps+st.chunk.steps, 0
	} else {
		next = min(s.teddy.Next(data, at, stop, f.kind == roughTeddy), stop)
	}
	st.effort += steps + missCost
	st.backoff.Spend(steps*s.opts.Form.Size(), prefilter.Burst*f.missPrice+next-at)
	st.backoff.Advance(next - at)
	return next
}
