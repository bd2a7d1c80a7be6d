package literal

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

var everyForm = []text.Form{text.UTF8, text.UTF16LE, text.UTF16BE}

// algorithms lists those that this machine can run.
func algorithms() []Algorithm {
	if simd.Available() {
		return []Algorithm{Auto, SIMD, Naive, KMP, BMH}
	}
	return []Algorithm{Auto, Naive, KMP, BMH}
}

func compile(tb testing.TB, opts Options, needles ...string) *Finder {
	f, err := Compile(needles, opts)
	if err != nil {
		tb.Fatal(err)
	}
	return f
}

// encode stores s in the given form. In 16-bit text each invalid byte becomes a
// lone surrogate, high or low.
func encode(form text.Form, s string) []byte {
	if form == text.UTF8 {
		return []byte(s)
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if form == text.UTF16BE {
		order = binary.BigEndian
	}
	var data []byte
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		units := utf16.AppendRune(nil, r)
		if r == utf8.RuneError && size == 1 {
			units[0] = 0xD801 + uint16(s[0]&1)*0x427
		}
		for _, u := range units {
			data = order.AppendUint16(data, u)
		}
		s = s[size:]
	}
	return data
}

// oracle defines matching in the simplest way, sharing no code with the package:
// a needle is a list of characters, and each character a list of spellings.
type oracle struct {
	size    int
	needles [][][][]byte
}

func newOracle(opts Options, needles []string) oracle {
	o := oracle{size: opts.Form.Size()}
	for _, needle := range needles {
		if opts.Form != text.UTF8 && !utf8.ValidString(needle) {
			continue
		}
		var characters [][][]byte
		for len(needle) > 0 {
			r, size := utf8.DecodeRuneInString(needle)
			choices := [][]byte{encode(opts.Form, needle[:size])}
			for other := unicode.SimpleFold(r); opts.Fold && other != r; other = unicode.SimpleFold(other) {
				choices = append(choices, encode(opts.Form, string(other)))
			}
			characters, needle = append(characters, choices), needle[size:]
		}
		o.needles = append(o.needles, characters)
	}
	return o
}

// ends returns the distinct ends of the matches at start, the last first.
func (o oracle) ends(data []byte, start int) []int {
	var ends []int
needles:
	for _, needle := range o.needles {
		pos := start
		for _, choices := range needle {
			i := slices.IndexFunc(choices, func(c []byte) bool { return bytes.HasPrefix(data[pos:], c) })
			if i < 0 {
				continue needles
			}
			pos += len(choices[i])
		}
		ends = append(ends, pos)
	}
	slices.Sort(ends)
	slices.Reverse(ends)
	return slices.Compact(ends)
}

// matches returns, for each position with a match, its start and then its ends.
func (o oracle) matches(data []byte) (all [][]int) {
	for start := 0; start <= len(data); start += o.size {
		if ends := o.ends(data, start); ends != nil {
			all = append(all, append([]int{start}, ends...))
		}
	}
	return all
}

// checkAlgorithms compares every algorithm with the oracle.
func checkAlgorithms(t *testing.T, opts Options, needles []string, data []byte) {
	want := newOracle(opts, needles).matches(data)
	for _, opts.Algorithm = range []Algorithm{Auto, Naive, KMP, BMH} {
		if problem := disagreement(compile(t, opts, needles...), new(State), data, want); problem != "" {
			t.Fatalf("%+v, needles %+q, text %+q: %s", opts, needles, data, problem)
		}
	}
}

// disagreement describes the first way in which f departs from the oracle's
// matches in text, or returns "".
func disagreement(f *Finder, st *State, data []byte, want [][]int) string {
	var separate [][2]int
	from, previous := 0, []int(nil)
	for _, match := range append(slices.Clip(want), []int{-1, -1}) {
		if start, end := f.Find(st, data, from); start != match[0] || end != match[1] {
			return fmt.Sprintf("Find from %d = %d, %d, want %v", from, start, end, match[:2])
		}
		if previous != nil {
			if start, end := f.FindOverlapping(st, data, previous[0], previous[1]); start != match[0] || end != match[1] {
				return fmt.Sprintf("FindOverlapping after %v = %d, %d, want %v", previous[:2], start, end, match[:2])
			}
		}
		if match[0] < 0 {
			break
		}
		if match[1]-match[0] > f.MaxLen() {
			return fmt.Sprintf("MaxLen = %d, but %v matches", f.MaxLen(), match[:2])
		}
		for i, shorter := range append(slices.Clone(match[2:]), -1) {
			if got := f.Shorter(data, match[0], match[i+1]); got != shorter {
				return fmt.Sprintf("Shorter(%d, %d) = %d, want %d", match[0], match[i+1], got, shorter)
			}
		}
		if len(separate) == 0 || match[0] >= separate[len(separate)-1][1] {
			separate = append(separate, [2]int(match))
		}
		from, previous = match[0]+1, match
	}

	if problem := scannerDisagreement(f.NewScanner(false), data, want); problem != "" {
		return problem
	}

	var all [][2]int
	for start, end := range f.All(data) {
		all = append(all, [2]int{start, end})
	}
	if !slices.Equal(all, separate) {
		return fmt.Sprintf("All = %v, want %v", all, separate)
	}
	return ""
}

// scannerDisagreement goes through the matches three times, in steps of one, two
// and five, so that s meets offsets that jump ahead and ones that go back.
func scannerDisagreement(s *Scanner, data []byte, want [][]int) string {
	s.Reset(data)
	want = append(slices.Clip(want), []int{-1, -1})
	for _, step := range []int{1, 2, 5} {
		for i := 0; i < len(want); i += step {
			var start, end int
			switch {
			case i == 0:
				start, end = s.Find(0)
			case i%3 == 0:
				start, end = s.FindOverlapping(want[i-1][0], want[i-1][1])
			default:
				start, end = s.Find(want[i-1][0] + 1)
			}
			if start != want[i][0] || end != want[i][1] {
				return fmt.Sprintf("a Scanner, in steps of %d, found %d, %d, want %v", step, start, end, want[i][:2])
			}
		}
	}
	return ""
}
