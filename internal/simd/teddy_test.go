package simd

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
)

func TestTeddyMatchesPortableTwin(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 6)), guard.New(t, 1024)
	for n := 1; n < 5*TeddyBlock; n++ {
		for _, rough := range []bool{false, true} {
			for _, wide := range []bool{false, true} {
				filter, beyond := Teddy{Wide: wide}, 0
				for i := range filter.Probes {
					p := &filter.Probes[i]
					p.Offset = rng.Int64N(TeddyReach)
					beyond = max(beyond, int(p.Offset))
					for range 20 + rng.IntN(40) {
						p.Low[rng.IntN(16)] |= 1 << rng.IntN(8) & uint8(rng.Uint32())
						p.High[rng.IntN(16)] |= 1 << rng.IntN(8) & uint8(rng.Uint32())
					}
				}
				text := make([]byte, (n+TeddyBlock-1)&-TeddyBlock+beyond)
				for i := range text {
					text[i] = byte(rng.Uint32())
				}
				for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
					room := 1 << rng.IntN(7)
					got, want := make([]int, room), make([]int, room)
					got = slices.DeleteFunc(got[:filter.scan(got, place(text), n, rough)], func(at int) bool { return at >= n })
					want = want[:filter.scanPortable(want, text, n, rough)]
					if !slices.Equal(got, want) {
						t.Fatalf("%d bytes, rough %v, wide %v: got %d, want %d", n, rough, wide, got, want)
					}
				}
			}
		}
	}
}

func TestTranslateMatchesPortableTwin(t *testing.T) {
	rng, from, to := rand.New(rand.NewPCG(1, 7)), guard.New(t, 1024), guard.New(t, 1024)
	for n := 1; n < 5*LaneBlock; n++ {
		for _, m := range []LaneMap{{}, {Wide: true}, {Wide: true, BigEndian: true}} {
			for range rng.IntN(20) {
				m.Set(byte(rng.Uint32()), byte(rng.Uint32()))
			}
			text, want := make([]byte, n), make([]byte, n)
			if m.Wide {
				text = make([]byte, 2*n)
			}
			for i := range text {
				text[i] = byte(rng.Uint32())
			}
			m.translatePortable(want, text, 0)
			for _, place := range []func([]byte) []byte{from.Head, from.Tail} {
				got := to.Tail(make([]byte, n))
				m.Translate(got, place(text))
				if !bytes.Equal(got, want) {
					t.Fatalf("%+v: got %x, want %x", m, got, want)
				}
			}
		}
	}
}
