package needleset

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

var allOptions = []Options{
	{}, {Fold: true},
	{Wide: true}, {Wide: true, Fold: true},
	{Wide: true, BigEndian: true}, {Wide: true, BigEndian: true, Fold: true},
}

// encode stores text in the form of opts. In wide text each invalid byte becomes
// a lone surrogate.
func encode(text string, opts Options) []byte {
	if !opts.Wide {
		return []byte(text)
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if opts.BigEndian {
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
		if opts.Wide && !utf8.ValidString(needle) {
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

// check compares a set with the oracle on every match in text, under each filter
// and with the automaton taking over at every chance.
func check(t *testing.T, needles []string, opts Options, text []byte) {
	t.Helper()
	set, o, size := Compile(needles, opts), newOracle(needles, opts), opts.size()
	impatient := *set
	impatient.patience = -1
	from := 0
	expect := func(start, end int) {
		t.Helper()
		for level := range maxProbes - minProbes + 2 {
			for _, s := range []*Set{set, &impatient} {
				if gotStart, gotEnd := s.Find(&State{level: level}, text, from); gotStart != start || gotEnd != end {
					t.Fatalf("%+v, level %d, patience %d: %.500q in %.900q from %d: got %d-%d, want %d-%d",
						opts, level, s.patience, needles, text, from, gotStart, gotEnd, start, end)
				}
			}
		}
	}
	for start := 0; start <= len(text); start += size {
		ends := o.ends(text, start)
		if len(ends) == 0 {
			continue
		}
		expect(start, ends[0])
		if ends[0]-start > set.MaxLen() {
			t.Fatalf("%+v: %q matched %d bytes, but MaxLen is %d", opts, needles, ends[0]-start, set.MaxLen())
		}
		for i, want := range append(ends[1:], -1) {
			if got := set.Shorter(text, start, ends[i]); got != want {
				t.Fatalf("%+v: %q in %q: Shorter(%d, %d) = %d, want %d", opts, needles, text, start, ends[i], got, want)
			}
		}
		from = start + size
	}
	expect(-1, -1)
}
