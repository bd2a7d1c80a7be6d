package regex

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

func oracleGenerator(seed uint64, language Syntax) *generator {
	return &generator{
		Rand: rand.New(rand.NewPCG(seed, 2)), syntax: language,
		atoms:   []string{"a", "b", "ab", "qz", "k", "→", "😀", " ", "\r", ".", "[ab]", "[^a]", "[a-z]", `\w`, `\W`},
		anchors: []string{"^", "$", `\b`, `\B`},
	}
}

// Go's \w knows only ASCII, so no other letters are used.
var oracleAlphabet = []string{"a", "a", "b", "b", "A", "qz", "K", " ", "\r", "→", "😀"}

// compareWithGo checks a pattern that Go reads the same way.
func compareWithGo(tb testing.TB, r *Regexp, pattern string, lines []string) {
	tb.Helper()
	if r.opts.Fold {
		pattern = "(?i)" + pattern
	}
	oracle := regexp.MustCompile(pattern)
	if r.opts.Syntax != Perl {
		oracle.Longest()
	}
	m := r.NewMatcher(text.UTF8, false)
	needles, fold := r.Required()
	for _, line := range lines {
		var want []string
		for _, match := range oracle.FindAllString(line, -1) {
			if match != "" {
				want = append(want, match)
			}
			if needles != nil && !slices.ContainsFunc(needles, func(needle string) bool {
				return strings.Contains(match, needle) || fold && strings.Contains(strings.ToLower(match), strings.ToLower(needle))
			}) {
				tb.Errorf("%q: match %q holds none of %q", pattern, match, needles)
			}
		}
		if (spans(tb, m, line) != nil) != oracle.MatchString(line) {
			tb.Errorf("%q on %q: Go says %v", pattern, line, oracle.MatchString(line))
		}
		// Go is unlike Perl where the DFA is: in loops over what may be empty.
		if got := onlyMatching(tb, m, line); m.plan.exactSpans && !slices.Equal(got, want) {
			tb.Errorf("%q on %q: %q, want %q", pattern, line, got, want)
		}
	}
}

func TestRandomPatternsAgainstGo(t *testing.T) {
	for _, language := range []Syntax{Extended, Perl} {
		g := oracleGenerator(1, language)
		for round := range rounds(400) {
			pattern, opts := g.pattern(), Options{Syntax: language, Fold: g.IntN(4) == 0}
			r := mustCompile(t, opts, pattern)
			if round%3 == 0 {
				shrinkCache(r, 1+g.IntN(1000))
			}
			lines := g.lines(20, oracleAlphabet...)
			compareWithGo(t, r, pattern, lines)
			checkEnginesAgree(t, r, strings.Join(lines, "\n"), g.IntN(2) == 0)
			if t.Failed() {
				t.Fatal(describe(pattern, opts))
			}
		}
	}
}

func shrinkCache(r *Regexp, bytes int) {
	for _, s := range []*stage{r.plan().lines(), r.plan().spans()} {
		config := s.automaton.Config
		config.CacheBytes = bytes
		s.automaton = dfa.New(config)
	}
}

// Long texts with few matches reach the streams and the filter's trial.
func TestSparseMatchesInLongText(t *testing.T) {
	g := oracleGenerator(2, Extended)
	for round := range rounds(48) {
		pattern := g.branch(1) + g.pick("[c-x]", "c", "[c-x]{2}", "[0-9]") + g.branch(1)
		r := mustCompile(t, Options{Syntax: Extended}, pattern)
		if round%4 == 0 {
			shrinkCache(r, 1+g.IntN(2000))
		}
		lines := g.lines(2500, oracleAlphabet[:len(oracleAlphabet)-round%3]...)
		for range 12 {
			lines[g.IntN(len(lines))] = strings.Join(g.lines(2, oracleAlphabet...), g.pick("c", "cc", "7"))
		}
		if checkEnginesAgree(t, r, strings.Join(lines, "\n"), round%2 == 0); t.Failed() {
			t.Fatal(pattern)
		}
	}
}

