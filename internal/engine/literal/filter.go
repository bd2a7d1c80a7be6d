package literal

import (
	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/simd"
)

// tuning is the filter's record of how it is doing.
type tuning struct {
	anchors   prefilter.Backoff // each level is one re-anchoring
	comparing prefilter.Backoff // each level is one run of the automaton
	covered   int               // distance that neither has been told of

	reanchors, fallbacks int64
}

// Distances and costs are in bytes of text.
const (
	// missCost is what a false candidate costs before any comparing, as the
	// distance that the automaton covers in the same time.
	missCost = 8
	// comparedPerByte is how many bytes a comparison covers in the time that
	// the automaton takes for one.
	comparedPerByte = 8
	// baseCredit, with four needle lengths on top, is the debt at which the
	// automaton takes over. It leaves time to try several other anchors.
	baseCredit = 2 << 10
	// fallbackRun is how far the automaton then goes, in multiples of the debt,
	// so that a text which always defeats the filter wastes little on it.
	fallbackRun = 32
)

// filter finds the first match of ordinary length: the anchors propose
// candidates and each is compared in full. It may find a longer match instead,
// if that starts earlier.
//
// It is linear because false candidates are paid for by the distance covered,
// and when that runs short the automaton covers distance without them.
func (l *literal) filter(st *State, data []byte, from, until int) (start, end int) {
	for from < until {
		pos := st.batch.Next(from, until)
		if pos < 0 {
			from = max(from, st.batch.End())
			if from < until {
				l.refill(st, data, from, until)
			}
			continue
		}
		st.Candidates++
		agreed := l.mismatch(data[pos:])
		if agreed == len(l.shape.Value) {
			return pos, pos + agreed
		}
		if run := l.miss(st, data[pos:], agreed); run > 0 {
			from = pos + int(min(run, int64(until-pos)))
			start, end = l.kmp(data, pos+l.shape.Size, from)
			if start >= 0 {
				return start, end
			}
		}
	}
	return -1, -1
}

// mismatch returns the needle's length if data starts with a match of ordinary
// length, and otherwise the offset at which the comparison failed.
func (l *literal) mismatch(data []byte) int {
	needle := l.shape.Value
	switch {
	case l.folded != nil:
		return l.foldedMismatch(data)
	case string(data[:len(needle)]) == string(needle):
		return len(needle)
	}
	return commonPrefix(data, needle)
}

// refill runs the anchors from the offset from.
func (l *literal) refill(st *State, data []byte, from, until int) {
	found, until := st.batch.Room(from, until)
	count, next := st.probes.Collect(found, data, from, until)
	st.batch.Filled(count, next)
	st.tuning.covered += next - from
	if st.tuning.covered > prefilter.BatchReach {
		l.repay(st)
	}
}

// repay sets the distance covered against the debts. It is put off while all goes
// well, to keep the work for each match small.
func (l *literal) repay(st *State) {
	t := &st.tuning
	t.comparing.Advance(t.covered)
	if t.anchors.Advance(t.covered) {
		st.probes = l.probes
	}
	t.covered = 0
}

// miss accounts for a false candidate at the start of data, which failed at the
// given offset. It returns how far the automaton must now search, usually 0.
func (l *literal) miss(st *State, data []byte, offset int) int64 {
	t := &st.tuning
	st.FalseCandidates++
	l.repay(st)
	if t.anchors.Miss(fairGap(&st.probes)) {
		l.reanchor(st, data, offset)
	}
	credit := baseCredit + 4*len(l.shape.Value)
	if !t.comparing.Spend(missCost+offset/comparedPerByte, credit) {
		return 0
	}
	if l.border == nil {
		l.border = l.borders() // only for Index, whose literal is not shared
	}
	t.fallbacks++
	return fallbackRun * int64(credit)
}

// reanchor anchors on a unit that would have stopped the false candidate at the
// start of data.
func (l *literal) reanchor(st *State, data []byte, offset int) {
	t, p := &st.tuning, &st.probes
	anchor := l.rarestMismatch(data, offset)
	if anchor < 0 {
		return
	}
	if len(p.Offsets()) < simd.MaxProbes {
		p.Add(&l.shape, anchor)
	} else {
		// The first anchor is the rarest and stays; the others take turns.
		p.Put(1+int(t.reanchors%(simd.MaxProbes-1)), &l.shape, anchor)
	}
	t.reanchors++
	st.batch.PutBack() // the old anchors' misses say nothing about the new ones
}

// fairGap returns the mean distance between false candidates below which another
// anchor costs less than they do. It falls steeply, as the second anchor is nearly
// free beside the wait for memory, and later ones are not.
func fairGap(p *simd.Probes) int { return max(32<<10>>(2*len(p.Offsets())), 512) }

// filterAnyLength is filter for a needle that has long letters. The automaton
// reads the stretches where one of them could defeat the anchors.
func (l *literal) filterAnyLength(st *State, data []byte, from, until int) (start, end int) {
	for from < until {
		stop, trusted := l.longLetters.Stretch(&st.ahead, data, from)
		if trusted {
			stop = min(stop, until)
			start, end = l.filter(st, data, from, stop)
		} else {
			// Going a needle's length further pays for the overlap between runs.
			stop = min(stop+len(l.shape.Value), until)
			start, end = l.kmp(data, from, stop)
		}
		if start >= 0 {
			return start, end
		}
		from = stop
	}
	return -1, -1
}
