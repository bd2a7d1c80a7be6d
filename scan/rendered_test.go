package scan_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/dev/winfiles"
	"github.com/u16find/u16find/scan"
)

func TestEventLog(t *testing.T) {
	log := winfiles.SecurityLog(func(l *winfiles.Log) bool { return len(l.Offsets) == 9 })
	stored := log.Bytes()
	copy(stored[len(stored)-50:], "left behind")
	search := func(opts scan.Options) (s *scan.Searcher, r scan.Result) {
		s, err := scan.New(opts)
		if err == nil {
			r, err = s.Search(scan.Input{Data: stored}, nil)
		}
		if err != nil {
			t.Fatal(err)
		}
		return s, r
	}

	s, r := search(scan.Options{Patterns: []string{"EventRecordID=7", "left behind"}})
	if r.Selected != 1 || r.Format != "event log" || !r.Unshown {
		t.Errorf("got %+v", r)
	}
	var lines []scan.TextLine
	var last error
	for line, err := range s.Lines(t.Context(), bytes.NewReader(stored)) {
		lines, last = append(lines, line), err
	}
	if l := lines[0]; len(lines) != 2 || l.Number != 7 || l.Offset != int64(log.Offsets[6]) || !strings.HasPrefix(l.Text, "2026-") || !errors.Is(last, scan.ErrUnshown) {
		t.Errorf("got %+v and %v", lines, last)
	}
	if _, r = search(scan.Options{Patterns: []string{"left behind"}, Stored: true}); !r.BinaryMatch || r.Format != "" {
		t.Errorf("as stored: got %+v", r)
	}
}
