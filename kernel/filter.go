package kernel

// tuning is the filter's record of how its anchors are doing. Distances and
// costs are in bytes of text.
type tuning struct {
	scanned   int64 // distance since the last review
	misses    int   // false candidates since the last review
	debt      int64 // the cost of false candidates, less the distance covered
	repaidAt  int64 // the value of scanned when debt was last reduced
	reanchors int64
	fallbacks int64
}

const (
	// reviewAfter is how many false candidates prompt a review of the anchors:
	// enough that one odd line does not, and about 100 ns of waste.
	reviewAfter = 6
	// addGap is the mean distance between false candidates below which one more
	// anchor costs less than they do.
	addGap = 2 << 10
	// swapGap is that distance once every anchor is in use. It is lower because
	// a swap may also make things worse.
	swapGap = 512
	// quietRun is the distance without a review after which the filter goes
	// back to its first anchors, in case the text that needed more has ended.
	quietRun = 4 << 20
	// missCost is what a false candidate costs before any comparing, as the
	// distance that the automaton covers in the same time.
	missCost = 8
	// comparedPerByte is how many bytes a comparison covers in the time that
	// the automaton takes for one.
	comparedPerByte = 8
	// credit, with four needle lengths on top, is the debt at which the
	// automaton takes over. It lets some dozens of reviews try other anchors.
	credit = 2 << 10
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
func (l *literal) filter(st *State, text []byte, from, until int) (start, end int) {
	for from < until {
		pos := st.probes.next(text, from, until)
		st.tuning.scanned += int64(pos - from)
		if pos == until {
			if st.tuning.scanned > quietRun {
				l.relax(st)
			}
			break
		}
		st.Candidates++

		var agreed int
		if l.folded == nil {
			agreed = commonPrefix(text[pos:], l.shape)
		} else {
			agreed = l.foldedMismatch(text[pos:])
		}
		if agreed == len(l.shape) {
			return pos, pos + agreed
		}

		from = pos + l.form.Size()
		if run := l.miss(st, text[pos:], agreed); run > 0 {
			stop := from + int(min(run, int64(until-from)))
			if start, end = l.kmp(text, from, stop); start >= 0 {
				return start, end
			}
			from = stop
		}
	}
	return -1, -1
}

// miss accounts for a false candidate at the start of text, which failed at the
// given offset. It returns how far the automaton must now search, usually 0.
func (l *literal) miss(st *State, text []byte, offset int) int64 {
	t := &st.tuning
	st.FalseCandidates++
	t.debt = max(0, t.debt-(t.scanned-t.repaidAt)) + missCost + int64(offset/comparedPerByte)
	t.repaidAt = t.scanned

	if t.misses++; t.misses == reviewAfter {
		l.review(st, text, offset)
	}
	if t.debt <= credit+4*int64(len(l.shape)) {
		return 0
	}
	if l.border == nil {
		l.border = l.borders() // only for Index, whose literal is not shared
	}
	run := fallbackRun * t.debt
	t.debt = 0
	t.fallbacks++
	return run
}

// review re-anchors on a unit that would have stopped the false candidate at
// the start of text, if there have been too many.
func (l *literal) review(st *State, text []byte, offset int) {
	t, p := &st.tuning, &st.probes
	gap := t.scanned / reviewAfter
	t.scanned, t.repaidAt, t.misses = 0, 0, 0
	if gap >= addGap || gap >= swapGap && p.count == maxProbes {
		return
	}
	anchor := l.rarestMismatch(text, offset)
	if anchor < 0 {
		return
	}
	if p.count < maxProbes {
		p.add(l, anchor)
	} else {
		// The first anchor is the rarest and stays; the others take turns.
		p.put(1+int(t.reanchors%(maxProbes-1)), l, anchor)
	}
	t.reanchors++
}

// relax returns to the first anchors. Index has kept none, and is about to return.
func (l *literal) relax(st *State) {
	t := &st.tuning
	t.scanned, t.repaidAt, t.misses, t.debt = 0, 0, 0, 0
	st.probes = l.probes
}
