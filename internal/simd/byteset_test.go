package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
)

// byteSetLengths are around the sizes of a block and of one call of a kernel.
func byteSetLengths() []int {
	lengths := []int{perCall - 1, perCall, perCall + MaskBytes, 2*perCall + 3}
	for n := range 5 * MaskBytes {
		lengths = append(lengths, n)
	}
	return lengths
}

func TestByteSetAgreesWithPortable(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 1)), guard.New(t, 3*perCall)
	for _, n := range byteSetLengths() {
		var set ByteSet
		var members [256]bool
		for range rng.IntN(1 << rng.IntN(8)) {
			b := byte(rng.Uint32())
			set.Add(b)
			members[b] = true
		}
		data, clean := make([]byte, n), rng.IntN(2*n+1)
		for i := range data {
			data[i] = byte(rng.Uint32())
			for i < clean && members[data[i]] {
				data[i]++
			}
		}
		first := slices.IndexFunc(data, func(b byte) bool { return members[b] })
		got, want := make([]uint64, n/MaskBytes+2), make([]uint64, n/MaskBytes+2)
		set.maskPortable(want, data)
		for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
			p := place(data)
			if at, twin := set.Index(p), set.indexPortable(p, 0, 1); at != first || twin != first {
				t.Fatalf("%d bytes: Index = %d and its twin %d, want %d", n, at, twin, first)
			}
			for skip := range min(n, 2) {
				if at, twin := set.IndexEven(p[skip:]), set.indexPortable(p[skip:], 0, 2); at != twin {
					t.Fatalf("%d bytes: IndexEven = %d and its twin %d", n-skip, at, twin)
				}
			}
			got[len(got)-1] = 1
			set.Mask(got, p)
			if !slices.Equal(got, want) {
				t.Fatalf("%d bytes: the masks differ", n)
			}
		}
	}
}

func TestIndexAbove(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 2)), guard.New(t, 3*perCall)
	for _, n := range byteSetLengths() {
		ceilings := [2]byte{byte(rng.IntN(255)), byte(rng.IntN(255))}
		data, want := make([]byte, n), rng.IntN(2*n+1)
		for i := range data {
			data[i] = byte(rng.IntN(int(ceilings[i%2]) + 1))
		}
		if want < n {
			data[want] = ceilings[want%2] + 1
		} else {
			want = -1
		}
		for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
			p := place(data)
			at, twin := IndexAbove(p, ceilings[0], ceilings[1]), indexAbovePortable(p, 0, ceilings[0], ceilings[1])
			if at != want || twin != want {
				t.Fatalf("%d bytes: IndexAbove = %d and its twin %d, want %d", n, at, twin, want)
			}
		}
	}
}
