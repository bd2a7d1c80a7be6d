package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
)

func TestMarkUnitsAgreesWithItsTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	region := guard.New(t, 1024)
	for length := 0; length < 420; length += 2 {
		data := make([]byte, length)
		for range rng.IntN(1 + length) {
			data[rng.IntN(length)] = '\n'
		}
		for size := 1; size <= 2; size++ {
			want := make([]uint64, (length+63)/64)
			for at := 0; at < length; at += size {
				if data[at] == '\n' && (size == 1 || data[at+1] == 0) {
					want[at/64] |= 1 << (at % 64)
				}
			}
			for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
				got, twin := slices.Repeat([]uint64{0xABCD}, len(want)), slices.Repeat([]uint64{0xABCD}, len(want))
				MarkUnits(got, place(data), size, '\n')
				markPortable(twin, place(data), size, '\n')
				if !slices.Equal(got, want) || !slices.Equal(twin, want) {
					t.Fatalf("units of %d in %x: got %x, portable %x, want %x", size, data, got, twin, want)
				}
			}
		}
	}
}

func TestUTF8LenIsThatOfTheConversion(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	units := []uint16{0, 'a', 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0xD800, 0xDC00}
	for round := range 5000 {
		var src []byte
		for range rng.IntN(24) {
			unit := units[rng.IntN(len(units)-2*(round&2>>1))]
			if round&1 != 0 {
				unit = unit<<8 | unit>>8
			}
			src = append(src, byte(unit), byte(unit>>8))
		}
		if got, want := UTF8Len(src, round&1 != 0), len(AppendUTF8(nil, src, round&1 != 0)); got != want {
			t.Fatalf("UTF8Len(%x) = %d, want %d", src, got, want)
		}
	}
}
