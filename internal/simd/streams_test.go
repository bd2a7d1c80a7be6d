package simd

import (
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/u16find/u16find/internal/dev/guard"
)

// guardedStates views the start or the end of a region as states, which is sound
// because both are aligned and the region holds no pointers.
func guardedStates(place func([]byte) []byte) *[WalkUnits]uint16 {
	return (*[WalkUnits]uint16)(unsafe.Pointer(&place(make([]byte, 2*WalkUnits))[0]))
}

func TestWalkTakesEveryStep(t *testing.T) {
	const stateCount, classes = 300, 7
	rng, from, to := rand.New(rand.NewPCG(5, 5)), guard.New(t, 4096), guard.New(t, 4096)
	for round := range 8 {
		size := 1 + round%2
		columns, next, text := make([]uint32, 1<<(8*size)), make([]uint16, stateCount*classes), make([]byte, size*WalkUnits)
		for i := range columns {
			columns[i] = stateCount * rng.Uint32N(classes)
		}
		for i := range next {
			next[i] = uint16(rng.IntN(stateCount))
		}
		for i := range text {
			text[i] = byte(rng.Uint32())
		}

		var want, portable [WalkUnits]uint16
		for i, s := 0, uint16(299); i < WalkUnits; i++ {
			if i > 0 && i%StreamUnits == 0 {
				s = 2
			}
			unit := uint16(text[i])
			if size == 2 {
				unit = unitAt(text, 2*i, false)
			}
			s = next[columns[unit]+uint32(s)]
			want[i] = s
		}
		if size == 1 {
			walk8Portable(&portable, (*[WalkUnits]byte)(text), (*[1 << 8]uint32)(columns), next, 299, 2)
		} else {
			walk16Portable(&portable, (*[2 * WalkUnits]byte)(text), (*[1 << 16]uint32)(columns), next, 299, 2)
		}
		head, tail := guardedStates(to.Head), guardedStates(to.Tail)
		Walk(head, from.Head(text), columns, next, 299, 2)
		Walk(tail, from.Tail(text), columns, next, 299, 2)
		if *head != want || *tail != want || portable != want {
			t.Fatalf("size %d: got %d and %d, portable %d, want %d", size, *head, *tail, portable, want)
		}
	}
}

func TestMarkAbove(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(6, 6)), guard.New(t, 4096)
	for _, floor := range []int{0, 1, 255, 256, 20_000, 1<<15 - 1} {
		for _, states := range []*[WalkUnits]uint16{guardedStates(region.Head), guardedStates(region.Tail)} {
			var got, portable, want [WalkUnits / 64]uint64
			for i := range states {
				states[i] = uint16([]int{floor - 1, floor, floor + 1, rng.Int()}[rng.IntN(4)] & (1<<15 - 1))
				if int(states[i]) > floor {
					want[i/64] |= 1 << (i % 64)
				}
			}
			MarkAbove(&got, states, uint16(floor))
			markAbovePortable(&portable, states, uint16(floor))
			if got != want || portable != want {
				t.Fatalf("floor %d: got %x, portable %x, want %x", floor, got, portable, want)
			}
		}
	}
}
