package regex

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/regex/dfa"
	"github.com/u16find/u16find/kernel"
)

var effort = flag.Int("effort", 1, "multiply the rounds of the randomised tests")

var forms = []kernel.Form{kernel.UTF8, kernel.UTF16LE, kernel.UTF16BE}

// encode returns s in the given form, at an odd address.
func encode(s string, form kernel.Form) []byte {
	text := make([]byte, 1, 2*len(s)+8)
	if form == kernel.UTF8 {
		return append(text, s...)[1:]
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if form == kernel.UTF16BE {
		order = binary.BigEndian
	}
	for _, unit := range utf16.Encode([]rune(s)) {
		text = order.AppendUint16(text, unit)
	}
	return text[1:]
}

// utf8Offset converts an offset in text to one in its UTF-8 form.
func utf8Offset(text []byte, form kernel.Form, offset int) int {
	if form == kernel.UTF8 {
		return offset
	}
	n := 0
	for i := 0; i < offset; {
		r, size := dfa.Decode(text, form, i)
		i, n = i+size, n+utf8.RuneLen(r)
	}
	return n
}

func mustCompile(tb testing.TB, opts Options, patterns ...string) *Regexp {
	tb.Helper()
	r, err := Compile(patterns, opts)
	if err != nil {
		tb.Fatalf("%q: %v", patterns, err)
	}
	return r
}

// selected returns the indexes of the lines that FindLine selects.
func selected(tb testing.TB, m *Matcher, s string) []int {
	tb.Helper()
	text, terminator := encode(s, m.form), uint16(m.regexp.opts.terminator())
	var lines []int
	for from, line := 0, 0; from < len(text); line++ {
		pos, err := m.FindLine(text, from)
		if err != nil {
			tb.Fatal(err)
		}
		if pos < 0 {
			break
		}
		if pos < from || pos%m.form.Size() != 0 {
			tb.Fatalf("FindLine from %d = %d", from, pos)
		}
		line += kernel.Count(text[from:pos], m.form, terminator)
		lines = append(lines, line)
		end := kernel.IndexUnit(text[pos:], m.form, terminator)
		if end < 0 {
			break
		}
		from = pos + end + m.form.Size()
	}
	return lines
}

// spans returns the UTF-8 offsets of the matches in one line, as -o finds them
// but with the empty ones too.
func spans(tb testing.TB, m *Matcher, s string) [][2]int {
	tb.Helper()
	line := encode(s, m.form)
	var found [][2]int
	m.Reset()
	for from := 0; ; {
		start, end, err := m.Find(line, from)
		if err != nil {
			tb.Fatal(err)
		}
		if start < 0 {
			return found
		}
		found = append(found, [2]int{utf8Offset(line, m.form, start), utf8Offset(line, m.form, end)})
		if from = end; start == end {
			from += m.form.Size()
		}
	}
}

// onlyMatching returns the non-empty matches in one line.
func onlyMatching(tb testing.TB, m *Matcher, line string) []string {
	tb.Helper()
	var texts []string
	for _, span := range spans(tb, m, line) {
		if span[0] < span[1] {
			texts = append(texts, line[span[0]:span[1]])
		}
	}
	return texts
}

// checkEnginesAgree requires FindLine to select just the lines in which Find
// finds something, alike in every form.
func checkEnginesAgree(tb testing.TB, r *Regexp, text string, crlf bool) {
	tb.Helper()
	var want []int
	var wantSpans [][][2]int
	var lines []string
	terminator := string(r.opts.terminator())
	reference := r.NewMatcher(kernel.UTF8, crlf)
	for i, line := range strings.SplitAfter(text, terminator) {
		if line == "" {
			break
		}
		if reference.crlf {
			line = strings.TrimSuffix(line, "\r\n")
		}
		line = strings.TrimSuffix(line, terminator)
		lines, wantSpans = append(lines, line), append(wantSpans, spans(tb, reference, line))
		if wantSpans[i] != nil {
			want = append(want, i)
		}
	}
	for _, form := range forms {
		if form != kernel.UTF8 && !utf8.ValidString(text) {
			break
		}
		m := r.NewMatcher(form, crlf)
		if got := selected(tb, m, text); !slices.Equal(got, want) {
			tb.Errorf("form %d, crlf %v, %s: lines %v, want %v in %.300q", form, crlf, m.Describe(), got, want, text)
		}
		for i, line := range lines {
			if got := spans(tb, m, line); !slices.Equal(got, wantSpans[i]) {
				tb.Errorf("form %d: spans %v, want %v in %q", form, got, wantSpans[i], line)
			}
		}
	}
}

// generator makes random patterns over a small alphabet.
type generator struct {
	*rand.Rand
	syntax  Syntax
	atoms   []string
	anchors []string
	backref bool
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

// spell converts extended operators to the generator's syntax.
func (g *generator) spell(operators string) string {
	if g.syntax != Basic {
		return operators
	}
	return strings.NewReplacer("(", `\(`, ")", `\)`, "|", `\|`, "+", `\+`, "?", `\?`, "{", `\{`, "}", `\}`).Replace(operators)
}

func (g *generator) pattern() string {
	if g.backref && g.IntN(4) == 0 {
		first := g.spell("(") + g.branch(0) + g.spell(")")
		return first + g.branch(0) + `\1` + g.branch(0)
	}
	return g.alternation(2)
}

func (g *generator) alternation(depth int) string {
	s := g.branch(depth)
	for g.IntN(4) == 0 {
		s += g.spell("|") + g.branch(depth)
	}
	return s
}

func (g *generator) branch(depth int) string {
	var s string
	for range 1 + g.IntN(3) {
		switch roll := g.IntN(12); {
		case roll == 0:
			s += g.pick(g.anchors...)
			continue
		case roll < 3 && depth > 0:
			opener := "("
			if g.syntax == Perl && g.backref {
				opener = g.pick("(", "(", "(?:", "(?>", "(?=", "(?!", "(?i:")
			}
			s += g.spell(opener) + g.alternation(depth-1) + g.spell(")")
		default:
			s += g.pick(g.atoms...)
		}
		if g.IntN(3) == 0 {
			s += g.spell(g.pick("*", "+", "?", "{2}", "{1,2}", "{0,2}", "{2,}"))
			if g.syntax == Perl {
				s += g.pick("", "", "?")
			}
		}
	}
	return s
}

func (g *generator) lines(count int, alphabet ...string) []string {
	lines := make([]string, count)
	for i := range lines {
		for range g.IntN(10) {
			lines[i] += g.pick(alphabet...)
		}
	}
	return lines
}

func (g *generator) options() Options {
	return Options{Syntax: g.syntax, Fold: g.IntN(4) == 0, Word: g.IntN(5) == 0, Line: g.IntN(10) == 0, NullData: g.IntN(6) == 0}
}

// rounds scales a randomised test down for -short.
func rounds(n int) int {
	if testing.Short() {
		return n / 8
	}
	return n * *effort
}

func describe(pattern string, opts Options) string { return fmt.Sprintf("%s %+v", pattern, opts) }
