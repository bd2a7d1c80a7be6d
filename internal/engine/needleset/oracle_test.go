package needleset

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

var allOptions = []Options{
	{}, {Fold: true},
	{Form: text.UTF16LE}, {Form: text.UTF16LE, Fold: true},
	{Form: text.UTF16BE}, {Form: text.UTF16BE, Fold: true},
}

// encode stores text in the form of opts. In wide text each invalid byte becomes
// a lone surrogate.
func encode(text string, opts Options) []byte {
	if !opts.wide() {
		return []byte(text)
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if opts.Form.BigEndian() {
		order = binary.BigEndian
	}
	var out []byte
	for i, r := range text {
		units := utf16.AppendRune(nil, r)
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD") {
			units[0] = 0xD801 + uint16(text[i]&1)*0x3FF
		}
		for _, u := range units {
			out = order.AppendUint16(out, u)
		}
	}
	return out
}

// An oracle holds, for each character of each needle, the bytes that match it.
type oracle [][][][]byte

func newOracle(needles []string, opts Options) (o oracle) {
	for _, needle := range needles {
		if opts.wide() && !utf8.ValidString(needle) {
			continue
		}
		var characters [][][]byte
		for needle != "" {
			r, size := utf8.DecodeRuneInString(needle)
			ways := [][]byte{encode(needle[:size], opts)}
			for other := unicode.SimpleFold(r); opts.Fold && other != r; other = unicode.SimpleFold(other) {
				ways = append(ways, encode(string(other), opts))
			}
			characters, needle = append(characters, ways), needle[size:]
		}
		o = append(o, characters)
	}
	return o
}

// ends returns the end of each match at start, the longest first.
func (o oracle) ends(text []byte, start int) (ends []int) {
needles:
	for _, characters := range o {
		at := start
		for _, ways := range characters {
			i := slices.IndexFunc(ways, func(way []byte) bool { return bytes.HasPrefix(text[at:], way) })
			if i < 0 {
				continue needles
			}
			at += len(ways[i])
		}
		ends = append(ends, at)
	}
	slices.Sort(ends)
	slices.Reverse(ends)
	return slices.Compact(ends)
}

// atLevel returns a State that starts with the given filter.
func atLevel(level int, words bool) *State {
	st := &State{Words: words}
	for range level {
		st.backoff.Spend(1, 0)
	}
	return st
}

// touchesWord reports whether a letter, digit or underscore is next to data[start:end].
func touchesWord(data []byte, start, end int, opts Options) bool {
	isWord := func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	data = data[:opts.Form.Whole(len(data))]
	return start > 0 && isWord(opts.Form.Last(data[:start])) || end < len(data) && isWord(opts.Form.First(data[end:]))
}

// A checker compares a set with the oracle: at each level, with the trie, with the
// sparse automaton taking over at every chance, and with the dense ones.
type checker struct {
	needles []string
	oracle  oracle
	engines map[string]*Set
}

func newChecker(needles []string, opts Options) checker {
	trie, sparse, dense := Compile(needles, opts), Compile(needles, opts), Compile(needles, opts)
	trie.denseCost, sparse.denseCost, sparse.patience, dense.denseCost = math.MaxInt, math.MaxInt, -1, 0
	return checker{needles, newOracle(needles, opts), map[string]*Set{"trie": trie, "trie for words": trie, "sparse": sparse, "dense": dense, "words": dense}}
}

func check(t *testing.T, needles []string, opts Options, data []byte) {
	t.Helper()
	newChecker(needles, opts).check(t, data)
}

func (c checker) check(t *testing.T, data []byte) {
	t.Helper()
	set, needles, o := c.engines["trie"], c.needles, c.oracle
	opts, size := set.opts, set.opts.Form.Size()
	var want [][]int // for each match its start, and then its ends
	for start := 0; start <= len(data); start += size {
		if ends := o.ends(data, start); ends != nil {
			want = append(want, append([]int{start}, ends...))
		}
	}

	for _, match := range want {
		if match[1]-match[0] > set.MaxLen() {
			t.Fatalf("%+v: %q matched %v, but MaxLen is %d", opts, needles, match, set.MaxLen())
		}
		for i, shorter := range append(slices.Clone(match[2:]), -1) {
			if got := set.Shorter(data, match[0], match[i+1]); got != shorter {
				t.Fatalf("%+v: %q in %q: Shorter(%d, %d) = %d, want %d", opts, needles, data, match[0], match[i+1], got, shorter)
			}
		}
	}
	for engine, set := range c.engines {
		for level := range len(set.filters) + 1 {
			if problem := disagreement(set, atLevel(level, strings.HasSuffix(engine, "words")), data, want); problem != "" {
				t.Fatalf("%+v, %s at level %d: %.500q in %.900q: %s", opts, engine, level, needles, data, problem)
			}
		}
	}
}

// disagreement describes the first way in which s departs from want, or returns "".
func disagreement(s *Set, st *State, data []byte, want [][]int) string {
	start, end := s.Find(st, data, 0)
	for i, match := range want {
		for _, wantEnd := range match[1:] {
			if start == match[0] && end == wantEnd {
				break
			}
			if !st.Words || !touchesWord(data, match[0], wantEnd, s.opts) {
				return fmt.Sprintf("got %d-%d, want %d-%d", start, end, match[0], wantEnd)
			}
		}
		if start == match[0] && slices.Contains(match[1:], end) {
			if i%3 == 0 {
				st.Forget()
			}
			start, end = s.Find(st, data, start+1)
		}
	}
	if start >= 0 {
		return fmt.Sprintf("got %d-%d, which is no match", start, end)
	}
	return ""
}
