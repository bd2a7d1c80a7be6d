package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
)

var rustDraws = flag.Int("rust-draws", 100, "the number of patterns to compare with ripgrep")

// rustSpec returns the Spec for some of ripgrep's options.
func rustSpec(options string, patterns ...string) Spec {
	has := func(option string) bool { return slices.Contains(strings.Fields(options), option) }
	spec := Spec{
		Patterns: patterns, Syntax: Rust, Fold: has("-i"), Word: has("-w"), Line: has("-x"), Multiline: has("-U"),
		KeepCR: !has("--crlf"), NullData: has("--null-data"),
		Rust: RustOptions{Fixed: has("-F"), NoUnicode: has("--no-unicode"), DotAll: has("--multiline-dotall"), BanNUL: !has("-a") && !has("--null-data")},
	}
	spec.Fold = spec.Fold || has("-S") && spec.AllLowerCase()
	return spec
}

// replacements returns what template makes of each match in text, stored in e, that is not empty.
func replacements(t *testing.T, p *Pattern, text string, e charset.Encoding, template string) (all []string) {
	t.Helper()
	compiled, err := p.CompileTemplate(template)
	if err != nil {
		t.Fatal(err)
	}
	stored, _ := e.Encode(text)
	shown := func(at int) int { return len(e.AppendUTF8(nil, stored[:at])) }
	if e == charset.UTF8 {
		stored, shown = []byte(text), func(at int) int { return at }
	}
	inspector := p.NewInspector()
	inspector.Reset([]byte(text), e)
	for it := p.Iterate(p.NewMatchers(nil).In(e), Whole(stored), e); ; {
		switch hit, err := it.Next(); {
		case err != nil:
			t.Fatal(err)
		case hit.Start < 0:
			return all
		case hit.Start < hit.End:
			all = append(all, string(inspector.Replace(nil, compiled, shown(hit.Start), shown(hit.End))))
		}
	}
}

func TestRustMatches(t *testing.T) {
	for _, c := range []struct{ options, patterns, text, template, want string }{
		{"", `foo|foo_bar`, "foo_bar", "", "foo"},
		{"-F", "a.;a.b;a.bc;ab;abc;a", "a.bc abc a", "", "a.,ab,a"},
		{"-F", "abc;ab", "abc ab", "", "abc,ab"},
		{"-F -w", "a;a b;ab", "a b ab", "", "a,ab"},
		{"-w", "e", "e\u0301 e\u203f e.", "", "e"},
		{"-w --no-unicode", "e", "eé", "", "e"},
		{"", `(?-u:\b)e\b`, "яe eя", "", "e"},
		{"", `\d+\s`, "1٢\u00a0", "", "1٢\u00a0"},
		{"", `[\w&&[^a-z]--\d~~[_!]]+`, "aBЖ1_!", "", "BЖ,!"},
		{"", `\p{Greek}\P{L}\p{sc!=Greek}\p{Lowercase Letter}`, "α1bc", "", "α1bc"},
		{"-i", `[^k]`, "kK\u212ax", "", "x"},
		{"-i --no-unicode", `k`, "K\u212a", "", "K"},
		{"-S", `ж\W`, "Ж ж ", "", "Ж ,ж "},
		{"-S", `[Ж]`, "Ж ж", "", "Ж"},
		{"", `(?x) a \  b {2} # c` + "\n", "a bb", "", "a bb"},
		{"", `(?U)a+|b+?`, "aabb", "", "a,a,bb"},
		{"", `\b{start}.|.\>`, "abc", "", "a,c"},
		{"", `(|a)*b|(?:|c)*`, "ab c", "", "ab"},
		{"", `(?-u:\xD1\x8F)ж`, "яж", "", "яж"},
		{"", `(?-u:[^a]{2})\p{Cyrillic}`, "aяж", "", "яж"},
		{"", `.$`, "a\r\n", "", "\r"},
		{"--crlf", `.$`, "a\r\nb\rc", "", "a,b,c"},
		{"", `(?R).$`, "a\r\n", "", "a"},
		{"", `\A.|.\z`, "abc\ndef", "", "a,c,d,f"},
		{"-U", `\A.|.\z`, "abc\ndef", "", "a,f"},
		{"-U --crlf", `a\nb|c\r\nd`, "a\r\nb c\r\nd", "", "c\r\nd"},
		{"-U --multiline-dotall", `a.b`, "a\nb", "", "a\nb"},
		{"--null-data", `^.`, "a\nb\x00c", "", "a,b,c"},
		{"", `(?<n>a);(b)`, "ab", "$1|$2|${n}x|$nx|$$|$|${1|$9", "a||ax||$|$|${1|,|b|x||$|$|${1|"},
	} {
		p, err := Compile(rustSpec(c.options, strings.Split(c.patterns, ";")...))
		if err != nil {
			t.Errorf("%s %s: %v", c.options, c.patterns, err)
			continue
		}
		for _, e := range []charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF32BE} {
			if got := strings.Join(replacements(t, p, c.text, e, cmp.Or(c.template, "$0")), ","); got != c.want {
				t.Errorf("%s %s in %v: %q, want %q", c.options, c.patterns, e, got, c.want)
			}
		}
	}
}

