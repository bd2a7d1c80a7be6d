// Package needleset finds any of many fixed needles in 8-bit or 16-bit text.
//
// A filter proposes where a match may start: a vector one in the manner of Teddy
// for small sets, or a hashed one. A radix trie then gives the longest needle
// that starts there. Once that has taken long enough, a dense automaton is built
// to do it faster, and to read the text alone wherever the filters fire too often.
//
// Until then, and for sets too large for one, a sparse Aho-Corasick automaton takes
// over where the trie does too much work, which keeps each search linear.
package needleset

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/prefilter"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// Options says how the text is stored and compared.
type Options struct {
	Form text.Form // UTF-16, or UTF8 for any bytes
	Fold bool      // compare under Unicode simple case folding
}

// A Set is a compiled set of needles. It is safe for concurrent use.
type Set struct {
	opts           Options
	keys           []string // sorted: the distinct needles that can match
	minLen, maxLen int      // of a match, in bytes

	filters     []filter
	teddy       *simd.Teddy // nil for a large set, or without a vector unit
	grams       *grams
	longLetters *prefilter.LongLetters // mostly nil

	trie      *trie
	patience  int64 // units that the trie may read in vain for each byte of text
	automaton func() *automaton
	dense     [2]lazyDense // for any match, and for words
	denseCost int          // of building one, in its steps
}

const (
	// smallKeys is the total size of keys up to which the automaton is cheap:
	// tens of milliseconds, and 17 bytes for each byte.
	smallKeys = 1 << 20

	// The trie reads a byte several times as fast as the automaton, which
	// sets the patience of a small set. A large one waits longer, so that
	// needles no longer than a SHA-256 digest never cause it to be built.
	smallPatience, largePatience = 8, 64
)

// Compile prepares needles, given in UTF-8, for searching.
//
// In 8-bit text a needle may hold any bytes, and those that are not valid UTF-8
// match only themselves. Such a needle never matches wide text. Duplicates and
// the empty needle are allowed.
func Compile(needles []string, opts Options) *Set {
	words := gather(needles, opts)
	slices.Sort(words.keys)
	keys := slices.Compact(words.keys)
	s := &Set{opts: opts, keys: keys, minLen: words.minLen, maxLen: words.maxLen, trie: newTrie(keys, opts)}
	if len(keys) == 0 || s.minLen == 0 {
		return s
	}

	// The filters learn little from a prefix that all needles share.
	shared := len(opts.lanes(nil, s.trie.nodes[0].label, reach))
	s.grams = newGrams(keys, words.letters, shared, opts)
	if simd.Available() && len(keys) <= maxTeddyKeys {
		s.teddy = newTeddy(keys, min(shared, reach-simd.MaxProbes), opts)
	}
	s.planFilters()
	if !opts.wide() {
		s.longLetters = prefilter.NewLongLetters(words.letters, s.maxLen)
	}
	s.patience = smallPatience
	if words.total > smallKeys {
		s.patience = largePatience
	}
	s.denseCost = math.MaxInt
	if words.total <= maxDenseKeys {
		s.denseCost = buildCost + buildPerByte*words.total
	}
	s.automaton = sync.OnceValue(func() *automaton { return newAutomaton(keys, opts) })
	return s
}

// Find returns the byte offsets of the leftmost match that starts at or after
// from, the longest if several start there, or -1, -1.
//
// It takes time linear in the text up to the match, plus the longest needle. It
// allocates only the first time that a Set needs one of its automata.
func (s *Set) Find(st *State, data []byte, from int) (start, end int) {
	size := s.opts.Form.Size()
	data, from = data[:len(data)&-size], (from+size-1)&-size
	if from < st.unfiltered.until {
		// Where matches are many, most searches end here.
		start, from = st.unfiltered.find(s, st, data, from)
		if start >= 0 {
			return start, from
		}
	}
	stop := len(data) - s.minLen + size // no match starts here or later
	if len(s.keys) == 0 || from >= stop {
		return -1, -1
	}
	if s.minLen == 0 {
		end, _ = s.trie.longest(data, from)
		return from, end
	}

	work := trieWork{from: from, furthest: from}
	for at := from; at < stop; {
		// Each round covers the matches that start before until, or stops sooner.
		until, trusted := at+min(stop-at, longestPass), true
		if s.longLetters != nil {
			end, trusted = s.longLetters.Stretch(&st.ahead, data, at)
			until = min(until, end)
		}
		dense := s.denseFor(st)
		if !trusted {
			start, at = s.tryTrie(st, &work, data, at)
		} else if dense != nil && st.backoff.Level() >= len(s.filters) {
			st.unfiltered = unfiltered{dense, until}
			start, at = st.unfiltered.find(s, st, data, at)
		} else {
			filter := s.filterFor(st)
			at = s.candidate(st, filter, data, at, until)
			if at == until {
				continue
			}
			if dense == nil {
				start, at = s.tryTrie(st, &work, data, at)
			} else {
				start, end = dense.confirm(data, at, min(until+s.maxLen, len(data)))
				start, at = startingBefore(until, start, end)
			}
			st.Candidates++
			if start < 0 {
				st.FalseCandidates++
				st.backoff.Miss(filter.missPrice)
			}
		}
		if start >= 0 {
			return start, at
		}
	}
	return -1, -1
}

