package kernel

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/needleset"
)

// Options says how a [Finder] searches. The zero value is an exact search of
// UTF-8 with the best algorithm.
type Options struct {
	Form      Form // how the text is stored
	Fold      bool // compare under Unicode simple case folding
	Algorithm Algorithm
}

// Finder searches for a fixed set of needles. It is immutable, so goroutines
// may share it, each with a [State] of its own.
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
// one [Finder]. The zero value is ready. It affects speed only and holds no
// positions, so it can be carried from text to text.
type State struct {
	// Candidates counts the positions that passed the filter, and
	// FalseCandidates those among them that were no match.
	Candidates, FalseCandidates int64

	owner  *literal // the needle that probes and tuning belong to
	probes probes
	tuning tuning
	set    needleset.State
}

// shortList is the most needles that Compile checks for duplicates, which may
// leave just one and so a faster engine.
const shortList = 16

// Compile returns a Finder for needles, which it encodes from UTF-8 to
// opts.Form.
//
// For the form UTF8 a needle may hold any bytes, and those that are not valid
// UTF-8 match only themselves. Such a needle never matches 16-bit text. The
// empty needle matches at every unit and at the end; no needles match nowhere.
//
// With valid options, the only error is to ask for [SIMD] without a vector unit.
func Compile(needles []string, opts Options) (*Finder, error) {
	switch {
	case opts.Form > UTF16BE:
		return nil, fmt.Errorf("unknown form %d", opts.Form)
	case opts.Algorithm > BMH:
		return nil, fmt.Errorf("unknown algorithm %d", opts.Algorithm)
	case opts.Algorithm == SIMD && !vectorised():
		return nil, errors.New("simd needs AVX2 or NEON, which this processor or this build lacks")
	}
	if len(needles) <= shortList || !opts.Algorithm.filters() {
		needles = slices.Compact(slices.Sorted(slices.Values(needles)))
		needles = slices.DeleteFunc(needles, func(needle string) bool {
			return opts.Form != UTF8 && !utf8.ValidString(needle)
		})
	}

	f := &Finder{opts: opts, odd: opts.Form.Size() - 1}
	switch {
	case len(needles) == 1:
		f.one = newLiteral(needles[0], opts)
		f.maxLen = f.one.maxLen()
	case len(needles) > 1 && opts.Algorithm.filters():
		f.set = needleset.Compile(needles, needleset.Options{
			Wide: opts.Form != UTF8, BigEndian: opts.Form == UTF16BE, Fold: opts.Fold,
		})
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

// Find returns the byte offsets of the leftmost match that starts at or after
// from, the longest if several start there, or -1, -1. It does not allocate.
func (f *Finder) Find(st *State, text []byte, from int) (start, end int) {
	text = text[:len(text)&^f.odd]
	if from > len(text) {
		return -1, -1
	}
	from = (max(from, 0) + f.odd) &^ f.odd

	if l := f.one; l != nil {
		if st.owner != l {
			// Probes made for another needle could reach outside the text.
			st.owner, st.probes, st.tuning = l, l.probes, tuning{}
		}
		if l.plain {
			return l.filter(st, text, from, l.limit(text))
		}
		return l.search(st, text, from, l.limit(text))
	}
	if f.set == nil {
		return f.findEach(st, text, from)
	}
	st.set.Candidates, st.set.FalseCandidates = st.Candidates, st.FalseCandidates
	start, end = f.set.Find(&st.set, text, from)
	st.Candidates, st.FalseCandidates = st.set.Candidates, st.set.FalseCandidates
	return start, end
}

// findEach seeks the needles one by one in windows that double, so that an
// absent needle costs in proportion to the distance to the next match, not to
// the rest of the text.
func (f *Finder) findEach(st *State, text []byte, from int) (start, end int) {
	const (
		firstWindow = 64      // about a line
		lastWindow  = 1 << 20 // enough to spread the cost of starting each search
	)
	start, end = -1, -1
	for window := firstWindow; start < 0 && from <= len(text); {
		until := from + min(window, len(text)-from+1)
		for _, l := range f.each {
			s, e := l.search(st, text, from, min(until, l.limit(text)))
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
// text[start:end] is a match, or -1, -1. For one needle, except under [Naive] and
// [BMH], it reuses what that match shows, so visiting every match takes linear
// time however they overlap.
func (f *Finder) FindOverlapping(st *State, text []byte, start, end int) (int, int) {
	if f.one == nil || f.one.border == nil {
		return f.Find(st, text, start+1)
	}
	if s, e := f.one.overlapping(text[:len(text)&^f.odd], start, end); s >= 0 {
		return s, e
	}
	return f.Find(st, text, end)
}

// Shorter returns the end of the longest needle that matches at start and ends
// before end, or -1. It lets a caller who rejects a match try the other needles.
func (f *Finder) Shorter(text []byte, start, end int) int {
	if f.set != nil {
		return f.set.Shorter(text, start, end)
	}
	longest := -1
	for _, l := range f.each {
		if e := l.matchAt(text[:len(text)&^f.odd], start); e < end {
			longest = max(longest, e)
		}
	}
	return longest
}

// All yields the start and end of each match, left to right and without
// overlap. It does not allocate.
func (f *Finder) All(text []byte) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		var st State
		start, end := f.Find(&st, text, 0)
		for start >= 0 && yield(start, end) {
			start, end = f.Find(&st, text, max(end, start+1))
		}
	}
}
