package scan_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

var encodings = []decode.Encoding{decode.UTF8, decode.UTF16LE, decode.UTF16BE}

// padding is more than detection reads before it lets any text be searched, so
// that what follows it meets the edges of reads.
var padding = strings.Repeat(strings.Repeat("~", 1023)+"\n", 37)

// A recorder is a Sink that writes a transcript.
type recorder struct {
	transcript
	opts scan.Options
}

func (r *recorder) Line(l *scan.Line) error {
	bare := l.Encoding == decode.Binary && r.opts.Binary == scan.BinaryMatches
	if bare && r.opts.Invert {
		r.events = append(r.events, lineEvent(l.Number, l.Offset, l.Context, l.Gap, fmt.Sprintf("%.40s", l.AppendText(nil))))
		return nil
	}
	if !r.opts.OnlyMatches && !bare {
		r.events = append(r.events, lineEvent(l.Number, l.Offset, l.Context, l.Gap, string(l.AppendText(nil))))
	}
	for m := range l.Matches {
		r.events = append(r.events, matchEvent(m.Line, m.Offset, m.Index, m.Length), string(m.Text[m.Start:m.End]))
	}
	return nil
}

func (r *recorder) Match(m *scan.Match) error {
	r.events = append(r.events, matchEvent(m.Line, m.Offset, m.Index, m.Length))
	return nil
}

func (r *recorder) Skipped(err error) {
	if errors.Is(err, scan.ErrLongLine) {
		r.skipped++
	} else {
		r.events = append(r.events, err.Error())
	}
}

func (r *recorder) Flush() error { return nil }

func compile(t *testing.T, opts scan.Options) *scan.Searcher {
	t.Helper()
	opts.LineNumbers, opts.Indexes = true, true
	s, err := scan.New(opts)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func record(t *testing.T, opts scan.Options, in scan.Input) (transcript, error) {
	t.Helper()
	r := &recorder{opts: opts}
	result, err := compile(t, opts).Search(in, r)
	r.selected = result.Selected
	return r.transcript, err
}

// differs describes the first way in which got is not want, if there is one.
func (got transcript) differs(want transcript) string {
	ours, theirs := append(slices.Clip(got.events), "the end"), append(slices.Clip(want.events), "the end")
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] {
			return fmt.Sprintf("event %d is\n%.100q, want\n%.100q", i, ours[i], theirs[i])
		}
	}
	if got.selected != want.selected || got.skipped != want.skipped {
		return fmt.Sprintf("%d selected and %d skipped, want %d and %d", got.selected, got.skipped, want.selected, want.skipped)
	}
	return ""
}

// A trickle reads at most size() bytes at a time.
type trickle struct {
	io.Reader
	size func() int
}

func (r trickle) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), r.size())]) }

// A delivery is one way for the same bytes to reach a Searcher.
type delivery struct {
	name  string
	input func(data []byte, random *rand.Rand) scan.Input
}

func streamed(live bool, limit int) func([]byte, *rand.Rand) scan.Input {
	return func(data []byte, random *rand.Rand) scan.Input {
		sizes := rand.New(rand.NewPCG(random.Uint64(), 0)) // a live Read may outlast its search
		// Detection holds back the first 32 KiB however they arrive.
		head := min(32<<10, max(len(data)-1000, 0))
		rest := trickle{bytes.NewReader(data[head:]), func() int { return 1 + sizes.IntN(limit) }}
		return scan.Input{Reader: io.MultiReader(bytes.NewReader(data[:head]), rest), Live: live}
	}
}

var deliveries = []delivery{
	{"from memory", func(data []byte, _ *rand.Rand) scan.Input { return scan.Input{Data: data} }},
	{"from memory, then read", func(data []byte, random *rand.Rand) scan.Input {
		cut := random.IntN(len(data) + 1)
		return scan.Input{Data: data[:cut:cut], Reader: bytes.NewReader(data[cut:])}
	}},
	{"whole reads", streamed(false, 1<<30)},
	{"one-byte reads", streamed(false, 1)},
	{"live whole reads", streamed(true, 1<<30)},
	{"live short reads", streamed(true, 300)},
	{"live one-byte reads", streamed(true, 1)},
}

// slowMachine reports whether only a sample of the replays is affordable, as
// under an emulator or the race detector.
func slowMachine() bool {
	info, ok := debug.ReadBuildInfo()
	return testing.Short() || ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// replay checks a search of text against the oracle in each encoding and by
// each delivery, with block sizes and thread counts drawn afresh for each.
func replay(t *testing.T, opts scan.Options, text string) {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(len(text)), uint64(len(t.Name()))))
	sampled := slowMachine()
	for _, e := range encodings {
		bom := store(e, "\uFEFF")
		stored := sync.OnceValue(func() []byte { return append(bom, store(e, text)...) })
		want := sync.OnceValue(func() transcript { return expect(opts, text, e, len(bom)) })
		for _, d := range deliveries {
			sizes := []int{1, 2, 3, 5, 16, 0}
			if len(text) > 1000 {
				sizes = []int{29, 61, 509, 509, 4096, 4096, 40000, 0}
			}
			// A live read is searched as it comes, and each costs a look along its line.
			tooSlow := strings.HasPrefix(d.name, "live one") && len(text) > len(padding)+1000 ||
				strings.HasPrefix(d.name, "live short") && len(opts.Patterns[0]) > 1000
			if tooSlow || sampled && random.IntN(40) > 0 {
				continue
			}
			data := stored()
			in := d.input(data, random)
			opts.BlockSize, in.Threads = sizes[random.IntN(len(sizes))], 1+random.IntN(4)
			// Each block costs the needle's length.
			opts.BlockSize += len(opts.Patterns[0]) / 100
			got, err := record(t, opts, in)
			if difference := got.differs(want()); err != nil || difference != "" {
				t.Fatalf("%d bytes of %v %s, blocks of %d, %d threads: error %v; %s",
					len(data), e, d.name, opts.BlockSize, in.Threads, err, difference)
			}
		}
	}
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }
