package walk

import (
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/input/packed"
)

func TestGlob(t *testing.T) {
	for _, c := range []struct{ pattern, matches, misses string }{
		{"*.log", "a.log .log d/a.log a.log.log \xff.log", "a.logs alog"},
		{"?.c", "a.c é.c \xff.c", ".c ab.c"},
		{"a*b*c", "abc abbcbc", "acb abcb"},
		{"[a-cé]", "a c é", "d - è"},
		{"[!a-c]", "d !", "b"},
		{"[^a]", "b", "a"},
		{"[]a]", "] a", "b"},
		{"[a-]", "a -", "b"},
		{`[\]]`, "]", `\`},
		{"[[:upper:][:digit:]_]", "A É 1 _", "a :"},
		{"[[=a=][.-.]]", "a -", "= ."},
		{"[![:nothing:]]", "", "a"},
		{"a?b[!x]c[+-9]d/**", "a/b/c/d/ a-b-c.d/e/f", "a/bxc/d/e a/b/c/d"},
		{"[z-a]", "", "z a"},
		{"[a", "[a", "a"},
		{`\*\?`, "*?", "a? *a"},
		{`a\`, `a\`, "a"},
		{"{a,b}", "{a,b}", "a"},
		{strings.Repeat("*a", 30) + "b", "", strings.Repeat("a", 200)}, // exponential if done naively
	} {
		for want, names := range map[bool]string{true: c.matches, false: c.misses} {
			for name := range strings.FieldsSeq(names) {
				if g := NewGlob(c.pattern); g.Match(name) != want {
					t.Errorf("Glob(%q, %q) = %v", c.pattern, name, !want)
				}
			}
		}
	}
}

var suffixes = &Suffixes{Stem: packed.Stem, IsArchive: packed.HasArchiveSuffix}

func TestFilter(t *testing.T) {
	logs := []Rule{{NewGlob("*.log"), true}, {NewGlob("old*"), false}}
	for _, c := range []struct {
		filter Filter
		name   string
		want   Choice
	}{
		{Filter{}, "a", Search},
		{Filter{Rules: logs}, "d/a.log", Search},
		{Filter{Rules: logs}, "d/old.log", Skip},
		{Filter{Rules: logs}, "bold.log", Search},
		{Filter{Rules: logs}, "a.txt", Skip},
		{Filter{Rules: logs[1:]}, "a.txt", Search},
		{Filter{Rules: logs}, "a.log.gz", Skip},
		{Filter{Rules: logs}, "a.zip", Skip},
		{Filter{Rules: logs, Packed: suffixes}, "a.log.gz", Search},
		{Filter{Rules: logs, Packed: suffixes}, "a.tar.zst", OnlyMembers},
		{Filter{Rules: logs, Packed: suffixes}, "old.zip", Skip},
		{Filter{ExcludeDirs: []Glob{NewGlob("tmp")}}, "d/tmp/e/a", Skip},
		{Filter{ExcludeDirs: []Glob{NewGlob("tmp")}}, "d/tmp", Search},
	} {
		if got := c.filter.Member(c.name); got != c.want {
			t.Errorf("%+v on %s: got %d, want %d", c.filter, c.name, got, c.want)
		}
	}
}
