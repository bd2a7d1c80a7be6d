package literal

import (
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/u16find/u16find/internal/dev/guard"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

func TestFinderOnEveryShortText(t *testing.T) {
	longest := 8
	if testing.Short() {
		longest = 6
	}
	texts := twoLetterWords(longest)
	for _, opts := range []Options{{}, {Form: text.UTF16LE}, {Form: text.UTF16BE, Fold: true}} {
		for _, needle := range twoLetterWords(5) {
			var finders []*Finder
			for _, opts.Algorithm = range algorithms() {
				finders = append(finders, compile(t, opts, needle))
			}
			o := newOracle(opts, []string{needle})
			for _, s := range texts {
				data := encode(opts.Form, s)
				want := o.matches(data)
				for _, f := range finders {
					if problem := disagreement(f, new(State), data, want); problem != "" {
						t.Fatalf("%+v, %q in %q: %s", f.opts, needle, s, problem)
					}
				}
			}
		}
	}
}

// alphabets are small, so that matches and near misses are frequent. They hold
// orbits of every kind, their neighbours under a mask, and broken encodings.
var alphabets = [][]string{
	{"a", "b"},
	{"a", "A", "b", "\x00", "\u6100", "\u6161"},
	{"k", "K", "\u212A", "s", "S", "\u017F", "w", "\n", "\u2122"},
	{"s", "\u017F"},
	{"о", "О", "\u1C82", "т", "\u1C84", "\u1C85", "к", "р", "Р", "Ѐ"},
	{"σ", "ς", "Σ", "ι", "\u1FBE", "\u0345", "ß", "\u1E9E", "ȿ", "\u2C7E"},
	{"\U00010400", "\U00010428", "\U00010420", "\x80", "\x81", "\uFFFD"},
	{"é", "É", "\xC3", "\xA9", "\xE2", "\x84", "\xAA", "\xF0", "\x90", "k", "\x00"},
}

func randomWord(rng *rand.Rand, alphabet []string, n int) string {
	var word strings.Builder
	for range n {
		word.WriteString(alphabet[rng.IntN(len(alphabet))])
	}
	return word.String()
}

// recase changes some letters of s to others of their orbits.
func recase(rng *rand.Rand, s string) string {
	var out strings.Builder
	for _, character := range strings.Split(s, "") {
		r := []rune(character)[0]
		for range rng.IntN(4) {
			if other := unicode.SimpleFold(r); other != r {
				r, character = other, string(other)
			}
		}
		out.WriteString(character)
	}
	return out.String()
}

func TestFinderOnRandomText(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(4, 4)), guard.New(t, 16<<10)
	rounds := 4000
	if testing.Short() {
		rounds = 600
	}
	for range rounds {
		alphabet := alphabets[rng.IntN(len(alphabets))]
		opts := Options{Form: []text.Form{text.UTF8, text.UTF8, text.UTF16LE, text.UTF16BE}[rng.IntN(4)], Fold: rng.IntN(3) > 0}
		needles := make([]string, max(1, rng.IntN(8)-3))
		for i := range needles {
			needles[i] = strings.Repeat(randomWord(rng, alphabet, rng.IntN(6)), max(1, rng.IntN(12)-6)) +
				randomWord(rng, alphabet, rng.IntN(3))
		}
		var s string
		for range rng.IntN(8) {
			needle := needles[rng.IntN(len(needles))]
			s += []string{
				needle, recase(rng, needle), recase(rng, needle), needle[:len(needle)/2],
				randomWord(rng, alphabet, rng.IntN(60)), strings.Repeat(".", rng.IntN(200)),
			}[rng.IntN(6)]
		}
		data := append(encode(opts.Form, s), "a"[:rng.IntN(2)]...)
		checkAlgorithms(t, opts, needles, []func([]byte) []byte{region.Head, region.Tail}[rng.IntN(2)](data))
	}
}

func TestEveryOrbitFolds(t *testing.T) {
	for r := range rune(0x20000) {
		other := unicode.SimpleFold(r)
		if other == r || testing.Short() && r%7 != 0 {
			continue
		}
		s := string([]rune{r - 1, other, r ^ 0x20, r + 1, unicode.SimpleFold(other), r}) + strings.Repeat(".", 64)
		for _, form := range everyForm {
			checkAlgorithms(t, Options{Form: form, Fold: true}, []string{string(r)}, encode(form, s))
		}
	}
}

