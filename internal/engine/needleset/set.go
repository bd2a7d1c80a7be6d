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

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/shortcut"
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
	if simd.Available() && len(keys) <= maxTeddyKeys && shortcut.On("teddy") {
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
	if words.total <= maxDenseKeys && shortcut.On("dense-automaton") {
		s.denseCost = buildCost + buildPerByte*words.total
	}
	s.automaton = sync.OnceValue(func() *automaton { return newAutomaton(keys, opts) })
	return s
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
