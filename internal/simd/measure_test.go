package simd

import (
	"math/rand/v2"
	"testing"
)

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
