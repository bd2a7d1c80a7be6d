package needleset

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode"

	"github.com/u16find/u16find/internal/dev/guard"
	"github.com/u16find/u16find/internal/text"
)

var alphabets = [][]string{
	strings.Split("ab", ""),
	strings.Split("abcdefghijklmnopqrstuvwxyzABC 0123\x00", ""),
	strings.Split("kK\u212asS\u017fx", ""),
	strings.Split("шерлокШЕРЛОКёвст\u1c82 0>", ""),
	strings.Split("夏洛克上\u4f0f\uFFFDßẞȺⱥΣσς", ""),
	strings.Split("\U00010400\U00010428\U00010401😀a", ""),
	strings.Split("ab -_я", ""),
	{"я", "Я", "夏", " ", "a", "\xC1\xA1", "\xE0\x81\xA1", "\xED\xA0\x80", "\xE5\xA4"},
	{"\xD0", "\xD1", "\x80", "\xA0", "\xE2", "\x84", "\xAA", "\xFF", "\xF8", "р", "Р", "k", "\u212a"},
}

func randomString(rng *rand.Rand, alphabet []string, n int) string {
	var b strings.Builder
	for range n {
		b.WriteString(alphabet[rng.IntN(len(alphabet))])
	}
	return b.String()
}

// recase changes some letters of s to another of their cases.
func recase(rng *rand.Rand, s string) string {
	var b strings.Builder
	for _, c := range strings.Split(s, "") {
		if r := []rune(c)[0]; r != unicode.ReplacementChar && rng.IntN(3) == 0 {
			for range 1 + rng.IntN(2) {
				r = unicode.SimpleFold(r)
			}
			c = string(r)
		}
		b.WriteString(c)
	}
	return b.String()
}

func TestAgainstOracle(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 4)), guard.New(t, 64<<10)
	rounds := 180
	if testing.Short() {
		rounds = 27
	}
	for round := range rounds {
		alphabet := alphabets[round%len(alphabets)]
		prefix := randomString(rng, alphabet, []int{0, 0, 3, 40}[rng.IntN(4)])
		shortest, spread := []int{1, 1, 2, 3, 6, 9}[rng.IntN(6)], 1+rng.IntN(10)
		needles := make([]string, []int{1, 2, 3, 8, 9, 30, 2 * maxTeddyKeys}[rng.IntN(7)])
		for i := range needles {
			needles[i] = prefix + randomString(rng, alphabet, shortest+rng.IntN(spread))
			if round%2 == 0 {
				needles[i] = strings.ToValidUTF8(needles[i], "a") // as the dense automaton needs
			}
		}
		if rng.IntN(40) == 0 {
			needles[0] = ""
		}
		var text strings.Builder
		for range rng.IntN(12) {
			switch needle := needles[rng.IntN(len(needles))]; rng.IntN(5) {
			case 0:
				text.WriteString(needle)
			case 1:
				text.WriteString(recase(rng, needle))
			case 2:
				text.WriteString(needle[:rng.IntN(len(needle)+1)])
			case 3:
				text.WriteString(strings.Repeat("-", rng.IntN(30<<rng.IntN(7))))
			default:
				text.WriteString(randomString(rng, alphabet, rng.IntN(30)))
			}
		}
		for _, opts := range allOptions {
			stored := encode(text.String(), opts)
			stored = stored[:max(0, len(stored)-rng.IntN(4)/3)]
			place := []func([]byte) []byte{region.Head, region.Tail}[rng.IntN(2)]
			check(t, needles, opts, place(stored))
		}
	}
}

func TestMatchAtEveryOffset(t *testing.T) {
	region := guard.New(t, 4096)
	needles := []string{"the last word is kiss", "q"}
	for _, opts := range allOptions {
		c := newChecker(needles, opts)
		for at := range 550 {
			if !testing.Short() || at%7 == 0 {
				for _, hit := range []string{"the last word is kiss", "The la\u017ft word is \u212aiss", "q"} {
					c.check(t, region.Tail(encode(strings.Repeat(".", at)+hit, opts)))
				}
			}
		}
	}
}

