package kernel

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func plainIndex[T unit](haystack, needle []T) int {
	for i := 0; i+len(needle) <= len(haystack); i++ {
		if slices.Equal(haystack[i:i+len(needle)], needle) {
			return i
		}
	}
	return -1
}

// checkIndex compares Index, and every algorithm on the same raw units, with
// plainIndex. Compile cannot reach needles that hold lone surrogates.
func checkIndex[T unit](t *testing.T, haystack, needle []T) {
	want := plainIndex(haystack, needle)
	if got := Index(haystack, needle); got != want {
		t.Fatalf("Index(%x, %x) = %d, want %d", haystack, needle, got, want)
	}
	if len(needle) == 0 {
		return
	}
	text, l := bytesOf(haystack), literal{form: nativeForm[T](), shape: bytesOf(needle)}
	l.border, l.shift = l.borders(), l.shifts()
	for _, l.algorithm = range []Algorithm{Naive, KMP, BMH} {
		if got, _ := l.search(nil, text, 0, l.limit(text)); got != max(-1, want*sizeOf[T]()) {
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
		for _, text := range texts {
			checkIndex(t, []byte(text), []byte(needle))
			checkIndex(t, widen(text), widen(needle))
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
	text := make([]T, 1+rng.IntN(700))
	for i := range text {
		text[i] = alphabet[rng.IntN(len(alphabet))]
	}
	start := rng.IntN(len(text))
	needle := slices.Clone(text[start:min(len(text), start+1+rng.IntN(1+rng.IntN(300)))])
	if rng.IntN(2) == 0 {
		needle[rng.IntN(len(needle))] = alphabet[0]
	}
	checkIndex(t, text, needle)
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
	text := bytes.Repeat(append(needle[1:], 'b'), 200)
	if got := Index(text, needle); got != -1 {
		t.Errorf("Index = %d, want -1", got)
	}
	if got := Index(append(text, needle...), needle); got != len(text) {
		t.Errorf("Index = %d, want %d", got, len(text))
	}
}

func TestIndexDoesNotAllocate(t *testing.T) {
	for _, s := range scenarios(4096) {
		for _, form := range []Form{UTF8, UTF16LE} {
			search := indexOf(s, form)
			if n := testing.AllocsPerRun(5, func() { search() }); n != 0 {
				t.Errorf("%s: %v allocations", s.name, n)
			}
		}
	}
}
