package needleset

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/u16find/u16find/internal/guard"
)

func TestTeddyMatchesPortableTwin(t *testing.T) {
	if !haveVector {
		t.Skip("no vector kernel")
	}
	rng, region := rand.New(rand.NewPCG(1, 6)), guard.New(t, 1024)
	for n := 1; n < 5*block; n++ {
		for count := minProbes; count <= maxProbes; count++ {
			for _, wide := range []bool{false, true} {
				filter := teddy{wide: wide}
				for i := range filter.probes[:count] {
					p := &filter.probes[i]
					p.offset = rng.Int64N(2 * reach)
					filter.beyond = max(filter.beyond, int(p.offset))
					for range 12 * count {
						p.low[rng.IntN(16)] |= 1 << rng.IntN(8) & uint8(rng.Uint32())
						p.high[rng.IntN(16)] |= 1 << rng.IntN(8) & uint8(rng.Uint32())
					}
				}
				text := make([]byte, (n+block-1)&-block+filter.beyond)
				for i := range text {
					text[i] = byte(rng.Uint32())
				}
				for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
					got, want := filter.scan(count, place(text), n), teddyPortable(filter.probes[:count], wide, text, n)
					if min(got, n) != min(want, n) {
						t.Fatalf("%d bytes, %d probes, wide %v: got %d, want %d", n, count, wide, got, want)
					}
				}
			}
		}
	}
}

func TestTranslateMatchesPortableTwin(t *testing.T) {
	rng, from, to := rand.New(rand.NewPCG(1, 7)), guard.New(t, 1024), guard.New(t, 1024)
	for n := 1; n < 5*laneBlock; n++ {
		for _, opts := range allOptions {
			orbits := make([][]rune, rng.IntN(20))
			for i := range orbits {
				orbits[i] = []rune{rng.Int32N(0x200), rng.Int32N(0x200)}
			}
			c, text, want := newClasses(orbits, opts), make([]byte, n*opts.size()), make([]byte, n)
			for i := range text {
				text[i] = byte(rng.Uint32())
			}
			c.translatePortable(want, text[opts.laneOffset():], opts.size())
			for _, place := range []func([]byte) []byte{from.Head, from.Tail} {
				got := to.Tail(make([]byte, n))
				if c.translate(got, place(text)); !bytes.Equal(got, want) {
					t.Fatalf("%+v: got %x, want %x", opts, got, want)
				}
			}
		}
	}
}
