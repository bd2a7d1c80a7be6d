package search

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
)

// runOn searches files for "hit", and returns the outcome with both streams in one.
func runOn(t *testing.T, c Command, mode records.Mode, files ...string) (Outcome, string) {
	t.Helper()
	opts := pipeline.Options{
		Spec: match.Spec{Patterns: []string{"hit"}}, Rules: records.Rules{Mode: mode, MaxLine: 100, Detail: c.Print.Detail()}, BlockSize: 4096,
	}
	var err error
	if c.Searcher, err = pipeline.New(opts); err != nil {
		t.Fatal(err)
	}
	c.Program, c.Operands, c.MaxCount, c.Tallies = "p", files, -1, true
	var both strings.Builder
	outcome, err := Run(&c, output.NewStreams(&both, &both, false))
	if err != nil {
		t.Fatal(err)
	}
	return outcome, both.String()
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(filepath.Clean(name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReports(t *testing.T) {
	wide, _ := charset.UTF16BE.Encode("a hit\nanother hit\n")
	writeFiles(t, map[string]string{"a": string(wide), "b": "none\n"})
	for _, c := range []struct {
		report Report
		mode   records.Mode
		want   string
	}{
		{Results, records.Lines, "a:a hit\na:another hit\n"},
		{Count, records.CountLines, "b:0\na:2\n"},
		{NameIfAny, records.AnyLine, "a\n"},
		{NameIfNone, records.AnyLine, "b\n"},
		{Quiet, records.AnyLine, ""},
	} {
		if outcome, got := runOn(t, Command{Report: c.report, Threads: 2}, c.mode, "b", "a"); got != c.want || !outcome.Found || outcome.Failed {
			t.Errorf("report %d: %q, %+v", c.report, got, outcome)
		}
	}
}

// The large files fill the budget of output that may wait, both within and between inputs.
func TestResultsAndMessagesKeepTheirOrderOnAnyThreads(t *testing.T) {
	const lines = 60000
	var large, printed strings.Builder
	for i := range lines {
		fmt.Fprintf(&large, "hit %d %s\n", i, strings.Repeat(".", 40))
		fmt.Fprintf(&printed, "large:hit %d %s\n", i, strings.Repeat(".", 40))
	}
	writeFiles(t, map[string]string{"large": large.String(), "long": "hit\n" + strings.Repeat("hit ", 50) + "\nlast hit\n"})
	const long = "long:hit\np: long: the line at byte 4 is longer than the limit of 100 bytes; raise it with --max-line\nlong:last hit\n"
	want := printed.String() + long + printed.String() + printed.String() + long
	for threads := 1; threads <= 5; threads += 2 {
		outcome, got := runOn(t, Command{Threads: threads}, records.Lines, "large", "long", "large", "large", "long")
		if got != want || !outcome.Failed || outcome.Tally.MatchedLines != 3*lines+6 {
			t.Errorf("%d threads: %d bytes, want %d; %+v", threads, len(got), len(want), outcome)
		}
	}
}

func TestPartsOfAFileMeet(t *testing.T) {
	for _, size := range []int64{0, 5, 1 << 62} {
		end := int64(0)
		for part := range uint64(7) {
			within := (&Shard{Part: part + 1, Parts: 7}).within(size)
			if within.Start != end || within.End < within.Start {
				t.Errorf("part %d of %d bytes is %+v, after %d", part+1, size, within, end)
			}
			end = within.End
		}
		if end != records.Everything.End {
			t.Errorf("the parts of %d bytes end at %d", size, end)
		}
	}
}