func TestRustErrors(t *testing.T) {
	for _, c := range []struct{ options, pattern, want string }{
		{"", `a(`, "regex parse error:\n    (?:a()\n    ^\nerror: unclosed group"},
		{"", `я{2,1}`, "regex parse error:\n    (?:я{2,1})\n        ^^^^^\nerror: invalid repetition count range"},
		{"", `(a)\1`, "backreferences are not supported\n\nConsider enabling PCRE2"},
		{"", `a\nb`, `the literal "\n" is not allowed in a regex`},
		{"-F --crlf", "a\r", `the literal "\r" is not allowed in a regex`},
		{"", `\x00`, `pattern contains "\0" but it is impossible to match`},
		{"", `\p{Age=3.0}`, "Age, Word_Break and Sentence_Break are not supported"},
		{"-w", `(?-u:.)`, "a Unicode word boundary"},
		{"", `a{9999}{9999}`, "too big"},
		{"", strings.Repeat("(", 9999), "exceed the maximum number of nested"},
	} {
		if _, err := Compile(rustSpec(c.options, c.pattern)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %.20s: error %.200v, want %q", c.options, c.pattern, err, c.want)
		}
	}
}

// patternDrawer draws patterns, options and text.
type patternDrawer struct{ *rand.Rand }

func (d patternDrawer) pick(choices string) string {
	all := strings.Split(choices, " ")
	return strings.ReplaceAll(all[d.IntN(len(all))], "␣", " ")
}

func (d patternDrawer) some(least, most int, draw func() string) (s string) {
	for range least + d.IntN(most-least+1) {
		s += draw()
	}
	return s
}

func (d patternDrawer) letter() string {
	return d.pick("a a a b b A k ж ж Ж é ␣ ␣ - _ 1 ٢ \u0301 \u212a 中 😀")
}

func (d patternDrawer) class(depth int) string {
	return "[" + d.pick("  ^") + d.some(1, 3, func() string {
		if depth > 0 && d.IntN(3) == 0 {
			return d.pick("&& -- ~~ ") + d.class(depth-1)
		}
		return d.pick(`a b k ж a-k A-Z а-я \w \W \d \s \S \n \r \pL \P{Ll} [:alpha:] [:^upper:] [:punct:] \x41 \-`)
	}) + "]"
}

func (d patternDrawer) pattern(depth int) string {
	return d.some(1, 3, func() (piece string) {
		switch kind := d.IntN(12); {
		case kind < 3 && depth > 0:
			piece = d.pick("( ( (?: (?: (?i: (?-i: (?s: (?U: (?-u: (?x:") + d.pattern(depth-1)
			piece += d.some(0, 2, func() string { return "|" + d.some(0, 2, func() string { return d.pattern(depth - 1) }) }) + ")"
		case kind == 3:
			piece = d.class(1)
		case kind == 4:
			return d.pick(`^ $ \b \b \B \< \> \b{start-half} \b{end-half} (?i) |`)
		case kind < 7:
			piece = d.pick(`. . \w \W \d \D \s \S \p{Cyrillic} \p{Lu} \u{436} \x61`)
		default:
			piece = d.letter()
		}
		return piece + d.pick("        * + ? *? +? ?? {2} {1,2} {0,2}? {2,}")
	})
}

// noise is seldom a pattern.
func (d patternDrawer) noise() string {
	return d.some(1, 6, func() string {
		return d.pick(`( ) (? (?x) (?-u) (?P< (?<a> > [ [ ] ] [: :] ^ - && { } , 2 1 * ? | \ \ \x \u \p \b{ \b \d \n \0 x i a ж : = ! # ␣ end L` + " \n")
	})
}

