package regex

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestBytesAgainstGNU(t *testing.T) {
	for _, language := range []Syntax{Basic, Extended, Perl} {
		needGNU(t, language)
		g := generator{
			Rand: rand.New(rand.NewPCG(8, uint64(language))), syntax: language, backref: true,
			atoms: []string{
				"a", "K", "é", "É", "\xc3", "\xa9", "\xff", ".", "[^a]", "[^ -~]", "[\x80-\xfe]", "[é]", "[~-\xa9]",
				`\w`, `\W`, `\s`, `\S`, "[[:alpha:]]", "[^[:print:]]", "[[:cntrl:]]", "[[:space:]]",
			},
			anchors: []string{"^", "$", `\b`, `\B`},
		}
		if language == Perl {
			g.atoms = append(g.atoms, `\x89`, `[\xc0-\xff]`, `\h`, `\351`)
		}
		for range rounds(60) {
			pattern, opts := g.pattern(), g.options()
			opts.Bytes = true
			// GNU's -w is unsound for empty matches, and with -x.
			if tree, err := opts.parser().Parse(pattern); opts.Line || err == nil && tree.Nullable() {
				opts.Word = false
			}
			lines := g.lines(30, "a", "A", "k", "\u212A", "é", "É", "\xe9", "\xc9", "\x89", "\x85", "\xa0", "\xff", " ", "\x01", "\u2003")
			compareWithGNU(t, opts, lines, !opts.Word, pattern)
		}
	}
}

func TestBytesInStreams(t *testing.T) {
	source := strings.Repeat("héé\xc3 \xd0\xd0x\n", 3000) + "ééé\n"
	m := mustCompile(t, Options{Syntax: Extended, Bytes: true}, `([^a-z ].){3}`).NewMatcher(forms[0], false)
	if got := selected(t, m, source); len(got) != 3001 {
		t.Errorf("%d lines", len(got))
	}
	m = mustCompile(t, Options{Syntax: Extended, Bytes: true}, `([^a-z ][^a-z ]){3}`).NewMatcher(forms[0], false)
	if got := selected(t, m, source); !slices.Equal(got, []int{3000}) {
		t.Errorf("lines %v", got)
	}
}

func TestLiteralsAndNeedlesOfBytes(t *testing.T) {
	for _, c := range []struct {
		opts               Options
		pattern            string
		literals, required []string
	}{
		{Options{Syntax: Perl}, `\x89PNG`, []string{"\x89PNG"}, []string{"\x89PNG"}},
		{Options{Syntax: Perl}, `\xff\xd8\xff.`, nil, []string{"\xff\xd8\xff"}},
		{Options{Syntax: Fixed, Fold: true}, "png", []string{"png"}, []string{"PNG"}},
		{Options{Syntax: Fixed, Fold: true}, "disk", nil, []string{"DISK"}},
		{Options{Syntax: Fixed, Fold: true}, "É", nil, []string{"É"}},
		{Options{Syntax: Fixed, Word: true}, "png", nil, []string{"png"}},
	} {
		c.opts.Bytes = true
		r := mustCompile(t, c.opts, c.pattern)
		literals, _ := r.Literals()
		if required, _ := r.Required(); !slices.Equal(literals, c.literals) || !slices.Equal(required, c.required) {
			t.Errorf("%q: literals %q, required %q", c.pattern, literals, required)
		}
	}
}
