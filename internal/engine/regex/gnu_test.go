package regex

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/dev/gnugrep"
	"github.com/u16find/u16find/internal/text"
)

// gnu runs the installed grep and returns its output and exit status.
func gnu(t *testing.T, opts Options, input string, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	cmd := exec.Command("grep", args...)
	cmd.Env = []string{gnugrep.Locale}
	if opts.Bytes {
		cmd.Env = []string{"LC_ALL=C"}
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errs
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Skip("no grep:", err)
	}
	return out.String(), errs.String(), cmd.ProcessState.ExitCode()
}

// needGNU skips the test without a GNU grep that has the syntax.
func needGNU(t *testing.T, language Syntax) gnugrep.Grep {
	t.Helper()
	grep := gnugrep.Find(t)
	if !grep.Selects("a", gnuArgs(Options{Syntax: language}, "a")...) {
		t.Skip("GNU grep lacks this syntax")
	}
	return grep
}

func gnuArgs(opts Options, patterns ...string) []string {
	flags := "-an" + string("GEP"[opts.Syntax])
	for i, on := range []bool{opts.Fold, opts.Word, opts.Line, opts.NullData} {
		if on {
			flags += string("iwxz"[i])
		}
	}
	args := []string{flags}
	for _, pattern := range patterns {
		args = append(args, "-e", pattern)
	}
	return args
}

