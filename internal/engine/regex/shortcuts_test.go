package regex

import (
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

func repeatsNullable(n *syntax.Node) bool { return n.Op == syntax.Repeat && n.Sub[0].Nullable() }

// checkAgainstBacktracking requires the filters and automata to find what
// backtracking finds unaided.
func checkAgainstBacktracking(t *testing.T, r *Regexp, pattern, source string, crlf bool) {
	t.Helper()
	m := r.NewMatcher(text.UTF8, crlf)
	got, want := spans(t, m, source), spans(t, backtrackingMatcher(r, text.UTF8, crlf), source)
	if !slices.Equal(got, want) {
		t.Errorf("%s: %v, want %v in %q", m.Describe(), got, want, source)
	}
	checkEnginesAgree(t, r, source, crlf)
	if t.Failed() {
		t.Fatal(describe(pattern, r.opts))
	}
}

func TestLookAroundOnAutomata(t *testing.T) {
	g := oracleGenerator(6, Perl)
	g.anchors = append(g.anchors, `(?=a)`, `(?![ab])`, `(?<=\W)`, `(?<!b)`, `(?<!→)`, `\K`, `a++`, `(?=\r)`)
	exact := 0
	for round := range rounds(700) {
		pattern := g.pick("", "", "(?<=a.)", "(?<=b|qz)", `\w+\K`, `a.(*SKIP)(*F)|`) + g.pattern() + g.pick("", "", "(?= .)", "(?=b+a|$)", `(?=.*qz)`)
		opts := g.options()
		opts.NullData = false
		r := mustCompile(t, opts, pattern)
		if r.plan().tree.Any(repeatsNullable) {
			continue
		}
		if r.plan().exactSpans {
			exact++
		}
		if round%3 == 0 {
			shrinkCache(r, 1+g.IntN(1000))
		}
		checkAgainstBacktracking(t, r, pattern, strings.Join(g.lines(12, oracleAlphabet...), "\n"), round%2 == 0)
	}
	if exact < rounds(250) {
		t.Errorf("only %d patterns were left to the automata", exact)
	}
}

func TestCommonLookAroundNeedsNoBacktracking(t *testing.T) {
	for _, pattern := range []string{`id \w+(?= )`, `id \K\w+`, `\w+=\K\w+`, `a.*?b`, `(?<=took )\d+(?= ms)`, `(?<!\d)\d{3}(?!\d)`, `\w++:`, `".*?"(*SKIP)(*F)|a`} {
		if p := mustCompile(t, perl, pattern).plan(); !p.exactSpans || !p.exactLines {
			t.Errorf("%s: exact spans %v, exact lines %v", pattern, p.exactSpans, p.exactLines)
		}
	}
}

func TestLookAheadsFromTheStartOfTheLine(t *testing.T) {
	g := oracleGenerator(8, Perl)
	for round := range rounds(200) {
		pattern := "^"
		for range g.IntN(3) {
			pattern += g.pick("(?=", "(?!") + g.pick("", ".*") + g.pattern() + ")"
		}
		pattern += g.pick("(?!qz)", "(?!ab)(?:"+g.pattern()+")", `((?!\bab|qz).)*$`, `(?:(?!a\W)[^b])+$`)
		r := mustCompile(t, perl, pattern)
		if r.plan().conditions == nil && !r.plan().exactLines {
			t.Fatalf("%s is left to backtracking", pattern)
		}
		checkAgainstBacktracking(t, r, pattern, strings.Join(g.lines(30, oracleAlphabet...), "\n"), round%2 == 0)
	}
}

// Long lines of few kinds of character reach the runs, the skips in looping
// states, the leaps between two needles and the filters' back-off.
func TestShortcutsInLongLines(t *testing.T) {
	g := oracleGenerator(7, Perl)
	pieces := []string{`\w{9}`, `.{70}`, `[^q]{40,}`, `[a-c]{5,7}`, `.*`, `.*?`, `[^"]*`, `[^"ш]+`, `"`, `qz`, `k`, `шx`, `\b`, `^`, `$`, `\d\d`, `\s`}
	for round := range rounds(200) {
		var pattern string
		for range 1 + g.IntN(4) {
			pattern += g.pick(pieces...)
		}
		if round%4 == 0 {
			pattern = g.pick(pieces[8:12]...) + g.pick(pieces[4:8]...) + g.pick(pieces[8:]...)
		}
		r := mustCompile(t, Options{Syntax: Perl, Fold: round%7 == 0}, pattern)
		if round%5 == 0 {
			shrinkCache(r, 1+g.IntN(4000))
		}
		common := []string{"abc", "cab ", "a, b ", "ccaabbc", g.pick("a", "жы", "→", "😀")}
		rare := []string{`"`, "qz", "k", "шx", "17", "\r", "\n", "\n", "\r\n", "\r\r\n", g.pick("\xff", "\xd0", "é", "é", "é")}
		var source strings.Builder
		for gap := 2 + g.IntN(12); source.Len() < 3000; {
			if g.IntN(gap) == 0 {
				source.WriteString(g.pick(rare...))
			} else {
				source.WriteString(g.pick(common...))
			}
		}
		checkAgainstBacktracking(t, r, pattern, source.String(), round%3 > 0)
	}
}

// For a short row of sets, the class filter alone decides a line.
func TestRowsOfSets(t *testing.T) {
	g := oracleGenerator(10, Perl)
	for round := range rounds(200) {
		var pattern string
		for range 1 + g.IntN(4) {
			pattern += g.pick(`[0-9:]`, `[0-9q-z]`, `\d`, `[:-G]`, `[\n-\x1f]`, `[\t:-G]`) + g.pick("", "", "{2}", "?")
		}
		source := strings.Join(g.lines(40, "1", "17", ":", "q", "A", "\t", "\r", "→"), "\n")
		checkAgainstBacktracking(t, mustCompile(t, perl, pattern), pattern, source, round%2 == 0)
	}
}

// Were each CR to look past all the others, this would take many minutes.
func TestLongRunOfCRs(t *testing.T) {
	source := "a" + strings.Repeat("\r", rounds(800_000)) + "b\n"
	for pattern, want := range map[string]int{`a\s+b`: 1, `\s(?!b)\w`: 0, `(\s)\1b`: 1, `\s$`: 0} {
		if got := spans(t, mustCompile(t, perl, pattern).NewMatcher(text.UTF8, true), source); len(got) != want {
			t.Errorf("%s: %d matches", pattern, len(got))
		}
	}
}
