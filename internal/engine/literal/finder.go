package literal

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/needleset"
	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// Options says how a [Finder] searches.
type Options struct {
	Form      text.Form // UTF-8 or UTF-16
	Fold      bool      // compare under Unicode simple case folding
	Algorithm Algorithm
}

// Finder searches for a fixed set of needles. Its methods, and [Compile], keep
// the contracts that package kernel states for them.
type Finder struct {
	opts   Options
	maxLen int
	odd    int // the bit of a byte offset that falls inside a unit: 1 in 16-bit text

	// At most one of these is set.
	one  *literal
	set  *needleset.Set // several needles behind one filter
	each []*literal     // several needles under a scalar algorithm
}

// State is what one goroutine has learnt about the texts that it searches with
// one [Finder]. The zero value is ready.
type State struct {
	// Candidates counts the positions that passed the filter, and
	// FalseCandidates those among them that were no match.
	Candidates, FalseCandidates int64

	owner  *literal // the needle that probes and tuning belong to
	probes simd.Probes
	tuning tuning

	// These hold positions, of which only a Scanner keeps any between searches.
	ahead prefilter.Lookahead
	batch prefilter.Batch
	set   needleset.State
}

// adopt readies st for f. Probes made for another needle could reach outside the text.
func (st *State) adopt(f *Finder) {
	if f.one != nil && st.owner != f.one {
		st.owner, st.probes, st.tuning = f.one, f.one.probes, tuning{}
	}
}

// forget drops what st knows about the positions of f's needles.
func (st *State) forget(f *Finder) {
	if f.set != nil {
		st.set.Forget()
		return
	}
	st.batch.Reset()
	st.ahead = prefilter.Lookahead{}
}

// shortList is the most needles that Compile checks for duplicates, which may
// leave just one and so a faster engine.
const shortList = 16

// Compile returns a Finder for needles, which it encodes from UTF-8 to opts.Form.
func Compile(needles []string, opts Options) (*Finder, error) {
	switch {
	case opts.Form > text.UTF16BE:
		return nil, fmt.Errorf("unknown form %d", opts.Form)
	case opts.Algorithm > BMH:
		return nil, fmt.Errorf("unknown algorithm %d", opts.Algorithm)
	case opts.Algorithm == SIMD && !simd.Available():
		return nil, errors.New("simd needs AVX2 or NEON, which this processor or this build lacks")
	}
	if len(needles) <= shortList || !opts.Algorithm.filters() {
		needles = slices.Compact(slices.Sorted(slices.Values(needles)))
		needles = slices.DeleteFunc(needles, func(needle string) bool {
			return opts.Form != text.UTF8 && !utf8.ValidString(needle)
		})
	}

	f := &Finder{opts: opts, odd: opts.Form.Size() - 1}
	switch {
	case len(needles) == 1:
		f.one = newLiteral(needles[0], opts)
		f.maxLen = f.one.maxLen()
	case len(needles) > 1 && opts.Algorithm.filters():
		f.set = needleset.Compile(needles, needleset.Options{Form: opts.Form, Fold: opts.Fold})
		f.maxLen = f.set.MaxLen()
	default:
		for _, needle := range needles {
			l := newLiteral(needle, opts)
			f.each = append(f.each, l)
			f.maxLen = max(f.maxLen, l.maxLen())
		}
	}
	return f, nil
}

// MaxLen returns the most bytes that one match can span.
func (f *Finder) MaxLen() int { return f.maxLen }

func (f *Finder) wholeUnits(data []byte) []byte { return data[:len(data)&^f.odd] }

// Find returns the byte offsets of the leftmost match that starts at or after
// from, the longest if several start there, or -1, -1.
func (f *Finder) Find(st *State, data []byte, from int) (start, end int) {
	if st == nil {
		return f.findAfresh(data, from)
	}
	st.adopt(f)
	st.forget(f)
	return f.resume(st, f.wholeUnits(data), from)
}

// findAfresh keeps a State, which is large, out of Find's stack frame.
//
//go:noinline
func (f *Finder) findAfresh(data []byte, from int) (start, end int) {
	var st State
	st.adopt(f)
	return f.resume(&st, f.wholeUnits(data), from)
}

// resume is Find for whole units, and a State whose positions hold for them.
func (f *Finder) resume(st *State, data []byte, from int) (start, end int) {
	if from > len(data) {
		return -1, -1
	}
	from = (max(from, 0) + f.odd) &^ f.odd

	if l := f.one; l != nil {
		if l.oneLength {
			return l.filter(st, data, from, l.limit(data))
		}
		return l.search(st, data, from, l.limit(data))
	}
	if f.set == nil {
		return f.findEach(st, data, from)
	}
	st.set.Candidates, st.set.FalseCandidates = st.Candidates, st.FalseCandidates
	start, end = f.set.Find(&st.set, data, from)
	st.Candidates, st.FalseCandidates = st.set.Candidates, st.set.FalseCandidates
	return start, end
}

// findEach seeks the needles one by one in windows that double, so that an
// absent needle costs in proportion to the distance to the next match, not to
// the rest of the text.
func (f *Finder) findEach(st *State, data []byte, from int) (start, end int) {
	const (
		firstWindow = 64      // about a line
		lastWindow  = 1 << 20 // enough to spread the cost of starting each search
	)
	start, end = -1, -1
	for window := firstWindow; start < 0 && from <= len(data); {
		until := from + min(window, len(data)-from+1)
		for _, l := range f.each {
			s, e := l.search(st, data, from, min(until, l.limit(data)))
			if s >= 0 && (s != start || e > end) {
				start, end, until = s, e, s+f.opts.Form.Size()
			}
		}
		from = until
		if window < max(lastWindow, f.maxLen) {
			window *= 2
		}
	}
	return start, end
}

// FindOverlapping returns the first match that starts after start, given that
// data[start:end] is a match, or -1, -1.
func (f *Finder) FindOverlapping(st *State, data []byte, start, end int) (int, int) {
	start, end, from := f.overlapping(f.wholeUnits(data), start, end)
	if start >= 0 {
		return start, end
	}
	return f.Find(st, data, from)
}

// overlapping returns the first match that starts inside the given one, if that
// is cheaper to find here than by a search. Otherwise it returns a start of -1,
// and the offset from which to search.
func (f *Finder) overlapping(data []byte, start, end int) (nextStart, nextEnd, from int) {
	const short = 32 // bytes that are compared again about as fast as one
	if f.one == nil || f.one.border == nil || end-start <= short {
		return -1, -1, start + 1
	}
	nextStart, nextEnd = f.one.overlapping(data, start, end)
	return nextStart, nextEnd, end
}

// Shorter returns the end of the longest needle that matches at start and ends
// before end, or -1. It lets a caller who rejects a match try the other needles.
func (f *Finder) Shorter(data []byte, start, end int) int {
	if f.set != nil {
		return f.set.Shorter(data, start, end)
	}
	longest := -1
	for _, l := range f.each {
		if e := l.matchAt(f.wholeUnits(data), start); e < end {
			longest = max(longest, e)
		}
	}
	return longest
}

// All yields the start and end of each match, left to right and without
// overlap.
func (f *Finder) All(data []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		var st State
		start, end := f.Find(&st, data, 0)
		for start >= 0 && yield(start, end) {
			start, end = f.Find(&st, data, max(end, start+1))
		}
	}
}
