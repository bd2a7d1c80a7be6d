package regex

import (
	"slices"
	"testing"
)

func TestOutrankedLiteralsAreDropped(t *testing.T) {
	for _, c := range []struct {
		opts     Options
		patterns []string
		want     []string
		sources  []int
	}{
		{Options{}, []string{"ab", "a|abc", "abd", "b", "ab"}, []string{"ab", "a", "b"}, []int{0, 1, 3}},
		{Options{Fold: true}, []string{"ж", "Жук"}, []string{"ж"}, []int{0}},
		{Options{Word: true}, []string{"a", "a b", "ab"}, []string{"a", "ab"}, []int{0, 2}},
		{Options{Line: true}, []string{"a", "a b"}, []string{"a", "a b"}, []int{0, 1}},
	} {
		c.opts.Syntax = Rust
		r := mustCompile(t, c.opts, c.patterns...)
		got, _ := r.Literals()
		var sources []int
		for i := range got {
			sources = append(sources, r.LiteralPattern(i))
		}
		if !slices.Equal(got, c.want) || !slices.Equal(sources, c.sources) {
			t.Errorf("%q: %q from patterns %v, want %q from %v", c.patterns, got, sources, c.want, c.sources)
		}
	}
}

// FuzzRust checks that every fault can be shown, and that the engines agree on what is none.
func FuzzRust(f *testing.F) {
	for flags, pattern := range []string{
		`(?P<n>a|\x{44F})+?\b{end}[\w&&[^\d]--[:upper:]]{1,2}`, "(?x-u) \\xFF . # é\n$", `(?iR)^\p{sc!=Greek}\B`, "a{2,\n1}(?<é",
	} {
		f.Add(pattern, uint8(flags*37))
	}
	f.Fuzz(func(t *testing.T, pattern string, flags uint8) {
		opts := fuzzOptions(flags)
		opts.Syntax, opts.Rust = Rust, RustOptions{NoUnicode: flags&1 != 0, CRLF: flags&2 != 0, Fixed: flags >= 0xE0}
		r, err := Compile([]string{pattern, "b"}, opts)
		switch {
		case err != nil && err.Error() == "":
			t.Error("empty error")
		case err == nil && !r.SplitsCharacters() && r.plan().tree.Size(2000) < 2000:
			checkEnginesAgree(t, r, "aя1 b\r\nЖ_\ré\n\nab", opts.Rust.CRLF)
		}
	})
}
