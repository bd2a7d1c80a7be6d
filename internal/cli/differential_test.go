package cli_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/u16find/u16find/internal/cli"
	"github.com/u16find/u16find/internal/dev/gnugrep"
	"github.com/u16find/u16find/internal/shortcut"
)

var (
	drawCount = flag.Int("draws", 400, "how many searches to compare with GNU grep")
	firstDraw = flag.Int("first-draw", 0, "the seed of the first of them")
)

// TestAgainstGNUGrep gives GNU grep a drawn search of UTF-8 text, and expects the
// same output and status of u16find however that text is stored and read.
func TestAgainstGNUGrep(t *testing.T) { compareDraws(t, "C.UTF-8") }

// TestBytesAgainstGNUGrep does so in the C locale, on text with stray bytes, for
// --bytes and for the name grep.
func TestBytesAgainstGNUGrep(t *testing.T) { compareDraws(t, "C") }

func compareDraws(t *testing.T, locale string) {
	grep, artifacts := gnugrep.Find(t), t.ArtifactDir()
	if !grep.Selects("a", "-P", "a") {
		t.Skip("GNU grep lacks -P")
	}
	t.Chdir(t.TempDir())
	// In 3.12, against its manual, an error outweighs a match under -q with -m.
	quietForgives := grep.Selects("a", "-qm2", "a", "missing", "-")
	count, failures, abandoned, unsure := *drawCount, 0, 0, 0
	if testing.Short() {
		count /= 10
	}
	for seed := *firstDraw; seed < *firstDraw+count && failures < 20; seed++ {
		d := dice{rand.New(rand.NewPCG(uint64(seed), 0))}
		q := d.query(locale)
		if !quietForgives && q.has("-q") && slices.Contains(q.args, "missing") {
			q.drop("-q")
		}
		want, ok := q.askGNU(t, grep.Path)
		if !ok {
			abandoned++
			continue
		}
		s := d.storage(q)
		s.noShortcuts = d.IntN(3) == 0
		got := q.askOurs(t, s)
		if !got.equals(want) && q.matchesRunnerUp(t, s) {
			unsure++
			for i := range s.forms {
				s.forms[i].bom = s.forms[i].name != ""
			}
			got = q.askOurs(t, s)
		}
		if strings.Contains(got.stderr, "backtracking limit") && strings.Contains(strings.Join(q.patterns, ""), `\1`) {
			abandoned++
		} else if !got.equals(want) {
			failures++
			for i, text := range q.texts { // kept under -artifacts
				_ = os.WriteFile(filepath.Join(artifacts, fmt.Sprint(seed, "-", textName(i))), s.forms[i].encode(text), 0o600)
			}
			t.Errorf("-first-draw %d -draws 1\n%s %q %q, colours %q, blocks of %d, pipe %v, shortcuts off %v, stored as %v\ntexts %.200q\n%s",
				seed, s.program, s.args, q.args, q.colors, s.blockSize, q.pipe, s.noShortcuts, s.forms, q.texts, got.against(want))
		}
	}
	t.Logf("of %d draws, either program gave up on %d and %d needed a BOM", count, abandoned, unsure)
	if abandoned+unsure > 3+count/100 {
		t.Error("too few draws were compared")
	}
}

// An answer is what a program made of a query.
type answer struct {
	stdout, stderr string
	status         int
}

func (a answer) equals(b answer) bool { return a.stdout == b.stdout && a.status == b.status }

// against shows a and GNU's answer from just before where they part.
func (a answer) against(gnu answer) string {
	at := 0
	for at < min(len(a.stdout), len(gnu.stdout)) && a.stdout[at] == gnu.stdout[at] {
		at++
	}
	from := max(at-40, 0)
	return fmt.Sprintf("from byte %d\n got %d %.120q %q\nwant %d %.120q %q",
		from, a.status, a.stdout[from:], a.stderr, gnu.status, gnu.stdout[from:], gnu.stderr)
}

// askGNU reports false if grep crashed or ran away, as it can on back-references.
func (q *query) askGNU(t *testing.T, grep string) (answer, bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Second)
	defer cancel()
	stdin, done := q.lay(t, make([]storedForm, len(q.texts)))
	defer done()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, grep, q.args...)
	cmd.Env = []string{"LC_ALL=" + q.locale, "GREP_COLORS=" + q.colors}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil && ctx.Err() == nil {
		t.Fatal(err)
	}
	a := answer{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	gaveUp := strings.Contains(a.stderr, "exceeded PCRE") || strings.Contains(a.stderr, "stack overflow") || strings.Contains(a.stderr, "program error")
	return a, a.status >= 0 && !gaveUp
}

func (q *query) askOurs(t *testing.T, s storage) answer {
	t.Helper()
	if s.noShortcuts {
		defer shortcut.Disable()()
	}
	stdin, done := q.lay(t, s.forms)
	defer done()
	var stdout, stderr strings.Builder
	status := cli.Run(cli.Process{
		Args: slices.Concat([]string{s.program}, s.args, q.args), Stdin: stdin, Stdout: &stdout, Stderr: &stderr,
		LookupEnv: func(name string) (string, bool) {
			value, ok := map[string]string{"GREP_COLORS": q.colors, "LC_ALL": q.locale}[name]
			return value, ok
		},
		BlockSize: s.blockSize,
	})
	return answer{stdout.String(), stderr.String(), status}
}

// matchesRunnerUp reports whether detection was unsure of a text and the query
// matches in another reading of it, which u16find deliberately counts as found.
func (q *query) matchesRunnerUp(t *testing.T, s storage) bool {
	t.Helper()
	telling := *q
	telling.args = slices.Clone(q.args)
	for _, silent := range []string{"-q", "-l", "-L"} {
		telling.drop(silent)
	}
	return strings.Contains(telling.askOurs(t, s).stderr, "matches when read as")
}

// lay stores the texts in the working directory, and opens standard input.
func (q *query) lay(t *testing.T, forms []storedForm) (stdin *os.File, done func()) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	var piped []byte
	for i, text := range q.texts {
		if data := forms[i].encode(text); i == q.stdin && q.pipe {
			piped = data
		} else {
			check(os.WriteFile(textName(i), data, 0o600))
		}
	}
	var err error
	fed := make(chan struct{})
	if q.stdin >= 0 && !q.pipe {
		stdin, err = os.Open(textName(q.stdin))
		check(err)
		close(fed)
	} else {
		var w io.WriteCloser
		stdin, w, err = os.Pipe()
		check(err)
		feed := func() {
			_, _ = w.Write(piped) // the reader may stop early
			_ = w.Close()
			close(fed)
		}
		// What any pipe has room for is written first, so that it cannot stall.
		if len(piped) <= 4096 {
			feed()
		} else {
			go feed()
		}
	}
	return stdin, func() {
		_ = stdin.Close()
		<-fed
		for i := range q.texts {
			_ = os.Remove(textName(i)) // cheaper than truncating it; a piped text has no file
		}
	}
}

func textName(i int) string { return fmt.Sprint("text", i) }
