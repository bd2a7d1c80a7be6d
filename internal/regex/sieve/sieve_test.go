package sieve

import (
	"math/rand/v2"
	"testing"

	"github.com/u16find/u16find/internal/guard"
	"github.com/u16find/u16find/kernel"
)

func TestKernelsMatchPortableTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	region := guard.New(t, 512)
	for length := range 400 {
		for form := range kernel.UTF16BE + 1 {
			probes := make([]Probe, 1+random.IntN(MaxProbes))
			for p := range probes {
				lo := random.Int32N(128)
				probes[p].Offset = random.IntN(17) - 8
				probes[p].Set.Add(lo, lo+random.Int32N(80))
			}
			data := make([]byte, length)
			for i := range data {
				// Most 16-bit units are ASCII, or nothing would tell the sets apart.
				if form == kernel.UTF8 || i%2 == int(form-kernel.UTF16LE) || random.IntN(8) == 0 {
					data[i] = byte(random.IntN(128 << random.IntN(2)))
				}
			}
			s := New(probes, form)
			for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
				text, want := place(data), -1
				for from := length&-form.Size() - form.Size(); from >= 0; from -= form.Size() {
					if s.passes(text, from) {
						want = from
					}
					if got := s.Find(text, from); got != want {
						t.Fatalf("form %d, length %d, from %d: %d, want %d", form, length, from, got, want)
					}
				}
			}
		}
	}
}

func TestFindsDigitDotDigit(t *testing.T) {
	var digit, dot Set
	digit.Add('0', '9')
	dot.Add('.', '.')
	s := New([]Probe{{-1, digit}, {0, dot}, {1, digit}}, kernel.UTF8)
	text := append(make([]byte, maxCall+100), "1. .2 3.4 5."...)
	first := s.Find(text, 0)
	if last := s.Find(text, first+1); first != len(text)-5 || last != len(text)-1 {
		t.Errorf("found %d and %d in %d bytes", first, last, len(text))
	}
}
