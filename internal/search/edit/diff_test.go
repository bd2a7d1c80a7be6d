package edit

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/match"
)

func diffOf(t *testing.T, opts Options, name, data string) string {
	t.Helper()
	var text strings.Builder
	opts.Diff = true
	if _, err := newEditor(t, opts).Diff(section(data), name, func(p []byte) error { _, err := text.Write(p); return err }); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func diff(t *testing.T, opts Options, data string) string {
	t.Helper()
	opts.Context = 3
	return diffOf(t, opts, "f", data)
}

var hunkHeader = regexp.MustCompile(`^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@\n$`)

// applyDiff is patch with no tolerance: each number must be right, and each hunk have three
// lines of context on either side, as far as the file has them.
func applyDiff(t *testing.T, old, diff string) string {
	t.Helper()
	var patch, edited []string
	for l := range strings.Lines(diff) {
		if l == "\\ No newline at end of file\n" {
			patch[len(patch)-1] = strings.TrimSuffix(patch[len(patch)-1], "\n")
		} else {
			patch = append(patch, l)
		}
	}
	lines, at := slices.Collect(strings.Lines(old)), 0
	extentOf := func(start, length string) (from, to int) {
		from, _ = strconv.Atoi(start)
		n, err := strconv.Atoi(length)
		if err != nil {
			n = 1
		}
		from -= min(n, 1)
		return from, from + n
	}
	for patch = patch[min(len(patch), 2):]; len(patch) > 0; {
		h := hunkHeader.FindStringSubmatch(patch[0])
		if h == nil {
			t.Fatalf("%q is no hunk's header", patch[0])
		}
		from, to := extentOf(h[1], h[2])
		newFrom, newTo := extentOf(h[3], h[4])
		edited, at = append(edited, lines[at:from]...), from
		var marks string
		startsRight := len(edited) == newFrom
		for patch = patch[1:]; len(patch) > 0 && patch[0][0] != '@'; patch = patch[1:] {
			mark, text := patch[0][0], patch[0][1:]
			if mark != '+' && (at == len(lines) || lines[at] != text) {
				t.Fatalf("line %d is not %q", at+1, text)
			}
			if mark != '+' {
				at++
			}
			if marks += string(mark); mark != '-' {
				edited = append(edited, text)
			}
		}
		before, after := len(marks)-len(strings.TrimLeft(marks, " ")), len(marks)-len(strings.TrimRight(marks, " "))
		if !startsRight || at != to || len(edited) != newTo || before > 3 || after > 3 || before < 3 && from > 0 || after < 3 && to < len(lines) {
			t.Fatalf("%q does not fit its lines %q", h[0], marks)
		}
	}
	return strings.Join(append(edited, lines[at:]...), "")
}

func TestDiffText(t *testing.T) {
	opts := Options{Query: query(match.Fixed, "a", "я"), Context: 1}
	const want = "--- a/d/f\n+++ b/d/f\n@@ -1,3 +1,3 @@\n-a\r\n-a\r\n+я\r\n+я\r\n 1\r\n" +
		"@@ -5,2 +5,2 @@\n 3\r\n-a\n\\ No newline at end of file\n+я\n\\ No newline at end of file\n"
	if got := diffOf(t, opts, "./d/f", "\xff\xfe"+in(le, "a\r\na\r\n1\r\n2\r\n3\r\na")); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// drawPatch returns a file of short lines, and a request that adds, drops, splits or joins some.
func drawPatch(r *rand.Rand) (Options, string) {
	old, ending := pick(r, "", "", "\ufeff"), pick(r, "\n", "\r\n")
	for range pick(r, 1, 3, 30, 30, 30) {
		old += pick(r, "a", "b", "", "x", "x", "x", "y", "y", "y", "é", "ab") + ending
	}
	opts := Options{Query: query(match.Perl, pick(r, `a`, `a\n`, `\nb`, `^\n`, `\n`, `^`, `b$`, `a\nx`), pick(r, "", "é", "\n", "$0$0", "z\n$0", "$0\nz"))}
	opts.Query.Multiline, opts.Query.MaxCount, opts.Query.BlockSize = true, pick[int64](r, 0, 0, 2), pick(r, 16, 0)
	return opts, old + pick(r, "", "a", "x")
}

func TestDiffLeadsToTheNewFile(t *testing.T) {
	for seed := range 50 * *trials {
		opts, old := drawPatch(rand.New(rand.NewPCG(uint64(seed), 1)))
		want, _, err := rewrite(t, opts, old)
		if err != nil {
			t.Fatal(err)
		}
		if text := diff(t, opts, old); applyDiff(t, old, text) != want {
			t.Errorf("seed %d: %q does not become %q by\n%s", seed, old, want, text)
		}
	}
}

func TestPatchAndGitTakeTheDiff(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs patch and git, and any byte in a name")
	}
	olds, wants, patch := map[string]string{}, map[string]string{}, ""
	for seed := range 10 * *trials {
		r := rand.New(rand.NewPCG(uint64(seed), 2))
		opts, old := drawPatch(r)
		if seed == 0 { // a hunk too long to be held
			opts, old = Options{Query: query(match.Fixed, "a", "b\nc")}, strings.Repeat("a line\n", 20_000)+"a"
		}
		name := strconv.Itoa(seed) + pick(r, "", " x", " ", "é", "\"\\", "\t\n")
		opts.Context, olds[name] = 3, old
		wants[name], _, _ = rewrite(t, opts, old)
		patch += diffOf(t, opts, name, old)
	}
	for _, tool := range [][]string{{"patch", "-p1", "--fuzz=0", "--binary"}, {"git", "apply"}} {
		t.Run(tool[0], func(t *testing.T) {
			if _, err := exec.LookPath(tool[0]); err != nil && os.Getenv("CI") == "" {
				t.Skip(err)
			}
			dir := t.TempDir()
			for name, old := range olds {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(old), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			command := exec.Command(tool[0], tool[1:]...)
			command.Dir, command.Stdin = dir, strings.NewReader(patch)
			command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir))
			if out, err := command.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			for name, want := range wants {
				if got, err := os.ReadFile(filepath.Join(dir, name)); string(got) != want {
					t.Errorf("%q: got %.80q, %v; want %.80q", name, got, err, want)
				}
			}
		})
	}
}
