package needleset

import (
	"github.com/u16find/u16find/internal/prefilter"
	"github.com/u16find/u16find/internal/simd"
)

// A filter is one level of a search's [prefilter.Backoff]: Teddy with more and
// more probes, and then the hashed filter. Beyond those the dense automaton reads
// every character, if the set is small enough to have one.
type filter struct {
	probes    int // of Teddy, or 0 for the hashed filter
	missPrice int // in bytes
}

// Costs are in steps of the dense automaton, which take a code unit each.
const (
	candidateCost = 6  // leaving a filter and coming back
	missCost      = 16 // that, and finding that nothing matches
	stopCost      = 5  // a sample of the hashed filter that needs a second look

	// samplesPerStep is how many samples the hashed filter takes in one step's time.
	samplesPerStep = 4
	// probePrice is the bytes over which one more probe costs as much as a miss.
	probePrice = 2048
	// longestPass bounds the bytes between two looks at the level.
	longestPass = 64 << 10
)

// planFilters lists the levels, given how many Teddy probes are worth using.
func (s *Set) planFilters(probes int) {
	price := missCost * s.opts.Form.Size()
	for n := simd.MinTeddyProbes; n < probes; n++ {
		s.filters = append(s.filters, filter{n, probePrice})
	}
	if probes > 0 {
		// The faster the next level is, the sooner it pays.
		speed := min(max(1/s.grams.stepsPerUnit(), 1), 4)
		s.filters = append(s.filters, filter{probes, int(speed * float32(price))})
	}
	s.filters = append(s.filters, filter{0, price})
}

func (s *Set) filterFor(st *State) filter {
	return s.filters[min(st.backoff.Level(), len(s.filters)-1)]
}

// candidate returns the first offset in [at, stop) where a match may start. If it
// reports false, none starts before the offset returned, which may be below stop.
func (s *Set) candidate(st *State, f filter, data []byte, at, stop int) (next int, found bool) {
	stop = at + min(stop-at, longestPass)
	if s.longLetters != nil {
		end, trusted := s.longLetters.Stretch(&st.ahead, data, at)
		if !trusted {
			return at, true
		}
		stop = min(stop, end)
	}

	steps := candidateCost
	if f.probes > 0 {
		next = min(s.teddy.Next(f.probes, data, at, stop), stop)
	} else {
		next = min(s.grams.next(&st.lanes, &st.chunk, data, at, stop), stop)
		steps, st.chunk.steps = steps+st.chunk.steps, 0
	}
	st.effort += steps + missCost
	st.backoff.Spend(steps*s.opts.Form.Size(), prefilter.Burst*f.missPrice+next-at)
	st.backoff.Advance(next - at)
	return next, next < stop
}
