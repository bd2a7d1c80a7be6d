package literal

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

func naiveIndex[T unit](haystack, needle []T) int {
	for i := 0; i+len(needle) <= len(haystack); i++ {
		if slices.Equal(haystack[i:i+len(needle)], needle) {
			return i
		}
	}
	return -1
}

// checkIndex compares Index, and every algorithm on the same raw units, with
// naiveIndex. Compile cannot reach needles that hold lone surrogates.
func checkIndex[T unit](t *testing.T, haystack, needle []T) {
	want := naiveIndex(haystack, needle)
	if got := Index(haystack, needle); got != want {
		t.Fatalf("Index(%x, %x) = %d, want %d", haystack, needle, got, want)
	}
	if len(needle) == 0 {
		return
	}
	data, l := bytesOf(haystack), literal{form: nativeForm(sizeOf[T]()), shape: simd.Shape{Size: sizeOf[T](), Value: bytesOf(needle)}}
	if len(needle) <= len(haystack) {
		if got := indexPrepared(data, l.shape.Value, sizeOf[T](), 0); got != max(-1, want*sizeOf[T]()) {
			t.Fatalf("the filter finds %x in %x at byte %d, want unit %d", needle, haystack, got, want)
		}
	}
	l.border, l.shift = l.borders(), l.shifts()
	for _, l.algorithm = range []Algorithm{Naive, KMP, BMH} {
		if got, _ := l.search(nil, data, 0, l.limit(data)); got != max(-1, want*sizeOf[T]()) {
			t.Fatalf("%v finds %x in %x at byte %d, want unit %d", l.algorithm, needle, haystack, got, want)
		}
	}
}

// twoLetterWords returns every string of a and b up to the given length.
func twoLetterWords(longest int) []string {
	words := []string{""}
	for i := 0; len(words[i]) < longest; i++ {
		words = append(words, words[i]+"a", words[i]+"b")
	}
	return words
}

func widen(s string) []uint16 {
	units := make([]uint16, len(s))
	for i := range units {
		units[i] = uint16(s[i])
	}
	return units
}

func TestIndexOnEveryShortText(t *testing.T) {
	texts := twoLetterWords(8)
	for _, needle := range twoLetterWords(5) {
		for _, data := range texts {
			checkIndex(t, []byte(data), []byte(needle))
			checkIndex(t, widen(data), widen(needle))
		}
	}
}

func TestIndexOnRandomUnits(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		checkRandomUnits(t, rng, []byte{0, 'a', 0x80, 0xFF, 1})
		checkRandomUnits(t, rng, []uint16{0, 'a', 0x6100, 0x6161, 0xD800, 0xDC00, 0xFFFF, 0x8000})
	}
}

func checkRandomUnits[T unit](t *testing.T, rng *rand.Rand, alphabet []T) {
	rng.Shuffle(len(alphabet), func(i, j int) { alphabet[i], alphabet[j] = alphabet[j], alphabet[i] })
	alphabet = alphabet[:2+rng.IntN(len(alphabet)-1)]
	data := make([]T, 1+rng.IntN(700))
	for i := range data {
		data[i] = alphabet[rng.IntN(len(alphabet))]
	}
	start := rng.IntN(len(data))
	needle := slices.Clone(data[start:min(len(data), start+1+rng.IntN(1+rng.IntN(300)))])
	if rng.IntN(2) == 0 {
		needle[rng.IntN(len(needle))] = alphabet[0]
	}
	checkIndex(t, data, needle)
}

func TestKnownAnswers(t *testing.T) {
	fixtures := []scenario{
		{"planted", overwrite(strings.Repeat("x", 79), 6, brokenPeriod), brokenPeriod, 6},
		{"alternating", strings.Repeat("ab", 65536/2), brokenPeriod, -1},
	}
	for _, s := range append(fixtures, scenarios(4096)...) {
		for _, form := range everyForm {
			if got := indexOf(s, form)(); got != s.want {
				t.Errorf("%s: Index = %d, want %d", s.name, got, s.want)
			}
			for _, algorithm := range algorithms() {
				opts := Options{Form: form, Algorithm: algorithm}
				got, _ := compile(t, opts, s.needle).Find(new(State), encode(form, s.text), 0)
				if got != max(-1, s.want*form.Size()) {
					t.Errorf("%s, %+v: found at byte %d, want unit %d", s.name, opts, got, s.want)
				}
			}
		}
	}
}

func TestIndexSurvivesTextThatDefeatsTheFilter(t *testing.T) {
	needle := bytes.Repeat([]byte("a"), 300)
	data := bytes.Repeat(append(needle[1:], 'b'), 200)
	if got := Index(data, needle); got != -1 {
		t.Errorf("Index = %d, want -1", got)
	}
	if got := Index(append(data, needle...), needle); got != len(data) {
		t.Errorf("Index = %d, want %d", got, len(data))
	}
}

func TestIndexDoesNotAllocate(t *testing.T) {
	for _, s := range scenarios(4096) {
		for _, form := range []text.Form{text.UTF8, text.UTF16LE} {
			search := indexOf(s, form)
			if n := testing.AllocsPerRun(5, func() { search() }); n != 0 {
				t.Errorf("%s: %v allocations", s.name, n)
			}
		}
	}
}

func TestIndexWhereTheOneShotSearchEnds(t *testing.T) {
	for _, edge := range []int{simd.OneShotReach / 2, simd.OneShotReach} {
		for at := edge - 8; at < edge+4; at++ {
			for _, tail := range []string{"", "x", strings.Repeat("x", 100)} {
				s := strings.Repeat("x", at) + "needle" + tail
				checkIndex(t, []byte(s), []byte("needle"))
				checkIndex(t, widen(s), widen("needle"))
			}
		}
	}
}