func TestCorners(t *testing.T) {
	for _, needles := range [][]string{nil, {""}, {"", "a", "a"}, {"\xFF"}, {"\xD0", "\xA0"}, {"\uFFFD"}} {
		for _, opts := range allOptions {
			for _, text := range []string{"", "a", "\xFFaрР\uFFFD"} {
				check(t, needles, opts, encode(text, opts))
			}
		}
	}
}

func TestAcrossCalls(t *testing.T) {
	for _, opts := range allOptions {
		set := Compile([]string{"needles", "pins"}, opts)
		for at := longestStretch - 3; at <= longestStretch+1; at++ {
			text := append(make([]byte, at*opts.Form.Size()), encode("pins"+strings.Repeat(".", 200), opts)...)
			if start, _ := set.Find(new(State), text, 0); start != at*opts.Form.Size() {
				t.Errorf("%+v: found at %d, want unit %d", opts, start, at)
			}
		}
	}
}

// Nearly every place in this text passes the filters and then matches for a long
// way, so the number of candidates shows whether the search stayed linear.
func TestRepetitiveTextStaysLinear(t *testing.T) {
	run := strings.Repeat("k", 2000)
	for _, opts := range allOptions {
		set := Compile([]string{run + "b", run + "c" + run, "z"}, opts)
		text := encode(strings.Repeat(run, 20)+"c"+run, opts)
		var st State
		start, end := set.Find(&st, text, 0)
		if want := 19 * len(run) * opts.Form.Size(); start != want || end != len(text) {
			t.Errorf("%+v: got %d-%d, want %d-%d", opts, start, end, want, len(text))
		}
		if st.Candidates > 200 || !strings.Contains(set.Describe(&st), "Aho-Corasick") {
			t.Errorf("%+v: %d candidates; %s", opts, st.Candidates, set.Describe(&st))
		}
	}
}

// A huge needle must not raise the work that is put up with in short runs.
func TestShortRunsStayLinear(t *testing.T) {
	set := Compile([]string{strings.Repeat("a", 100_000), "b"}, Options{})
	var st State
	if start, _ := set.Find(&st, []byte(strings.Repeat("a", 1000)+"b"), 0); start != 1000 || st.Candidates > 50 {
		t.Errorf("found at %d after %d candidates", start, st.Candidates)
	}
}

func TestFiltersStaySelective(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	var prose, ids strings.Builder
	mixed, numbered := []string{"#"}, []string(nil)
	for i := range 3000 {
		mixed = append(mixed, randomString(rng, alphabets[1], 8+i%8))
		prose.WriteString(randomString(rng, alphabets[1], 20))
		numbered = append(numbered, fmt.Sprintf("id%020d", 2*i))
		fmt.Fprintf(&ids, "id%020d ", 2*i+1)
	}
	for _, opts := range allOptions {
		for text, needles := range map[string][]string{prose.String(): mixed, ids.String(): numbered} {
			var st State
			if start, _ := Compile(needles, opts).Find(&st, encode(text, opts), 0); start >= 0 {
				t.Fatalf("%+v: match at %d", opts, start)
			}
			if st.FalseCandidates != st.Candidates || st.Candidates > int64(len(text)/100) {
				t.Errorf("%+v, needles like %q: %d candidates in %d units", opts, needles[1], st.Candidates, len(text))
			}
		}
	}
}

func TestFindDoesNotAllocate(t *testing.T) {
	for _, opts := range allOptions {
		set, text := Compile([]string{"kiss", "Шерлок"}, opts), encode("kis шерлоk Шерлок", opts)
		var st State
		if n := testing.AllocsPerRun(10, func() { st.Forget(); set.Find(&st, text, 0) }); n != 0 {
			t.Errorf("%+v: %v allocations", opts, n)
		}
	}
}