func TestLongLettersAtEveryOffset(t *testing.T) {
	f := compile(t, Options{Fold: true}, "disks")
	for _, spelling := range []string{"DISKS", "di\u017Fks", "disk\u017F", "di\u017F\u212A\u017F"} {
		for at := 5; at < 1000; at++ {
			data := []byte("\u017F\u2122" + strings.Repeat(" ", at-5) + spelling + "disks")
			if start, end := f.Find(new(State), data, 0); start != at || end != at+len(spelling) {
				t.Errorf("%+q at %d: found %d, %d", spelling, at, start, end)
			}
		}
	}
}

func TestNeedlesThatCannotMatch(t *testing.T) {
	for _, needles := range [][]string{nil, {"\xFF"}, {"\xFF", "a\xC3"}} {
		checkAlgorithms(t, Options{Form: text.UTF16LE}, needles, encode(text.UTF16LE, "a\uFFFD\u00FF"))
	}
}

func TestFindOutsideTheText(t *testing.T) {
	for _, needles := range [][]string{{""}, {"a"}, {"", "a"}} {
		for _, algorithm := range algorithms() {
			f := compile(t, Options{Form: text.UTF16LE, Algorithm: algorithm}, needles...)
			if start, end := f.Find(new(State), []byte("a\x00a"), 3); start != -1 || end != -1 {
				t.Errorf("%v, %q: found %d, %d beyond the last unit", algorithm, needles, start, end)
			}
		}
	}
}

func TestCompileErrors(t *testing.T) {
	if _, err := Compile([]string{"a"}, Options{Algorithm: SIMD}); (err != nil) != (simd.Name() == "portable") {
		t.Errorf("SIMD on the %s kernels: error %v", simd.Name(), err)
	}
	for _, opts := range []Options{{Form: text.UTF16BE + 1}, {Algorithm: BMH + 1}} {
		if _, err := Compile([]string{"a"}, opts); err == nil {
			t.Errorf("%+v: no error", opts)
		}
	}
}

func TestSearchingDoesNotAllocate(t *testing.T) {
	data := []byte(strings.Repeat("a disk, a DI\u017FK and a task ", 50))
	for _, needles := range [][]string{{"disk"}, {"disk", "task"}} {
		for _, algorithm := range algorithms() {
			for _, fold := range []bool{false, true} {
				f := compile(t, Options{Fold: fold, Algorithm: algorithm}, needles...)
				found := 0
				n := testing.AllocsPerRun(5, func() {
					for range f.All(data) {
						found++
					}
				})
				if n != 0 || found == 0 {
					t.Errorf("%+v, %q: %v allocations for %d matches", f.opts, needles, n, found)
				}
			}
		}
	}
}

func TestStateFromAnotherFinderIsHarmless(t *testing.T) {
	var st State
	long := strings.Repeat("e", 90) + "Q"
	compile(t, Options{}, long).Find(&st, []byte(long), 0)
	data := guard.New(t, 200).Tail([]byte(strings.Repeat(".", 199) + "a"))
	if start, _ := compile(t, Options{}, "a").Find(&st, data, 0); start != 199 {
		t.Errorf("found at %d, want 199", start)
	}
}

func TestFinderIsShareable(t *testing.T) {
	needle := strings.Repeat("s", 100)
	f, data := compile(t, Options{Fold: true}, needle), []byte(strings.Repeat(needle[1:]+".", 100)+needle)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if start, _ := f.Find(new(State), data, 0); start != 10000 {
				t.Errorf("found at %d, want 10000", start)
			}
		})
	}
	group.Wait()
}

func FuzzFinder(f *testing.F) {
	f.Add("aab", "aaaab", uint8(0), uint8(40))
	f.Add("disk\ntask", "DI\u017F\u212A", uint8(3), uint8(20))
	f.Add("\xA9k\xC3", "éKé", uint8(3), uint8(1))
	f.Add("стол", "С\u1C85ОЛ \U00010400", uint8(5), uint8(9))
	f.Fuzz(func(t *testing.T, needles, data string, mode, copies uint8) {
		if len(needles) > 200 || len(data)*int(copies) > 4000 {
			t.Skip("too slow for the oracle")
		}
		opts := Options{Form: text.Form(mode % 3), Fold: mode/3%2 == 1}
		stored := encode(opts.Form, strings.Repeat(data, int(copies)))
		checkAlgorithms(t, opts, strings.Split(needles, "\n"), stored)
		checkIndex(t, stored, []byte(needles))
	})
}