func FuzzCompile(f *testing.F) {
	for _, pattern := range []string{`\(a*\)\1\{2,\}`, `[^[:alpha:]-]|(b{,3}$)+`, `(?<n>a|\Qb\E)(?(n)\k<n>|(?1))\K\p{L}++`, "\xff[\x80-\xfe]"} {
		for language := range uint8(3) {
			f.Add(pattern, language)
		}
	}
	f.Fuzz(func(t *testing.T, pattern string, flags uint8) {
		r, err := Compile([]string{pattern}, fuzzOptions(flags))
		if err != nil {
			if err.Error() == "" {
				t.Error("empty error")
			}
			return
		}
		if literals, only := r.Literals(); only && len(literals) == 0 {
			t.Error("a pattern became no literals")
		}
		needles, _ := r.Required()
		if slices.Contains(needles, "") {
			t.Error("an empty needle is required")
		}
	})
}

func fuzzOptions(flags uint8) Options {
	return Options{Syntax: Syntax(flags & 3 % 3), Fold: flags&4 != 0, Word: flags&8 != 0, Line: flags&16 != 0, NullData: flags&32 != 0}
}

// FuzzEngines sets the filter and line DFA against the engines behind Find, and
// the DFAs against the backtracker.
func FuzzEngines(f *testing.F) {
	f.Add(`\(a*\)b\1`, "aabaa\r\nb", uint8(64))
	f.Add(`(ab|a)(bc)?\>|ш+$`, "abc шш\n\xffa", uint8(5))
	f.Add(`(?<=a)b+?\K.|x{2}`, "abbc\x00xx", uint8(34))
	f.Fuzz(func(t *testing.T, pattern, data string, flags uint8) {
		r, err := Compile([]string{pattern}, fuzzOptions(flags))
		// Small inputs keep backtracking far from its limit.
		if err != nil || len(data) > 16 || r.plan().tree.Size(24) == 24 {
			return
		}
		if flags&128 != 0 {
			shrinkCache(r, 1)
		}
		// Only a longer text is filtered.
		checkEnginesAgree(t, r, strings.Repeat(data+string(r.opts.terminator()), minFiltered/(len(data)+1)+1)+data, flags&64 != 0)
		line, _, _ := strings.Cut(data, string(r.opts.terminator()))
		m, slow := r.NewMatcher(text.UTF8, false), backtrackingMatcher(r, text.UTF8, false)
		if got, want := spans(t, m, line), spans(t, slow, line); !slices.Equal(got, want) {
			t.Errorf("DFA found %v, backtracking %v", got, want)
		}
	})
}

// backtrackingMatcher returns a matcher whose spans come from backtracking alone.
func backtrackingMatcher(r *Regexp, form text.Form, crlf bool) *Matcher {
	m := r.NewMatcher(form, crlf)
	m.prepare()
	slow := *m.plan
	everywhere := &stage{automaton: dfa.New(r.opts.config(syntax.Sequence()))}
	slow.conditions, slow.spansByConditions = nil, false
	slow.exactSpans, slow.lines = false, func() *stage { return everywhere }
	slow.spans, m.plan = slow.lines, &slow
	return m
}

func FuzzAgainstGo(f *testing.F) {
	f.Add(uint64(1), "ab ab\na→b")
	f.Fuzz(func(t *testing.T, seed uint64, data string) {
		g := oracleGenerator(seed, Extended)
		if !utf8.ValidString(data) || strings.ContainsFunc(data, func(r rune) bool { return r >= utf8.RuneSelf && IsWord(r) }) {
			return
		}
		pattern := g.pattern()
		compareWithGo(t, mustCompile(t, Options{Syntax: Extended}, pattern), pattern, strings.Split(data, "\n"))
	})
}