func TestDescribe(t *testing.T) {
	for want, needles := range map[string][]string{
		"set of 0: nothing can match": {"\xFF"},
		"set of 2: the empty needle":  {"", "a"},
		"then a trie":                 {"a", "b"},
	} {
		if got := Compile(needles, Options{Form: text.UTF16LE}).Describe(nil); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q in it", needles, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add("ab\nabc\nbcd", "xabcd abd", uint8(0))
	f.Add("kiss\n\xD0\nшерлок", "\u212ai\u017fs ШЕРЛ\u1c82К", uint8(1))
	f.Add("\U00010400a\naaaaaaaaab", "\U00010428Aaaaaaaaaaaaaab", uint8(5))
	f.Fuzz(func(t *testing.T, needles, text string, mode uint8) {
		opts := allOptions[int(mode)%len(allOptions)]
		check(t, strings.Split(needles, "\n"), opts, encode(text, opts))
		check(t, strings.Split(needles, "\n"), opts, []byte(text))
	})
}

// The text is long enough for many traces, and is searched as its callers do: for
// every match, for one in each stretch, and with no memory between searches.
func TestTracesAgreeWithTheTrie(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 8)), guard.New(t, 256<<10)
	for round := range 3 * len(alphabets) {
		alphabet := alphabets[round%len(alphabets)]
		needles := []string{strings.Repeat("a", 300+rng.IntN(300)) + "b"}
		for range 1 + rng.IntN(40) {
			needles = append(needles, strings.ToValidUTF8(randomString(rng, alphabet, 2+rng.IntN(6)), "a"))
		}
		s := randomString(rng, alphabet, 3000) + strings.Repeat("a", 2000) + "b" + randomString(rng, alphabet, 3000)
		for _, opts := range allOptions {
			data, untraced, traced := region.Tail(encode(s, opts)), Compile(needles, opts), Compile(needles, opts)
			untraced.denseCost, traced.denseCost = math.MaxInt, 0
			st, stride := atLevel(len(traced.filters), false), 1<<rng.IntN(10)
			for from := 0; ; from += 1 + rng.IntN(stride) {
				if round%3 == 0 {
					st.Forget()
				}
				start, end := traced.Find(st, data, from)
				if wantStart, wantEnd := untraced.Find(new(State), data, from); start != wantStart || end != wantEnd {
					t.Fatalf("%+v, %q from %d: got %d-%d, want %d-%d", opts, needles[1:], from, start, end, wantStart, wantEnd)
				}
				if start < 0 {
					break
				}
				from = start
			}
		}
	}
}

func TestCommonWordsGoToTheDenseAutomaton(t *testing.T) {
	for _, letters := range []string{"etaoinsh", "оеаинтср", "我的你是不了一们"} {
		rng, alphabet := rand.New(rand.NewPCG(1, 9)), strings.Split(letters, "")
		needles := randomNeedles(rng, alphabet, 200, 3)
		// Each long word holds dozens of needles, and the last word is one.
		s := strings.Repeat(randomString(rng, alphabet, 100)+" ", 1000) + needles[0]
		for _, opts := range allOptions {
			set, data, st := Compile(needles, opts), encode(s, opts), &State{Words: true}
			hits, end := 0, 0
			for start, e := set.Find(st, data, 0); start >= 0; start, e = set.Find(st, data, start+1) {
				hits, end = hits+1, e
			}
			if line := set.Describe(st); end != len(data) || hits > 10_000 || !strings.Contains(line, "fire too often") {
				t.Errorf("%s, %+v: %d hits, the last up to %d of %d; %s", letters, opts, hits, end, len(data), line)
			}
		}
	}
}

func TestCasesOfALetterAreAllWordsOrNone(t *testing.T) {
	words := wordCharacters()
	for r := range rune(1 << 16) {
		if other := unicode.SimpleFold(r); words.has(r) != words.has(other) {
			t.Errorf("%q and %q differ", r, other)
		}
	}
}
