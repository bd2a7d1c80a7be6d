package regex

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/text"
)

func multilineGenerator(seed uint64, language Syntax) *generator {
	g := oracleGenerator(seed, language)
	g.atoms = []string{"a", "b", "qz", "→", " ", `\n`, `\n`, ".", "[ab]", "[^a]", `[^\n]`, `\w`, `\W`}
	return g
}

var multilineAlphabet = []string{"a", "a", "b", "qz", " ", "→", "😀"}

func matchesOf(tb testing.TB, m *Matcher, s string) (texts []string) {
	tb.Helper()
	for _, span := range spans(tb, m, s) {
		texts = append(texts, s[span[0]:span[1]])
	}
	return texts
}

func TestMultilineAgainstGo(t *testing.T) {
	for _, language := range []Syntax{Extended, Perl} {
		g := multilineGenerator(1, language)
		for round := range rounds(300) {
			pattern := g.pattern()
			r := mustCompile(t, Options{Syntax: language, Multiline: true}, pattern)
			if !r.plan().exactSpans {
				continue // Go is unlike Perl in loops over what may be empty
			}
			if round%3 == 0 {
				shrinkCache(r, 1+g.IntN(1000))
			}
			oracle := regexp.MustCompile("(?m)" + pattern)
			if language != Perl {
				oracle.Longest()
			}
			source := strings.Join(g.lines(30, multilineAlphabet...), "\n") + g.pick("", "\n")
			want := slices.DeleteFunc(oracle.FindAllString(source, -1), func(s string) bool { return s == "" })
			for _, form := range forms {
				for _, ending := range []string{"\n", "\r\n", "\r\r\n"} {
					got := onlyMatching(t, r.NewMatcher(form, ending != "\n"), strings.ReplaceAll(source, "\n", ending))
					for i := range got {
						got[i] = strings.ReplaceAll(got[i], ending, "\n")
					}
					if !slices.Equal(got, want) {
						t.Fatalf("%s, form %d, ending %q, in %q: %q, want %q", pattern, form, ending, source, got, want)
					}
				}
			}
		}
	}
}

// inWindows finds the matches while holding only the lines that FindSoFar asks
// for, and returns them and the most lines that it held.
func inWindows(t *testing.T, pattern, source string) (found [][2]int, mostHeld int) {
	t.Helper()
	m := mustCompile(t, Options{Syntax: Perl, Multiline: true}, pattern).NewMatcher(text.UTF8, true)
	behind := strings.Count(pattern, "(?<") // each reads one line ending at most
	base, from := 0, 0
	for read := 0; read < len(source); {
		read = m.reader.End([]byte(source), read)
		data := []byte(source[base:read])
		mostHeld = max(mostHeld, m.reader.Count(data))
		m.Reset()
		for {
			start, end, pending, err := m.FindSoFar(data, from-base)
			if read == len(source) {
				start, end, err = m.Find(data, from-base)
			}
			if err != nil {
				t.Fatal(err)
			}
			if start < 0 {
				from = max(from, base+pending)
				break
			}
			found, from = append(found, [2]int{base + start, base + end}), base+max(end, start+1)
		}
		keep := m.reader.Start(data, 0, min(from, read)-base)
		for left := behind; left > 0 && keep > 0; left-- {
			keep = m.reader.Start(data, 0, keep-1)
		}
		base += keep
	}
	return found, mostHeld
}

