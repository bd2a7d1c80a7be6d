package regex

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/text"
)

var (
	basic    = Options{Syntax: Basic}
	extended = Options{Syntax: Extended}
	perl     = Options{Syntax: Perl}
)

func TestMatches(t *testing.T) {
	for _, c := range []struct {
		opts                Options
		pattern, line, want string
	}{
		{extended, `a|ab|abc`, "abcab", "abc,ab"},
		{perl, `a|ab|abc`, "abcab", "a,a"},
		{extended, `(a|ab)(b|)\2?`, "abbb xabbb", "abbb,abbb"},
		{extended, `[а-я]+`, "Шерлок", "ерлок"},
		{extended, `^.{2}$`, "😀ш", "😀ш"},
		{Options{Fold: true}, `ks\w`, "\u212A\u017Fя", "\u212A\u017Fя"},
		{Options{Fold: true}, `\(ш\)\1`, "шШ", "шШ"},
		{Options{Syntax: Extended, Word: true}, `a|a-b`, "a-bc ша a-b", "a,a-b"},
		{perl, `\b\w+\b`, "Шерлок, Холмс", "Шерлок,Холмс"},
		{perl, `\w=\K\w+(?=;)`, "я=ш; a=b", "ш"},
		{perl, `(?<=😀)\S`, "😀a😀😀b", "a,😀,b"},
		{perl, `(\p{Lu})(?i)\1`, "Шш шШ", "Шш"},
	} {
		for _, form := range forms {
			m := mustCompile(t, c.opts, c.pattern).NewMatcher(form, false)
			if got := strings.Join(onlyMatching(t, m, c.line), ","); got != c.want {
				t.Errorf("%s in form %d: %q, want %q", c.pattern, form, got, c.want)
			}
			if got := selected(t, m, "-\n"+c.line); !slices.Equal(got, []int{1}) {
				t.Errorf("%s in form %d: lines %v", c.pattern, form, got)
			}
		}
	}
}

func TestLineEndings(t *testing.T) {
	const data = "a\r\n\r\nb\r\r\na\rb\n\na\r"
	for _, c := range []struct {
		pattern   string
		crlf, raw []int
	}{
		{`a$`, []int{0}, nil},
		{`^$`, []int{1, 4}, []int{4}},
		{`\w\s`, []int{3, 5}, []int{0, 2, 3, 5}},
		{`^\w.$`, []int{5}, []int{0, 5}},
		{`\w(?!.)`, []int{0, 2, 3}, []int{3}},
		{``, []int{0, 1, 2, 3, 4, 5}, []int{0, 1, 2, 3, 4, 5}},
	} {
		for _, form := range forms {
			for crlf, want := range map[bool][]int{true: c.crlf, false: c.raw} {
				if got := selected(t, mustCompile(t, perl, c.pattern).NewMatcher(form, crlf), data); !slices.Equal(got, want) {
					t.Errorf("%s, form %d, crlf %v: lines %v, want %v", c.pattern, form, crlf, got, want)
				}
			}
		}
	}
}

func TestIllFormedText(t *testing.T) {
	for _, c := range []struct {
		form          text.Form
		pattern, data string
		want          bool
	}{
		{text.UTF8, `a.b`, "a\xffb", false},
		{text.UTF8, `a[^x]*b`, "a\xd0b....", false},
		{text.UTF8, "a\xff+b", "a\xff\xffb", true},
		{text.UTF8, `^.b`, "b\n\xc1\xa2b....", false},
		{text.UTF8, `шb`, "ш\n\xe0\x91\x88b....", false},
		{text.UTF8, `^.b`, "\xed\xa0\x80b....", false},
		{text.UTF16LE, `^a.b`, "a\x00\xff\xdcb\x00", true},
		{text.UTF16LE, "\xff+", "a\x00\xff\xdcb\x00", false},
		{text.UTF16BE, `^..$`, "\xdc\x00\xd8\x00", true},
		{text.UTF16BE, `^..$`, "\xd8\x00\xdc\x00", false},
		{text.UTF16LE, `a$`, "a\x00b", true},
	} {
		// The look-ahead sends the second through the backtracker.
		for _, pattern := range []string{c.pattern, "(?=)" + c.pattern} {
			pos, err := mustCompile(t, perl, pattern).NewMatcher(c.form, false).FindLine([]byte(c.data), 0)
			if err != nil || pos >= 0 != c.want {
				t.Errorf("%q in %q: %d, %v", pattern, c.data, pos, err)
			}
		}
	}
}

