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

	"github.com/u16find/u16find/internal/text"
)

var effort = flag.Int("effort", 1, "multiply the rounds of the randomised tests")

var forms = []text.Form{text.UTF8, text.UTF16LE, text.UTF16BE}

// encode returns s in the given form, at an odd address.
func encode(s string, form text.Form) []byte {
	data := make([]byte, 1, 2*len(s)+8)
	if form == text.UTF8 {
		return append(data, s...)[1:]
	}
	var order binary.AppendByteOrder = binary.LittleEndian
	if form == text.UTF16BE {
		order = binary.BigEndian
	}
	for _, unit := range utf16.Encode([]rune(s)) {
		data = order.AppendUint16(data, unit)
	}
	return data[1:]
}

// utf8Offset converts an offset in text to one in its UTF-8 form.
func utf8Offset(data []byte, form text.Form, offset int) int {
	if form == text.UTF8 {
		return offset
	}
	n := 0
	for i := 0; i < offset; {
		r, size := form.Decode(data[i:])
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
	data, terminator := encode(s, m.reader.Form), uint16(m.regexp.opts.terminator())
	var lines []int
	m.Reset()
	for from, line := 0, 0; from < len(data); line++ {
		pos, err := m.FindLine(data, from)
		if err != nil {
			tb.Fatal(err)
		}
		if pos < 0 {
			break
		}
		if pos < from || pos%m.reader.Size() != 0 {
			tb.Fatalf("FindLine from %d = %d", from, pos)
		}
		line += m.reader.Form.Count(data[from:pos], terminator)
		lines = append(lines, line)
		end := m.reader.Form.Index(data[pos:], terminator)
		if end < 0 {
			break
		}
		from = pos + end + m.reader.Size()
	}
	return lines
}

// spans returns the UTF-8 offsets of the matches in one line, as -o finds them
// but with the empty ones too.
func spans(tb testing.TB, m *Matcher, s string) [][2]int {
	tb.Helper()
	line := encode(s, m.reader.Form)
	var found [][2]int
	m.Reset()
	for from, done, converted := 0, 0, 0; ; {
		start, end, err := m.Find(line, from)
		if err != nil {
			tb.Fatal(err)
		}
		if start < 0 {
			return found
		}
		converted += utf8Offset(line[done:], m.reader.Form, start-done)
		done = start
		found = append(found, [2]int{converted, converted + utf8Offset(line[start:], m.reader.Form, end-start)})
		from = end
		if start == end {
			from += m.reader.Size()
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
func checkEnginesAgree(tb testing.TB, r *Regexp, data string, crlf bool) {
	tb.Helper()
	var want []int
	var wantSpans [][][2]int
	var lines []string
	var allSpans [][2]int
	offset := 0
	terminator := string(r.opts.terminator())
	reference := r.NewMatcher(text.UTF8, crlf)
	for i, line := range strings.SplitAfter(data, terminator) {
		if line == "" {
			break
		}
		whole := line
		line = strings.TrimSuffix(line, terminator)
		if reference.crlf && line != whole {
			line = strings.TrimRight(line, "\r")
		}
		lines, wantSpans = append(lines, line), append(wantSpans, spans(tb, reference, line))
		if wantSpans[i] != nil {
			want = append(want, i)
		}
		for _, span := range wantSpans[i] {
			allSpans = append(allSpans, [2]int{offset + span[0], offset + span[1]})
		}
		offset += len(whole)
	}
	for _, form := range forms {
		if form != text.UTF8 && (r.opts.Bytes || !utf8.ValidString(data)) {
			break
		}
		m := r.NewMatcher(form, crlf)
		if got := selected(tb, m, data); !slices.Equal(got, want) {
			tb.Errorf("form %d, crlf %v, %s: lines %v, want %v in %.300q", form, crlf, m.Describe(), got, want, data)
		}
		if got := spans(tb, m, data); data != "" && !slices.Equal(got, allSpans) {
			tb.Errorf("form %d, crlf %v, %s: spans %v, want %v in %.300q", form, crlf, m.Describe(), got, allSpans, data)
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