// unfiltered is a stretch of text that the dense automaton reads alone.
type unfiltered struct {
	dense *dense
	until int
}

// find returns the first match that starts in the stretch, or -1 and its end.
func (u *unfiltered) find(s *Set, st *State, data []byte, at int) (start, end int) {
	start, end = u.dense.find(&st.trace, data, at, min(u.until+s.maxLen, len(data)))
	start, end = startingBefore(u.until, start, end)
	st.backoff.Advance(end - at)
	if start >= 0 {
		st.Candidates++
	}
	return start, end
}

// startingBefore holds what the dense automaton reports, a match or -1 and an
// offset, to until. Further on, it may have passed over a long letter.
func startingBefore(until, start, end int) (int, int) {
	if start < 0 || start >= until {
		return -1, min(end, until)
	}
	return start, end
}

// trieWork is what one search has spent on the trie.
type trieWork struct {
	from, furthest int   // the bytes that it has seen
	wasted         int64 // units that it has read in vain
}

// tryTrie returns the match at the offset at, or -1 and a later offset before which none starts.
func (s *Set) tryTrie(st *State, work *trieWork, data []byte, at int) (start, end int) {
	size := s.opts.Form.Size()
	if st.Words && at > 0 && wordCharacters().has(s.opts.Form.Last(data[:at])) {
		return -1, at + size
	}
	end, reached := s.trie.longest(data, at)
	if end >= 0 {
		return at, end
	}
	work.wasted, work.furthest = work.wasted+int64((reached-at)>>(size-1)), max(work.furthest, reached)
	if work.wasted <= s.patience*int64(work.furthest-work.from) {
		return -1, at + size
	}
	st.handovers++
	return -1, s.automaton().skip(data, at)
}

// Shorter returns the end of the longest needle that matches at start and ends
// before end, or -1.
func (s *Set) Shorter(data []byte, start, end int) int {
	limit := min(len(data), end-1)
	if limit < start {
		return -1
	}
	end, _ = s.trie.longest(data[:limit&-s.opts.Form.Size()], start)
	return end
}

// MaxLen returns the most bytes that a match can span.
func (s *Set) MaxLen() int { return s.maxLen }

// Describe says in one line how the set is searched for and, unless st is nil,
// how that has gone.
func (s *Set) Describe(st *State) string {
	if st == nil {
		st = new(State)
	}
	var b strings.Builder
	fmt.Fprintf(&b, "set of %d", len(s.keys))
	if s.opts.Fold {
		b.WriteString(", caseless")
	}
	switch {
	case len(s.keys) == 0:
		b.WriteString(": nothing can match")
	case s.minLen == 0:
		b.WriteString(": the empty needle matches everywhere")
	default:
		b.WriteString(": " + s.describeEngine(st))
	}
	if st.handovers > 0 {
		b.WriteString(", with Aho-Corasick on repetitive text")
	}
	return b.String()
}

func (s *Set) describeEngine(st *State) string {
	exact := "a trie"
	if s.denseFor(st) != nil {
		exact = "a dense automaton"
		if st.backoff.Level() >= len(s.filters) {
			return exact + ", as the filters fire too often"
		}
	}
	switch s.filterFor(st).kind {
	case roughTeddy:
		return simd.Name() + " Teddy filter on low nibbles, then " + exact
	case fullTeddy:
		return simd.Name() + " Teddy filter, then " + exact
	}
	return fmt.Sprintf("hashed filter on %v units, then %s", s.grams.lengths(), exact)
}
