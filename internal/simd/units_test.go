package simd

import (
	"math/rand/v2"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
)

func TestUnitKernelsAgreeWithTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	region := guard.New(t, 1024)
	for length := 0; length < 420; length += 2 {
		data := make([]byte, length)
		for range min(length, rng.IntN(4)) {
			data[rng.IntN(length)] = '\n'
		}
		for _, placed := range []func([]byte) []byte{region.Head, region.Tail} {
			for p, size := placed(data), 1; size <= 2; size++ {
				got := [3]int{CountUnit(p, size, '\n'), IndexUnit(p, size, '\n'), LastIndexUnit(p, size, '\n')}
				want := [3]int{countPortable(p, size, '\n'), unitsIndexPortable(p, size, '\n'), unitsLastIndexPortable(p, size, '\n')}
				if got != want {
					t.Fatalf("units of %d in %x: got %v, portable %v", size, p, got, want)
				}
			}
		}
	}
}
