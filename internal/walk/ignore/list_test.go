package ignore

import (
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/walk/glob"
)

// The rules of ignore files are compared with git's own in package walk.

func TestGlobs(t *testing.T) {
	for _, c := range []struct{ globs, listed, others string }{
		{"*.{c,h}", "a.c d/a.h .c", "a.cc a.c/d c"},
		{"{a,b{1,2},}x", "ax b1x d/b2x x", "bx"},
		{"{d/a,b}", "d/a b", "d/b"},
		{"./d/*", "d/a d/.b", "d d/a/b e/d/a"},
		{"**/gen/**", "gen/a d/gen/e/a", "gen d/gen"},
		{"a/**/b", "a/b a/x/y/b", "a/xb x/a/b"},
		{"[а-я]?.txt", "шя.txt", "ш.txt zz.txt"},
		{`[{,]\{#`, "{{# ,{#", "{#"},
		{"?", "\xff é", "\xff\xff"},
		{"*.log !old*", "a.log", "old.log"},
		{"!old* *.log", "old.log", "old"},
		{"d/", "", "d"},
		{"/a[!x]b /c[+-9]d", "a-b c.d", "a/b c/d"},
		{"\xfe*", "\xfe1", "\xff1 \ufffd1"},
	} {
		var l List
		for typed := range strings.FieldsSeq(c.globs) {
			if err := l.AddGlob(typed); err != nil {
				t.Fatalf("%s: %v", typed, err)
			}
		}
		for want, paths := range map[bool]string{true: c.listed, false: c.others} {
			for path := range strings.FieldsSeq(paths) {
				if got := l.Match(path, false) == Listed; got != want {
					t.Errorf("%s lists %q: %t", c.globs, path, got)
				}
			}
		}
	}
}

func TestBadGlobs(t *testing.T) {
	for typed, want := range map[string]string{
		"": "nothing", "!": "nothing", "[a": "[ is never closed", "[]": "[ is never closed", "{a,b": "{ is never closed",
		"a}": "closes nothing", `a\`: "ends with", "[z-a]": "backwards", "[[:word:]]": "class",
		strings.Repeat("{a,b}", 40): "more than 4096",
	} {
		if err := new(List).AddGlob(typed); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", typed, err, want)
		}
	}
}

// A matcher that tried every choice of every wildcard would never finish these.
func TestManyWildcards(t *testing.T) {
	l, _ := parseFile(strings.Repeat("*a", 40)+"*b?\n"+strings.Repeat("**/a/", 40)+"b/a", glob.Git)
	for _, path := range []string{strings.Repeat("a", 250), strings.Repeat("a/", 250) + "a"} {
		if l.Match(path, false) != Unlisted {
			t.Errorf("%s is listed", path)
		}
	}
}

// FuzzIndex checks that the shortcuts to the rules lose none.
func FuzzIndex(f *testing.F) {
	f.Add("*.c\n!a.*\n/d/**\n[ab]", "d/a.c", false)
	f.Add("A\\.b\n!*B/", "a.b", true)
	f.Fuzz(func(t *testing.T, text, path string, isDir bool) {
		_ = new(List).AddGlob(text)
		for range parseSettings(text) { //nolint:revive // it only has to end
		}
		_, _ = parseFile(text, glob.RipgrepFile|glob.Folded)
		indexed, _ := parseFile(text, glob.Git)
		plain := List{syntax: indexed.syntax, rules: indexed.rules, index: map[string][]candidate{}}
		for i := range plain.rules {
			plain.index[""] = append(plain.index[""], candidate{index: i})
		}
		if got, want := indexed.Match(path, isDir), plain.Match(path, isDir); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	})
}

func TestFoldedGlobs(t *testing.T) {
	for _, c := range []struct {
		syntax      glob.Syntax
		typed, name string
		want        Verdict
	}{
		{glob.Typed, "Отчёт*.TXT", "ОТЧЁТ1.txt", Listed},
		{glob.Typed, "[А-Я][Q]", "шq", Listed},
		{glob.Typed, "[!А-Я]", "ш", Unlisted},
		{glob.Ripgrep, "[A]\\B", "ab", Listed},
		{glob.Ripgrep, "Ш", "ш", Unlisted},
	} {
		l := NewList(c.syntax | glob.Folded)
		if err := l.AddGlob(c.typed); err != nil || l.Match(c.name, false) != c.want {
			t.Errorf("%s on %s: got %d and %v", c.typed, c.name, l.Match(c.name, false), err)
		}
	}
}
