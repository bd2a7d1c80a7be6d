package scan_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

func TestIteratorsGiveValuesToKeep(t *testing.T) {
	const lines = 20000
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "ш %d ab\nother\n", i)
	}
	data := store(decode.UTF16BE, text.String())
	searcher := compile(t, scan.Options{Patterns: of("ab"), BlockSize: 4096, Mode: scan.CountLines})
	var kept []scan.TextLine
	for line, err := range searcher.Lines(t.Context(), bytes.NewReader(data)) {
		if err != nil {
			t.Fatal(err)
		}
		kept = append(kept, line)
	}
	i := 0
	for m, err := range searcher.Matches(t.Context(), bytes.NewReader(data)) {
		l := kept[i]
		inLine := l.Matches[0]
		if err != nil || l.Text != fmt.Sprintf("ш %d ab\n", i) || l.Number != int64(2*i+1) || l.Encoding != decode.UTF16BE ||
			string(inLine.Text[inLine.Start:inLine.End]) != "ab" || m.Offset != inLine.Offset || m.Line != l.Number || m.Index != m.Offset/2 {
			t.Fatalf("line %+v, match %+v, error %v", l, m, err)
		}
		i++
	}
	if i != lines || len(kept) != lines {
		t.Errorf("%d lines and %d matches, want %d", len(kept), i, lines)
	}
}

func outcomes(ctx context.Context, s *scan.Searcher, r io.Reader, each func()) (texts []string, errs []error) {
	for line, err := range s.Lines(ctx, r) {
		texts, errs = append(texts, line.Text), append(errs, err)
		each()
	}
	return texts, errs
}

func TestIteratorsYieldErrorsInTheirPlace(t *testing.T) {
	searcher := compile(t, scan.Options{Patterns: of("needle"), MaxLine: 20})
	r := io.MultiReader(strings.NewReader("needle\nneedle on a line that is too long\nneedle 3\n"), iotest.ErrReader(errBroken))
	texts, errs := outcomes(t.Context(), searcher, r, func() {})
	if !slices.Equal(texts, []string{"needle\n", "", "needle 3\n", ""}) || !errors.Is(errs[1], scan.ErrLongLine) || !errors.Is(errs[3], errBroken) {
		t.Errorf("got %q, %v", texts, errs)
	}
	hidden := slices.Concat(store(decode.UTF16LE, "\uFEFF"+strings.Repeat("all is well, ", 9)), []byte("a needle"), store(decode.UTF16LE, " and so on, and so on\n"))
	_, errs = outcomes(t.Context(), compile(t, scan.Options{Patterns: of("needle")}), bytes.NewReader(hidden), func() {})
	if runnerUp, ok := errors.AsType[*scan.RunnerUpError](errors.Join(errs...)); !ok || runnerUp.Encoding != decode.UTF8 {
		t.Errorf("a hidden match gives %v", errs)
	}
}

func TestIteratorEndsWithItsContextThoughTheReaderWaits(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close() //nolint:errcheck // closing a pipe cannot fail
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	texts, errs := outcomes(ctx, compile(t, scan.Options{Patterns: of("ab")}), io.MultiReader(strings.NewReader("ab\n"), r), cancel)
	if !slices.Equal(texts, []string{"ab\n", ""}) || !errors.Is(errs[1], context.Canceled) {
		t.Errorf("got %q, %v", texts, errs)
	}
}

func TestNilSink(t *testing.T) {
	in := scan.Input{Data: []byte("ab\nab, and too long\n")}
	for mode := scan.Lines; mode <= scan.CountOffsets; mode++ {
		result, err := compile(t, scan.Options{Patterns: of("ab"), Mode: mode, MaxLine: 8}).Search(in, nil)
		if result.Selected == 0 || errors.Is(err, scan.ErrLongLine) != (mode == scan.Lines) {
			t.Errorf("mode %d: %+v, %v", mode, result, err)
		}
	}
}
