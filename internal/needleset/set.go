// Package needleset finds any of many fixed needles in 8-bit or 16-bit text.
//
// A filter proposes where a match may start: a vector one in the manner of Teddy
// for small sets, or a hashed one. A radix trie then gives the longest needle
// that starts there. Should the trie do too much work for the text covered, an
// Aho-Corasick automaton takes over, which keeps each search linear.
package needleset

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Options says how the text is stored and compared.
type Options struct {
	Wide      bool // the text is UTF-16, and otherwise any bytes
	BigEndian bool // for wide text
	Fold      bool // compare under Unicode simple case folding
}

// A Set is a compiled set of needles. It is safe for concurrent use.
type Set struct {
	opts           Options
	count          int // distinct needles that can match
	minLen, maxLen int // of a match, in bytes
	trie           *trie
	grams          *grams
	teddy          *teddy // nil for a large set, or without a vector unit
	longLetters    *teddy // finds letters that are longer than the filters expect; mostly nil
	patience       int64  // units that the trie may read in vain for each byte of text
	automaton      func() *automaton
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
	opts.BigEndian = opts.BigEndian && opts.Wide
	words := gather(needles, opts)
	slices.Sort(words.keys)
	keys := slices.Compact(words.keys)
	s := &Set{opts: opts, count: len(keys), minLen: words.minLen, maxLen: words.maxLen, trie: newTrie(keys, opts)}
	if len(keys) == 0 || s.minLen == 0 {
		return s
	}

	// The filters learn little from a prefix that all needles share.
	shared := len(opts.lanes(nil, s.trie.nodes[0].label, reach))
	s.grams = newGrams(keys, words.orbits, shared, opts)
	if haveVector && len(keys) <= maxTeddyKeys {
		s.teddy = newTeddy(keys, min(shared, reach-maxProbes), opts)
	}
	if !opts.Wide {
		s.longLetters = newLongLetters(words.orbits)
	}
	s.patience = smallPatience
	if words.total > smallKeys {
		s.patience = largePatience
	}
	s.automaton = sync.OnceValue(func() *automaton { return newAutomaton(keys, opts) })
	return s
}

// Find returns the byte offsets of the leftmost match that starts at or after
// from, the longest if several start there, or -1, -1.
//
// It takes time linear in the text up to the match, plus the longest needle. It
// allocates only the first time that a Set needs its automaton.
func (s *Set) Find(st *State, text []byte, from int) (start, end int) {
	size := s.opts.size()
	text, from = text[:len(text)&-size], (from+size-1)&-size
	stop := len(text) - s.minLen + size // no match starts here or later
	if s.count == 0 || from >= stop {
		return -1, -1
	}
	if s.minLen == 0 {
		end, _ = s.trie.longest(text, from)
		return from, end
	}

	var ahead lookahead
	var lanes chunk
	var wasted int64 // units that the trie has read in vain
	furthest := from
	for at := from; ; {
		if s.longLetters == nil {
			at = s.filter(st, &lanes, text, at, stop)
		} else {
			at = s.filterFolded(st, &lanes, &ahead, text, at, stop)
		}
		if at >= stop {
			return -1, -1
		}
		st.Candidates++
		end, reached := s.trie.longest(text, at)
		if end >= 0 {
			return at, end
		}
		st.falseCandidate()
		wasted, furthest = wasted+int64((reached-at)>>(size-1)), max(furthest, reached)
		if wasted > s.patience*int64(furthest-from) {
			st.handovers++
			at = s.automaton().skip(text, at)
		} else {
			at += size
		}
	}
}

// filter returns the first offset from at on where a match may start, or at
// least stop if there is none before that.
func (s *Set) filter(st *State, lanes *chunk, text []byte, at, stop int) int {
	var next int
	if probes := st.probes(); s.teddy != nil && probes <= maxProbes {
		next = s.teddy.next(probes, text, at, stop)
	} else {
		next = s.grams.next(&st.lanes, lanes, text, at, stop)
	}
	st.advance(next - at)
	return next
}

// Shorter returns the end of the longest needle that matches at start and ends
// before end, or -1.
func (s *Set) Shorter(text []byte, start, end int) int {
	limit := min(len(text), end-1)
	if limit < start {
		return -1
	}
	end, _ = s.trie.longest(text[:limit&-s.opts.size()], start)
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
	fmt.Fprintf(&b, "set of %d", s.count)
	if s.opts.Fold {
		b.WriteString(", caseless")
	}
	switch probes := st.probes(); {
	case s.count == 0:
		b.WriteString(": nothing can match")
	case s.minLen == 0:
		b.WriteString(": the empty needle matches everywhere")
	case s.teddy != nil && probes <= maxProbes:
		fmt.Fprintf(&b, ": %s Teddy filter with %d probes, then a trie", vectorName, min(probes, s.teddy.useful))
	default:
		fmt.Fprintf(&b, ": hashed filter on %v units, then a trie", s.grams.lengths())
	}
	if st.handovers > 0 {
		b.WriteString(", with Aho-Corasick on repetitive text")
	}
	return b.String()
}