// ripgrep returns what the program replaces the matches with that are not empty, the
// numbers of the lines that it selects, and its error.
func ripgrep(t *testing.T, text string, args []string) (replaced []string, lines []int, complaint string) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	cmd := exec.Command("rg", append([]string{"--no-config", "--json"}, args...)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(text), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	type data struct {
		Text  string `json:"text"`
		Bytes []byte `json:"bytes"`
	}
	for line := range bytes.Lines(stdout.Bytes()) {
		var message struct {
			Data struct {
				Line    int `json:"line_number"`
				Matches []struct {
					Start       int  `json:"start"`
					End         int  `json:"end"`
					Replacement data `json:"replacement"`
				} `json:"submatches"`
			} `json:"data"`
		}
		if err := json.Unmarshal(line, &message); err != nil {
			t.Fatal(err)
		}
		if message.Data.Line > 0 {
			lines = append(lines, message.Data.Line)
		}
		for _, m := range message.Data.Matches {
			if m.Start < m.End {
				replaced = append(replaced, m.Replacement.Text+string(m.Replacement.Bytes))
			}
		}
	}
	return replaced, lines, strings.TrimSuffix(strings.TrimPrefix(stderr.String(), "rg: "), "\n")
}

func selectedLines(p *Pattern, text string) (lines []int) {
	m, f, data := p.NewTextMatcher(), p.Framing(charset.UTF8), []byte(text)
	m.Reset(Whole(data))
	for from := 0; from < len(data); {
		at, _ := m.FindLine(from)
		if at < 0 {
			break
		}
		lines, from = append(lines, f.Count(data[:at])+1), f.End(data, at)
	}
	return lines
}

func TestRustAgainstRipgrep(t *testing.T) {
	if version, _ := exec.Command("rg", "--version").Output(); !bytes.HasPrefix(version, []byte("ripgrep 15")) {
		t.Skip("ripgrep 15 is not installed")
	}
	const template = "$0<$1,${2}>"
	for seed := range uint64(*rustDraws) {
		d := patternDrawer{rand.New(rand.NewPCG(seed, 22))}
		options := d.pick("   -i -S") + " " + d.pick("    -w -x") + " " + d.pick("  --crlf") + " " + d.pick("      --no-unicode -U -U␣--multiline-dotall")
		draw := func() string { return d.pattern(2) }
		switch seed % 4 {
		case 0:
			draw = d.noise
		case 1:
			draw, options = func() string { return d.some(1, 2, d.letter) }, options+d.pick(" ␣-F")
		}
		args := append(strings.Fields(options), "-r", template)
		var patterns []string
		for range 1 + d.IntN(1+d.IntN(4)) {
			patterns = append(patterns, draw())
			args = append(args, "-e", patterns[len(patterns)-1])
		}
		text := d.some(30, 30, func() string { return d.some(0, 7, d.letter) + d.pick("\n \n \r\n \ra\n") })
		want, wantLines, complaint := ripgrep(t, text, args)
		p, err := Compile(rustSpec(options, patterns...))
		switch {
		case err != nil && strings.HasPrefix(err.Error(), "a Unicode word boundary"):
		case err != nil || complaint != "":
			if fmt.Sprint(err) != complaint {
				t.Errorf("seed %d, %q: error\n%v\nbut ripgrep says\n%s", seed, args, err, complaint)
			}
		default:
			if got := replacements(t, p, text, charset.UTF8, template); !slices.Equal(got, want) {
				t.Errorf("seed %d, %q:\n got %q\nwant %q", seed, args, got, want)
			}
			// ripgrep selects a line, and shows no match, for the empty text inside its CRLF.
			insideCRLF := strings.Contains(options, "--crlf") && selectedLines(p, "\n") != nil
			if got := selectedLines(p, text); !strings.Contains(options, "-U") && !insideCRLF && !slices.Equal(got, wantLines) {
				t.Errorf("seed %d, %q in %q:\n got lines %v\nwant %v", seed, args, text, got, wantLines)
			}
			if got := replacements(t, p, text, charset.UTF16BE, template); !p.splitsCharacters() && !slices.Equal(got, want) {
				t.Errorf("seed %d, %q in UTF-16:\n got %q\nwant %q", seed, args, got, want)
			}
		}
	}
}
