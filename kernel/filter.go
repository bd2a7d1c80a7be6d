package kernel

// tuning is the filter's record of how its anchors are doing. Distances and
// costs are in bytes of text.
type tuning struct {
	scanned   int64 // distance that the anchors have covered
	misses    int   // false candidates since the last review, less those it excused
	judgedAt  int64 // the value of scanned at the last review
	debt      int64 // the cost of false candidates, less the distance covered
	repaidAt  int64 // the value of scanned when debt was last reduced
	reanchors int64
	fallbacks int64
}

const (
	// reviewAfter is how many false candidates prompt a review of the anchors:
	// enough that one odd line does not, and about 100 ns of waste.
	reviewAfter = 8
	// mostExcused caps the false candidates that a good review lets pass before
	// the next. That many absorb bad luck, but not a change in the text.
	mostExcused = 128
	// freshStart is the distance after which the filter goes back to its first
	// anchors, in case the text that needed more has ended. Finding them again
	// takes about a hundredth of the time that this distance does.
	freshStart = 4 << 20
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
		var pos, rejected int
		if quota := reviewAfter - 1 - st.tuning.misses; oneCall(from, until) {
			pos, rejected = nextVector(&st.probes, &text[0], from, until, quota)
		} else {
			pos, rejected = st.probes.next(text, from, until, quota)
		}
		st.tuning.scanned += int64(pos - from)
		if rejected > 0 {
			st.tuning.misses += rejected
			st.Candidates += int64(rejected)
			st.FalseCandidates += int64(rejected)
		}
		if pos == until {
			if st.tuning.scanned > freshStart {
				l.restart(st)
			}
			break
		}
		st.Candidates++

		end := pos + len(l.shape)
		var agreed int
		if l.folded == nil {
			if string(text[pos:end]) == string(l.shape) {
				return pos, end
			}
			agreed = commonPrefix(text[pos:], l.shape)
		} else if agreed = l.foldedMismatch(text[pos:]); agreed == len(l.shape) {
			return pos, end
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

// review weighs the false candidates against the distance covered. If there have
// been too many, it re-anchors on a unit that would have stopped the one at the
// start of text.
func (l *literal) review(st *State, text []byte, offset int) {
	t, p := &st.tuning, &st.probes
	earned := (t.scanned - t.judgedAt) / p.fairGap()
	t.misses, t.judgedAt = 0, t.scanned
	if earned >= reviewAfter {
		t.misses = reviewAfter - int(min(earned, mostExcused))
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
	// A head start keeps one unlucky cluster from condemning the new anchors.
	t.judgedAt -= reviewAfter / 2 * p.fairGap()
}

// fairGap returns the mean distance between false candidates below which another
// anchor costs less than they do. It falls steeply, as the second anchor is nearly
// free beside the wait for memory, and later ones are not.
func (p *probes) fairGap() int64 { return max(int64(32<<10)>>(2*p.count), 512) }

// restart returns to the first anchors. It is called only at the end of a
// search, so it does no harm that Index keeps none in its literal.
func (l *literal) restart(st *State) {
	st.probes = l.probes
	st.tuning = tuning{reanchors: st.tuning.reanchors, fallbacks: st.tuning.fallbacks}
}