func TestLiterals(t *testing.T) {
	for _, c := range []struct {
		opts           Options
		patterns, want []string
	}{
		{basic, nil, []string{}},
		{basic, []string{"a+b", "", `1\.2`, "\xff"}, []string{"a+b", "", "1.2", "\xff"}},
		{Options{Syntax: Extended, Fold: true}, []string{`(ab|a[.])`, `\(`}, []string{"ab", "a.", "("}},
		{perl, []string{`\Qa.\E|\x41`}, []string{"a.", "A"}},
		{basic, []string{"a", `a\+`}, nil},
		{perl, []string{"a", "ab"}, nil},
		{perl, []string{`a\nb`}, nil},
		{Options{Syntax: Perl, Fold: true}, []string{"a|Ab"}, nil},
		{Options{Syntax: Perl, Fold: true}, []string{"(?-i)a"}, nil},
	} {
		if got, only := mustCompile(t, c.opts, c.patterns...).Literals(); only != (c.want != nil) || !slices.Equal(got, c.want) {
			t.Errorf("%q: %q, %v", c.patterns, got, only)
		}
	}
	if got := selected(t, mustCompile(t, basic).NewMatcher(text.UTF8, false), "a\n\n"); got != nil {
		t.Errorf("no patterns selected %v", got)
	}
}

func TestRequired(t *testing.T) {
	for pattern, want := range map[string]string{
		`HRESULT = 0x[0-9a-f]{8}`:   "[HRESULT = 0x] false",
		`\w+ing\b.*quota\d`:         "[quota] false",
		`(error|warning): \w+`:      "[error:  warning: ] false",
		`(?i)^шерлок\s`:             "[ШЕРЛОК] true",
		`foobar\d+|\w+`:             "[] false",
		`(?<!quota)\w+(?=exceeded)`: "[] false",
	} {
		if needles, fold := mustCompile(t, perl, pattern).Required(); fmt.Sprint(needles, fold) != want {
			t.Errorf("%s: %q %v, want %s", pattern, needles, fold, want)
		}
	}
}

func TestFactsAboutPatterns(t *testing.T) {
	for _, c := range []struct {
		opts    Options
		pattern string
		hasCR   bool
		named   [][2]rune
	}{
		{basic, "é\r", true, [][2]rune{{'é', 'é'}}},
		{basic, `\r\s.\w[[:alpha:]][^é]`, false, nil},
		{extended, "ё[x-é][а-я\r]", true, [][2]rune{{0x80, 'é'}, {'а', 'я'}, {'ё', 'ё'}}},
		{perl, `\x0d`, true, nil},
		{perl, `[^\r]\x{448}`, true, [][2]rune{{'ш', 'ш'}}},
	} {
		if r := mustCompile(t, c.opts, c.pattern); r.HasCR() != c.hasCR || !slices.Equal(r.Named(), c.named) {
			t.Errorf("%q: HasCR %v, Named %q", c.pattern, r.HasCR(), r.Named())
		}
	}
}

func TestErrors(t *testing.T) {
	for _, c := range []struct {
		opts          Options
		pattern, want string
	}{
		{basic, `шa\(b`, `Unmatched ( or \( at character 3 of 'шa\(b'`},
		{extended, strings.Repeat("a", 99) + "[z-a]", "Invalid range end at character 101 of '...aaa"},
		{extended, strings.Repeat("(", 1e5), "nested too deeply"},
		{extended, "a" + strings.Repeat("*", 1e5), "nested too deeply"},
		{perl, strings.Repeat("(?:", 1e5), "nested too deeply"},
		{extended, `((a{1000}){1000}){1000}`, "too big"},
		{extended, `(){30000}{30000}`, "too big"},
		{perl, `((.)(?1)\2|.?)`, "not supported"},
		{perl, `a(*SKIP)b`, "not supported"},
		{Options{Syntax: Perl, Bytes: true}, `\x{100}`, "too large"},
		{Options{Syntax: Perl, Bytes: true}, `\400`, "greater than"},
	} {
		if _, err := Compile([]string{c.pattern}, c.opts); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40s: %v", c.pattern, err)
		}
	}
}

func TestEachPatternNumbersItsOwnGroups(t *testing.T) {
	for _, opts := range []Options{extended, perl} {
		m := mustCompile(t, opts, `(a)\1`, `(b)(c)\1`).NewMatcher(text.UTF16LE, false)
		if got := onlyMatching(t, m, "aa bca bcb"); !slices.Equal(got, []string{"aa", "bcb"}) {
			t.Errorf("syntax %d: %q", opts.Syntax, got)
		}
	}
}

func TestRunawayIsAnError(t *testing.T) {
	if testing.Short() {
		t.Skip("runs to the limit")
	}
	t.Parallel()
	data := []byte("x\n" + strings.Repeat("a", 80) + "c\naaaac\n")
	m := mustCompile(t, perl, `^(a|aa)+(?<!a{5})c`).NewMatcher(text.UTF8, false)
	if pos, err := m.FindLine(data, 0); !errors.Is(err, ErrRunaway) || pos < 2 || pos > 83 {
		t.Errorf("got %d, %v", pos, err)
	}
	if pos, err := m.FindLine(data, 84); err != nil || pos < 84 {
		t.Errorf("next line: %d, %v", pos, err)
	}
}

func TestFullStackIsAnError(t *testing.T) {
	if testing.Short() {
		t.Skip("fills the backtracking stack")
	}
	m := mustCompile(t, perl, `^(a|b)*\1`).NewMatcher(text.UTF8, false)
	if start, end, err := m.Find([]byte("c\n"+strings.Repeat("a", 2<<20)), 0); start != 2 || end != 2 || !errors.Is(err, ErrRunaway) {
		t.Errorf("got %d to %d, %v", start, end, err)
	}
}

