package scan_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// Only input in memory is skimmed, so a stream of the same bytes is the oracle:
// long dull stretches, with here and there a match or a line in another encoding.
func TestSkimmingLosesNothing(t *testing.T) {
	events := []string{"the disk quota is exceeded\n", "a DISK QUOTA in capitals\n", "\ufeffdisk quota after a mark\n", "only a disk, no quota\n"}
	searches := []scan.Options{
		{Patterns: []string{"disk quota"}, Before: 1},
		{Patterns: []string{"disk quota"}, IgnoreCase: true, Mode: scan.Offsets, Indexes: true},
		{Patterns: []string{"^.*disk quota [ai]"}, Syntax: scan.Extended},
	}
	rounds := 12
	if testing.Short() {
		rounds = 3
	}
	for seed := range rounds {
		rng, home := rand.New(rand.NewPCG(uint64(seed), 7)), encodings[seed%3]
		data, _ := home.Encode("\ufeff" + events[0])
		for i := range 8 {
			dull, _ := home.Encode(strings.Repeat("a routine line of no interest\n", rng.IntN(4000)))
			e := home
			if i >= 6 {
				e = encodings[rng.IntN(3)]
			}
			event, _ := e.Encode(events[rng.IntN(len(events))])
			data = slices.Concat(data, dull, event)
		}
		for _, opts := range searches {
			opts.LineNumbers, opts.BlockSize = true, 32<<10+rng.IntN(32<<10)
			searcher, err := scan.New(opts)
			if err != nil {
				t.Fatal(err)
			}
			got, want := recorder{opts: opts}, recorder{opts: opts}
			_, memoryErr := searcher.Search(scan.Input{Data: data, Threads: 1 + seed%2}, &got)
			_, streamErr := searcher.Search(scan.Input{Reader: bytes.NewReader(data)}, &want)
			if difference := got.differs(want.transcript); memoryErr != nil || streamErr != nil || len(want.events) == 0 || difference != "" {
				t.Errorf("seed %d, %+v: errors %v, %v; %d events wanted; %s", seed, opts, memoryErr, streamErr, len(want.events), difference)
			}
		}
	}
}

// Prose is skimmed although its signs can spell a needle: "a b " is U+2061 and U+2062.
func TestSkimmedProseHidesNothing(t *testing.T) {
	prose, _ := decode.UTF16LE.Encode(strings.Repeat("«Обычная» строка — of no interest…\n", 3000))
	caught := 0
	for _, needle := range []string{"a b c d e ", "1%2$3#4!5&", "disk quota", "Шерлок Холмс", "a—b—c"} {
		searcher, err := scan.New(scan.Options{Patterns: []string{needle}, BlockSize: 48 << 10})
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range encodings[:3] {
			stored, _ := e.Encode(needle)
			for _, before := range []string{"", "x"} {
				hidden := append([]byte(before), stored...)
				hidden = append(hidden, "\x20"[:len(hidden)&1]...)
				data := slices.Concat([]byte("\xFF\xFE"), prose, hidden, prose)
				got, memoryErr := searcher.Search(scan.Input{Data: data}, nil)
				want, streamErr := searcher.Search(scan.Input{Reader: bytes.NewReader(data)}, nil)
				if got.Selected != want.Selected || got.RunnerUp != want.RunnerUp || memoryErr != nil || streamErr != nil {
					t.Errorf("%q in %v after %q: got %+v, %v, want %+v, %v", needle, e, before, got, memoryErr, want, streamErr)
				}
				if got.RunnerUp != decode.Auto {
					caught++
				}
			}
		}
	}
	if caught < 10 {
		t.Errorf("the net caught %d needles, so the test shows little", caught)
	}
}