// compareWithGNU checks errors, warnings, selected lines and, if asked, -o.
func compareWithGNU(t *testing.T, opts Options, lines []string, withSpans bool, patterns ...string) {
	t.Helper()
	end := string(opts.terminator())
	data, args := strings.Join(lines, end)+end, gnuArgs(opts, patterns...)
	want, complaints, status := gnu(t, opts, data, args...)
	r, err := Compile(patterns, opts)
	if err != nil || status == 2 {
		cause := strings.TrimSpace(complaints[strings.LastIndex(complaints, "grep: ")+1:])
		cause = strings.ToLower(strings.TrimPrefix(cause, "rep: "))
		if err == nil || status != 2 || opts.Syntax != Perl && !strings.HasPrefix(strings.ToLower(err.Error()), cause) {
			t.Errorf("%q: error %v, but GNU says %q", args, err, complaints)
		}
		return
	}
	var warnings, got strings.Builder
	for _, warning := range r.Warnings() {
		fmt.Fprintf(&warnings, "grep: warning: %s\n", warning)
	}
	// Like Debian's grep, and unlike upstream's, this package lets stray backslashes pass.
	complaints = strings.Join(slices.DeleteFunc(strings.SplitAfter(complaints, "\n"), func(line string) bool {
		return strings.HasPrefix(line, `grep: warning: stray \`)
	}), "")
	if warnings.String() != complaints {
		t.Errorf("%q: warnings %q, but GNU says %q", args, &warnings, complaints)
	}
	m := r.NewMatcher(text.UTF8, false)
	for _, i := range selected(t, m, data) {
		fmt.Fprint(&got, i+1, ":", lines[i], end)
	}
	if got.String() != want {
		t.Errorf("%q: %s", args, firstDifference(got.String(), want, end, lines))
		return
	}
	if withSpans {
		got.Reset()
		for i, line := range lines {
			for _, match := range onlyMatching(t, m, line) {
				fmt.Fprint(&got, i+1, ":", match, end)
			}
		}
		want, _, _ = gnu(t, opts, data, append(args, "-o")...)
		if got.String() != want {
			t.Errorf("%q -o: %s", args, firstDifference(got.String(), want, end, lines))
		}
	}
	checkEnginesAgree(t, r, data, false)
}

func firstDifference(got, want, end string, lines []string) string {
	ours, theirs := strings.Split(got, end), strings.Split(want, end)
	i := 0
	for i+1 < min(len(ours), len(theirs)) && ours[i] == theirs[i] {
		i++
	}
	line := len(lines)
	for _, output := range []string{ours[i], theirs[i]} {
		var n int
		if _, err := fmt.Sscanf(output, "%d:", &n); err == nil {
			line = min(line, n)
		}
	}
	return fmt.Sprintf("got %q, GNU %q, on line %d, %q", ours[i], theirs[i], line, lines[line-1])
}

func TestRandomPatternsAgainstGNU(t *testing.T) {
	for _, language := range []Syntax{Basic, Extended, Perl} {
		t.Run(string("GEP"[language]), func(t *testing.T) {
			grep := needGNU(t, language)
			g := generator{
				Rand: rand.New(rand.NewPCG(1, uint64(language))), syntax: language, backref: true,
				atoms:   []string{"a", "b", "ab", "B", "ш", "😀", " ", "-", ".", "[ab]", "[^a]", "[ш-]", `\w`, `\W`, `\s`, "[[:upper:]]", "[^[:alpha:]]"},
				anchors: []string{"^", "$", `\b`, `\B`, `\<`, `\>`},
			}
			alphabet := []string{"a", "a", "b", "b", "A", "B", " ", "-", "_", "😀", "ш", "Ш"}
			if language == Perl {
				// GNU's \w knows only ASCII here, and its \W misses other characters.
				alphabet = append(alphabet[:10], "→")
				g.atoms[slices.Index(g.atoms, `\W`)] = `[^a-zA-Z_]`
				g.anchors = []string{"^", "$", `\b`, `\B`, "(?<=a)", "(?<!b)", "(?<!a.|b )", "(?<=b.)", "a++", "(?(?=b)b.|a)"}
				// After 3.8 it is \p{Lu}, which only the latest PCRE2 folds.
				if !grep.Selects("a", "-Pi", "[[:upper:]]") {
					g.atoms[slices.Index(g.atoms, "[[:upper:]]")] = "[A-Z]"
				}
			}
			for range rounds(80) {
				pattern, opts, letters := g.pattern(), g.options(), alphabet
				// With -w, GNU finds only some empty matches, and some inside characters.
				if tree, err := opts.parser().Parse(pattern); err == nil && tree.Nullable() && language != Perl {
					opts.Word = false
				}
				// With both, GNU's -o prints nothing but line endings.
				opts.Word = opts.Word && !opts.Line
				if opts.NullData {
					letters = append([]string{"\n"}, alphabet...)
				}
				compareWithGNU(t, opts, g.lines(30, letters...), true, pattern)
			}
		})
	}
}

var cornerLines = []string{
	"", "a", "aa", "aab", "ab ab", "abab", "*a", "+b", "?a", "{1}a", "a{1", "a{,", "a{x}", "(^", "^^", "$|", "a$", "a)", "a|b",
	`\w]`, "a-z", ":", "A_1", "x\ty", "a.b", "é É", "a\xffb", "12 ms", "id=7", "f((x)(()y)) (()", "\x01\x1b",
}

func TestPOSIXCornersAgainstGNU(t *testing.T) {
	needGNU(t, Extended)
	both := strings.Fields(`*a a** a\ [ [a [] [^] []a] [^]a] [\]w [\w] [a-] [--a] [z-a] [a-c-e] [[:foo:]] [:alpha:] [::] [:a] [:a-b:]
		[[:alpha] [[:alpha:]-z] [a-[:alpha:]] [[.a.]] [[.-.]-a] [[.ab.]] [[=a=]] [[=a=]-z] [[:punct:]] [[:cntrl:]] [[:blank:]] [[:graph:]] \1 \a \- \é \} \] \/
		a.b a[^x]b a\Wb a\Sb ^^ $$ a^ $a \'a a\' \<ab\> \Ba ) \) ( \( a| a\| a{1 a\{1 a{, a{,} a\{,\} a{} a\{\} a{x} a\{x\} a{2,1} a\{2,1\}
		a{1,2,3} a\{1,2,3\} a{99999} a\{99999\} a{1}{2} a\{1\}\{2\} a{0} a\{1,x () \(\) a||b (|a) (*a) \(*a\) (*) (+) a|*b a\|*a
		+b \+b ?a \?a \{1\}a **a (^)*a \(^*a\) \(^a\) \(a$\) (^ $| $\|x (a)|\1 (a\1) (a)(b)?\2 \(a\)\(b\)*\1 (a|ab)\1? (a*)b*\1 (a|ab)(b|)\2?`)
	both = append(both, "", `\ `, "\\\x01", "a\xffb", "\\`a", "\xff")
	for _, pattern := range both {
		for _, language := range []Syntax{Basic, Extended} {
			compareWithGNU(t, Options{Syntax: language}, cornerLines, true, pattern)
		}
	}
	// GNU selects lines and finds matches with two parsers, which read these
	// differently.
	for _, pattern := range strings.Fields(`^*a a$* $* {1}a ^{1}a { {1 {2,1} ^+ \<+a`) {
		for _, language := range []Syntax{Basic, Extended} {
			compareWithGNU(t, Options{Syntax: language}, cornerLines, false, pattern)
		}
	}
	compareWithGNU(t, Options{Syntax: Extended}, cornerLines, true, `(a)\1`, `(ab) \1`, "z")
}

func TestPerlCornersAgainstGNU(t *testing.T) {
	grep := needGNU(t, Perl)
	patterns := strings.Fields(`id=\K\w+ \d+(?=\sms) (?<=\d\h)ms a\Kb|a \Qa.b\E \Q(^ \Qa\E+ [\Q]\E-] a\E+ \x41 \x{e9} \101 \o{101} \cA \e \01 \N{U+61} \N+ \R \h \H+ \v \d\S+
		a++b a*+a a?+a a{1,2}+ a{ a{1 a+? (?U)a+ (?U)a+? (?i)É (?i:a)_ a(?i)B|A (a(?i)b|A) (?i)(?^)a (?x)a#c (?n)(a)\1 a(?#c)+ (?s). a|ab (a|ab)(b|) (a*)* (|a)+ (a??)+b
		(?P<n>a)(?P=n) (?<n>a)\k<n> (?'n'a)\k'n' (?<n>a)\k{n} (?<n>a)(b)\1\2 (a)\g1 (a)\g{1} (a)(b)\g{-2} (?<n>a)\g{n} (?|(a)|(b))\1 (?:\2|(a)(b))+ (?i)(é).\1
		(a)?(?(1)b|\*) (?<n>a)?(?(<n>)b|1) (?(?=a)ab|b) (?(?!a)b) (ab)(?1) \((?:[^()]++|(?R))*\) (\((?1)?x?(?1)?\)) (?<n>a)(?&n) (?(DEFINE)(?<n>ab))(?&n) (a)\g<1> (?+1)(b) a(*F)|b (?>a*)b ^(?=.*a)(?=.*b) \Aa\z a\Z \Ga
		\p{Lu} \PL+ \p{^L} [\p{Ll}\d]+ \p{Latin}+ \p{L&} [[:^digit:]1] [[:ascii:]]+ [\d-] [\b] []a] [^]a] [a\-z] [[:<:]]a [\1] \X
		( ) [ [z-a] [\d-z] [:alpha:] [[:foo:]] [[.a.]] *a a** ^* \b+ a{2,1} a{99999} \ \y \1 \8 \g \g{2} \k<n> (?z) (?<1>a) (?<n>a)(?<n>b) (?#
		\x{110000} \x{d800} \x{zz} \p{Foo} \p \c (?(1)a|b|c) (?(2)a) (?=a\K) [\A]`)
	patterns = append(patterns, "(?x) a + b", "(?xx)[a b]+", `(?x)b\ a`)
	// PCRE2 has read this as a repetition since 10.43.
	if !grep.Selects("b", "-P", "a{,2}") {
		patterns = append(patterns, "a{,2}")
	}
	// Grep 3.10 rewrites \d, even inside brackets.
	if !grep.Selects("1", "-P", `[\d]`) {
		patterns = slices.DeleteFunc(patterns, func(p string) bool { return p[0] == '[' && strings.Contains(p, `\d`) })
	}
	var lines []string
	for _, line := range cornerLines {
		// GNU matches the parts of such a line separately.
		if !strings.Contains(line, "\xff") {
			lines = append(lines, line)
		}
	}
	for _, pattern := range patterns {
		compareWithGNU(t, Options{Syntax: Perl}, lines, true, pattern)
	}
	for _, pattern := range strings.Fields(`a$ a\Z (?m)a$ (?m)^b (?m)^$ a.b (?s)a.b a\nb a\Rb`) {
		compareWithGNU(t, Options{Syntax: Perl, NullData: true}, []string{"a\n", "a\nb", "a\r\nb", "\n\n"}, true, pattern)
	}
}

func TestClassesAgainstGNU(t *testing.T) {
	needGNU(t, Basic)
	// Blocks that Unicode has long left alone, since Go and glibc follow
	// different versions of it.
	var lines []string
	for _, block := range [][2]rune{{0x0B, 0x52F}, {0x900, 0x97F}, {0xE01, 0xE5B}, {0x1E00, 0x209C}, {0x2100, 0x218B}, {0x2460, 0x24FF}, {0x3000, 0x30FF}, {0xFF01, 0xFFEE}} {
		for r := block[0]; r <= block[1]; r++ {
			lines = append(lines, string(r))
		}
	}
	for _, name := range strings.Fields("alnum alpha blank cntrl digit graph lower print punct space upper xdigit") {
		compareWithGNU(t, Options{}, lines, false, "[[:"+name+":]]")
	}
	for _, pattern := range strings.Fields(`\w \W \s \S \<`) {
		compareWithGNU(t, Options{}, lines, false, pattern)
	}
}
