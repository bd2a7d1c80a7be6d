package scan_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/u16find/u16find/scan"
)

var errBroken = errors.New("broken")

const shortSample = "ab\nш😀ab\r\n\nx\nab😀"

var streamSearches = []scan.Options{
	{Patterns: of("ab"), Before: 1},
	{Patterns: of("b$"), Syntax: scan.Extended, Mode: scan.Offsets},
	{Patterns: of("😀a", "x\nab"), Mode: scan.Offsets, Multiline: true},
}

// atEveryPosition calls check with stored text, cut at each byte of shortSample,
// and the transcript of all of it.
func atEveryPosition(t *testing.T, check func(opts scan.Options, in scan.Input, head, tail []byte, want transcript) string) {
	t.Helper()
	texts := []string{shortSample, padding + shortSample}
	if slowMachine() {
		texts = texts[:1]
	}
	for _, text := range texts {
		for _, e := range encodings {
			bom := store(e, "\uFEFF")
			data := append(bom, store(e, text)...)
			for _, opts := range streamSearches {
				want := expect(opts, text, e, len(bom))
				for cut := len(data) - len(store(e, shortSample)) - len(bom); cut <= len(data); cut++ {
					for _, live := range []bool{false, true} {
						opts.BlockSize = 1 + cut%4*len(text)/8 + len(text)/64
						if fault := check(opts, scan.Input{Live: live, Threads: 1 + cut%3}, data[:cut], data[cut:], want); fault != "" {
							t.Fatalf("%+v, %v cut at %d of %d, live %v: %s", opts, e, cut, len(data), live, fault)
						}
					}
				}
			}
		}
	}
}

func TestShortReadAtEveryPosition(t *testing.T) {
	atEveryPosition(t, func(opts scan.Options, in scan.Input, head, tail []byte, want transcript) string {
		in.Reader = io.MultiReader(bytes.NewReader(head), iotest.DataErrReader(bytes.NewReader(tail)))
		got, err := record(t, opts, in)
		if err != nil {
			return err.Error()
		}
		return got.differs(want)
	})
}

// What comes before an error is searched as if the input ended there.
func TestReadErrorAtEveryPosition(t *testing.T) {
	atEveryPosition(t, func(opts scan.Options, in scan.Input, head, _ []byte, _ transcript) string {
		want, _ := record(t, opts, scan.Input{Data: head})
		in.Reader = io.MultiReader(bytes.NewReader(head), iotest.ErrReader(errBroken))
		got, err := record(t, opts, in)
		if !errors.Is(err, errBroken) {
			return "the error was lost"
		}
		return got.differs(want)
	})
}

func TestReaderThatMakesNoProgress(t *testing.T) {
	in := scan.Input{Reader: trickle{strings.NewReader("ab"), func() int { return 0 }}}
	if _, err := record(t, scan.Options{Patterns: of("ab")}, in); !errors.Is(err, io.ErrNoProgress) {
		t.Errorf("error %v, want %v", err, io.ErrNoProgress)
	}
}

// A screen is a Sink whose lines become visible only when it is flushed.
type screen struct {
	recorder
	pending []string
	visible chan string
}

func (s *screen) Line(l *scan.Line) error {
	s.pending = append(s.pending, string(l.AppendText(nil)))
	return nil
}

func (s *screen) Flush() error {
	for _, line := range s.pending {
		s.visible <- line
	}
	s.pending = nil
	return nil
}

func TestStalledPipe(t *testing.T) {
	for _, e := range encodings {
		for threads := 1; threads <= 3; threads += 2 {
			searcher := compile(t, scan.Options{Patterns: of("ab"), MaxCount: 4, BlockSize: 4096})
			r, w := io.Pipe()
			sink, ended := &screen{visible: make(chan string, 4)}, make(chan string)
			go func() {
				if _, err := searcher.Search(scan.Input{Reader: r, Live: true, Threads: threads}, sink); err != nil {
					t.Error(err)
				}
				ended <- strings.Join(sink.pending, "")
			}()
			await := func(written []byte, from chan string, want string) {
				if _, err := w.Write(written); err != nil {
					t.Fatal(err)
				}
				select {
				case got := <-from:
					if got != want {
						t.Fatalf("%v, %d threads: got %q, want %q", e, threads, got, want)
					}
				case <-time.After(time.Minute):
					t.Fatalf("%v, %d threads: %q never came", e, threads, want)
				}
			}
			// The pipe stalls inside a character, which must wait for its other half.
			start := store(e, "\uFEFFfirst ab line\nab😀")
			await(start[:len(start)-1], sink.visible, "first ab line\n")
			await(append(start[len(start)-1:], store(e, "\n")...), sink.visible, "ab😀\n")
			await(store(e, padding+"late ab\n"), sink.visible, "late ab\n")
			// Having enough, the search returns though the pipe stays open.
			await(store(e, "last ab\n"), ended, "last ab\n")
			_ = w.Close()
		}
	}
}

// A refuser is a Sink that fails.
type refuser struct {
	recorder
	calls int
}

func (r *refuser) Line(*scan.Line) error {
	r.calls++
	return errBroken
}

func TestSinkErrorEndsSearch(t *testing.T) {
	searcher := compile(t, scan.Options{Patterns: of("ab"), Before: 3, BlockSize: 512})
	for _, d := range deliveries {
		sink, in := &refuser{}, d.input([]byte(padding+sample+padding), seeded())
		in.Threads = 3
		if _, err := searcher.Search(in, sink); !errors.Is(err, errBroken) || sink.calls != 1 {
			t.Errorf("%s: error %v after %d lines", d.name, err, sink.calls)
		}
	}
}