func TestWindowsFindWhatTheWholeTextHolds(t *testing.T) {
	g := multilineGenerator(2, Perl)
	g.anchors = append(g.anchors, `(?<=\n)`, `(?<!a\n)`, `(?<=b\n.)`, `(?!\n)`, `(?=\na)`)
	for round := range rounds(600) {
		g.backref = round%2 == 0
		pattern := g.pick("", "", "(?s)") + g.pattern()
		r := mustCompile(t, Options{Syntax: Perl, Multiline: true}, pattern)
		source := "a" + strings.Join(g.lines(6, multilineAlphabet...), g.pick("\n", "\r\n")) + g.pick("", "\n")
		want := spans(t, r.NewMatcher(text.UTF8, true), source)
		if got, _ := inWindows(t, pattern, source); !slices.Equal(got, want) {
			t.Fatalf("%s in %q: %v, want %v", pattern, source, got, want)
		}
		if slow := spans(t, backtrackingMatcher(r, text.UTF16BE, true), source); !slices.Equal(slow, want) {
			t.Fatalf("%s in %q: %v, but backtracking finds %v", pattern, source, want, slow)
		}
	}
}

func TestWindowsCarryLittle(t *testing.T) {
	source := strings.Repeat("x\nBEGIN\n a\n b\nEND\ny\n", 20)
	for _, pattern := range []string{`(?s)BEGIN.*?END`, `BEGIN(\n .*)+`, `(BEG)IN(\n .*)+(?!\n\1)`} {
		found, held := inWindows(t, pattern, source)
		if len(found) != 20 || held > 5 {
			t.Errorf("%s: %d matches, %d lines held", pattern, len(found), held)
		}
	}
}

func TestNewlineInEachSyntax(t *testing.T) {
	for language, pattern := range map[Syntax]string{Basic: `a\n[^\n]\+`, Extended: "a\nb.", Perl: `a[^\r\n]*\Rbc$`, Fixed: "a\nbc"} {
		r := mustCompile(t, Options{Syntax: language, Multiline: true}, pattern)
		got := matchesOf(t, r.NewMatcher(text.UTF16LE, !r.HasCR()), "a\r\nbc\r\na\nbc\nanbc")
		if want := []string{"a\r\nbc", "a\nbc"}; !slices.Equal(got, want) {
			t.Errorf("%q: %q", pattern, got)
		}
	}
}

func TestNewlines(t *testing.T) {
	for pattern, want := range map[string]string{
		`a.*b`: "0", `a\nb|\s{3}`: "3", `(a\n)\1(?=\n)`: "3", `(?<=\n\n)a\n`: "3", `a\s+b`: "any", `(?s)a.*`: "any", `(?<!\s+)a`: "any",
	} {
		show := func(most int, bounded bool) string {
			if !bounded {
				return "any"
			}
			return fmt.Sprint(most)
		}
		r := mustCompile(t, Options{Syntax: Perl, Multiline: true}, pattern)
		if got := show(r.Newlines()); got != want {
			t.Errorf("%s: %s, want %s", pattern, got, want)
		}
	}
}

func TestNeeds(t *testing.T) {
	for _, c := range []struct {
		opts         Options
		pattern      string
		newline, bom bool
	}{
		{perl, `a\r?\nb`, true, false},
		{perl, `a(?=\n)|(\n)+`, true, false},
		{perl, `a\n?b|\n`, false, false},
		{perl, `a(?!\n)[^\n]\s`, false, false},
		{extended, `a\nb`, false, false},
		{Options{Syntax: Perl, Multiline: true}, `a\nb`, false, false},
		{Options{Syntax: Perl, NullData: true}, `a\nb`, false, false},
		{perl, `^\xEF\xBB\xBF`, false, true},
		{perl, `^\x{FEFF}.`, false, true},
		{basic, "\uFEFFa", false, true},
		{basic, "^\xff\xfe", false, true},
		{perl, `^\x{FEFF}?a`, false, false},
		{Options{Syntax: Perl, Bytes: true}, `^\xEF\xBB\xBF`, false, false},
	} {
		if r := mustCompile(t, c.opts, "x", c.pattern); r.NeedsNewline() != c.newline || r.NeedsLeadingBOM() != c.bom {
			t.Errorf("%q: NeedsNewline %v, NeedsLeadingBOM %v", c.pattern, r.NeedsNewline(), r.NeedsLeadingBOM())
		}
	}
}