func TestDeepRecursionIsAnError(t *testing.T) {
	m := mustCompile(t, perl, `^(<(?1)*>)$`).NewMatcher(text.UTF8, false)
	for depth, want := range map[int]error{40: nil, 100: ErrRunaway} {
		line := strings.Repeat("<", depth) + strings.Repeat(">", depth)
		if pos, err := m.FindLine([]byte(line), 0); pos < 0 || !errors.Is(err, want) {
			t.Errorf("depth %d: %d, %v", depth, pos, err)
		}
	}
}

func TestThrashingFallsBack(t *testing.T) {
	const pattern = `a[ab]{14}[cd]+|[cd][ab]{14}a`
	random := rand.New(rand.NewPCG(3, 3))
	lines := make([]string, 40)
	for i := range lines {
		line := make([]byte, 500)
		for j := range line {
			line[j] = "ab"[random.IntN(2)]
		}
		line[random.IntN(len(line))] = 'c'
		lines[i] = string(line)
	}
	r := mustCompile(t, extended, pattern)
	shrinkCache(r, 8<<10)
	compareWithGo(t, r, pattern, lines)
	checkEnginesAgree(t, r, strings.Join(lines, "\n"), true)
	m := r.NewMatcher(text.UTF8, false)
	if spans(t, m, lines[0]); !strings.Contains(m.Describe(), "NFA simulation") {
		t.Error(m.Describe())
	}
}

// The states of these multiply until Find tries one start at a time.
func TestOverlappingStarts(t *testing.T) {
	g := oracleGenerator(9, Extended)
	lines := make([]string, 60)
	for i := range lines {
		lines[i] = strings.Join(g.lines(30, oracleAlphabet...), "")
	}
	for _, pattern := range []string{`a.{20}`, `[ab].{15}qz`, `\b.{0,12}K.{12}$|a.{17}b`} {
		for _, opts := range []Options{extended, perl} {
			r := mustCompile(t, opts, pattern)
			compareWithGo(t, r, pattern, lines)
			checkEnginesAgree(t, r, strings.Join(lines, "\n"), true)
		}
	}
}

func TestCommonLiteralIsSetAside(t *testing.T) {
	m := mustCompile(t, extended, `quota\s`).NewMatcher(text.UTF16BE, false)
	got := selected(t, m, strings.Repeat("quota-\n", 2000)+"quota \n")
	candidates, wrong := m.Counts()
	if !slices.Equal(got, []int{2000}) || candidates > 500 || wrong < candidates-1 || !strings.Contains(m.Describe(), "set aside") {
		t.Errorf("lines %v, %d candidates, %d false, %s", got, candidates, wrong, m.Describe())
	}
}

// Were each match to read the rest of the line, this would take many minutes.
func TestManyMatchesInLongLine(t *testing.T) {
	line := strings.Repeat("a", rounds(200_000))
	for pattern, opts := range map[string]Options{`a|a.*b`: extended, `a|(aa)*b`: extended, `a(?!b)`: perl} {
		if got := spans(t, mustCompile(t, opts, pattern).NewMatcher(text.UTF8, false), line); len(got) != len(line) {
			t.Errorf("%s: %d matches", pattern, len(got))
		}
	}
}

func TestThousandsOfPatterns(t *testing.T) {
	var patterns []string
	for i := range 3000 {
		patterns = append(patterns, fmt.Sprintf(`id%d-[a-f]+%c`, i*7, 0x4E00+i))
	}
	m := mustCompile(t, extended, patterns...).NewMatcher(text.UTF16LE, false)
	if got := selected(t, m, "id7-a一\nid7-abc丁\nid8-a丁\n"); !slices.Equal(got, []int{1}) {
		t.Errorf("lines %v", got)
	}
}

// A match that starts after a long failed attempt has its start found backwards.
func TestStartsFoundBackwards(t *testing.T) {
	g := oracleGenerator(4, Extended)
	for round := range rounds(100) {
		pattern := `[^#]*#|` + g.pattern()
		r := mustCompile(t, Options{Syntax: Extended + Syntax(round%2)}, pattern)
		if round%3 == 0 {
			shrinkCache(r, 1+g.IntN(2000))
		}
		line := strings.Join(g.lines(80, oracleAlphabet...), "")
		compareWithGo(t, r, pattern, []string{line})
		checkEnginesAgree(t, r, line, false)
	}
}

// A back-reference in one pattern must not make another backtrack.
func TestRegularPatternBesideBackReference(t *testing.T) {
	r, err := Compile([]string{`^(a|aa)*b`, `(.)(.)\2\1`, `^z+$`}, Options{Syntax: Extended})
	if err != nil {
		t.Fatal(err)
	}
	data := strings.Repeat("a", 60) + "\ncdef\nzz\n" + strings.Repeat("a", 60) + "c"
	if got := selected(t, r.NewMatcher(text.UTF8, false), data); !slices.Equal(got, []int{0, 2, 3}) {
		t.Errorf("selected lines %v", got)
	}
}
