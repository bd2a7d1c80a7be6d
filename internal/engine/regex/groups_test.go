package regex

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/text"
)

// firstGroups returns the groups of the first match as UTF-8 offsets, and its pattern.
func firstGroups(t *testing.T, m *Matcher, source string) (groups []int, pattern int) {
	t.Helper()
	data := encode(source, m.reader.Form)
	m.Reset()
	if start, _, _ := m.Find(data, 0); start < 0 {
		return nil, -1
	}
	groups, err := m.Groups(nil, data)
	if err != nil {
		t.Fatal(err)
	}
	for i, offset := range groups {
		if offset >= 0 {
			groups[i] = utf8Offset(data, m.reader.Form, offset)
		}
	}
	pattern, err = m.Pattern(data)
	if err != nil {
		t.Fatal(err)
	}
	return groups, pattern
}

func TestGroupsAgainstGo(t *testing.T) {
	g := oracleGenerator(5, Perl)
	for round := range rounds(500) {
		pattern := "(" + g.pattern() + ")" + g.pattern()
		r, oracle := mustCompile(t, perl, pattern), regexp.MustCompile(pattern)
		// Engines differ in what a round of a loop captures if it is empty.
		if r.plan().tree.Any(repeatsNullable) {
			continue
		}
		form := forms[round%len(forms)]
		fast, slow := r.NewMatcher(form, false), backtrackingMatcher(r, form, false)
		for _, line := range g.lines(10, oracleAlphabet...) {
			for _, m := range []*Matcher{fast, slow} {
				got, _ := firstGroups(t, m, line)
				if want := oracle.FindStringSubmatchIndex(line); !slices.Equal(got, want) {
					t.Fatalf("%s in %q by %s: %v, want %v", pattern, line, m.Describe(), got, want)
				}
			}
		}
	}
}

func TestGroupsAndPattern(t *testing.T) {
	long := strings.Repeat("a", rounds(8)<<17)
	for _, c := range []struct {
		opts     Options
		patterns []string
		line     string
		pattern  int
		groups   []int
	}{
		{extended, []string{`(a)`, `(a)(b)(x)?`, `(ab)`}, "-\n-ab", 1, []int{3, 5, 3, 4, 4, 5, -1, -1}},
		{perl, []string{`x`, `(a)`, `ab`}, "ab", 1, []int{0, 1, 0, 1}},
		{extended, []string{`(a|ab)(b|)\2?`}, "-\nшabbb", 0, []int{4, 8, 4, 6, 6, 7}},
		{basic, []string{`ab`, `\(b\)\1`, `bb`}, "-bb", 1, []int{1, 3, 1, 2}},
		{perl, []string{`z`, `(\w+)=\K(\d+)(?= (m)s)`}, "id=12 ms", 1, []int{3, 5, 0, 2, 3, 5, 6, 7}},
		{perl, []string{`(?<=(i)d=)(\d)`}, "id=12", 0, []int{3, 4, 0, 1, 3, 4}},
		{Options{Syntax: Extended, Word: true}, []string{`(a)`, `(a)b`}, "ab", 1, []int{0, 2, 0, 1}},
		{Options{Syntax: Perl, Multiline: true}, []string{`(a)\n(b)`}, "a\r\nb", 0, []int{0, 4, 0, 1, 3, 4}},
		{Options{Syntax: Fixed, Fold: true}, []string{"b", "A.", "a."}, "ax a.", 1, []int{3, 5}},
		{perl, []string{`(a+)\K(b)`}, long + "b", 0, []int{len(long), len(long) + 1, 0, len(long), len(long), len(long) + 1}},
	} {
		for _, form := range forms[:2] {
			groups, pattern := firstGroups(t, mustCompile(t, c.opts, c.patterns...).NewMatcher(form, true), c.line)
			if pattern != c.pattern || !slices.Equal(groups, c.groups) {
				t.Errorf("%q in form %d: pattern %d, groups %v", c.patterns, form, pattern, groups)
			}
		}
	}
}

func TestIndexesOfNamesAndLiterals(t *testing.T) {
	r := mustCompile(t, perl, `(?<a>x)`, `(y)(?<a>z)(?P<b>.)`)
	if got := []int{r.GroupIndex(0, "a"), r.GroupIndex(0, "b"), r.GroupIndex(1, "a"), r.GroupIndex(1, "b")}; !slices.Equal(got, []int{1, -1, 2, 3}) {
		t.Errorf("groups %v", got)
	}
	r = mustCompile(t, extended, "a", "b|c", "(d)")
	if got := []int{r.LiteralPattern(0), r.LiteralPattern(1), r.LiteralPattern(2), r.LiteralPattern(3)}; !slices.Equal(got, []int{0, 1, 1, 2}) {
		t.Errorf("patterns %v", got)
	}
	if groups, _ := firstGroups(t, r.NewMatcher(text.UTF8, false), "-d"); !slices.Equal(groups, []int{1, 2, 1, 2}) {
		t.Errorf("groups of a literal: %v", groups)
	}
}

func TestEveryBadPatternIsNamed(t *testing.T) {
	_, err := Compile([]string{"a", "b[", "c", `((a{1000}){1000}){1000}`, "("}, extended)
	faults, _ := errors.AsType[Errors](err)
	var indexes []int
	for _, fault := range faults {
		indexes = append(indexes, fault.Index)
	}
	if first, _ := errors.AsType[*Error](err); !slices.Equal(indexes, []int{1, 3, 4}) || first != faults[0] {
		t.Errorf("%v in patterns %v", err, indexes)
	}
}
