package text

import (
	"math/rand/v2"
	"testing"
)

func TestLineMapAnswersAsItsFraming(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var arena []uint64
	for round := range 2000 {
		f := framings[round%len(framings)]
		var data []byte
		for rarity, n := 1+random.IntN(1+random.IntN(200)), random.IntN(400); n > 0; n-- {
			unit := uint32(0x0A78)
			if random.IntN(rarity) == 0 {
				unit = uint32(f.Terminator)
			}
			data = append(data, store(f, unit)...)
		}
		var m LineMap
		m, arena = f.Map(data, arena[:len(arena)*(round%2)])
		if m.Exists() != (f.Size() <= 2 && !f.AtNUL) {
			t.Fatalf("%+v: Exists is %v", f, m.Exists())
		}
		for i := 0; m.Exists() && i < 20; i++ {
			hi := f.Whole(random.IntN(len(data) + 1))
			lo := f.Whole(random.IntN(hi + 1))
			got := [...]int{m.Start(lo, hi), m.End(lo, hi), m.Count(lo, hi)}
			if want := [...]int{f.Start(data, lo, hi), f.End(data[:hi], lo), f.Count(data[lo:hi])}; got != want {
				t.Fatalf("%+v, %d to %d of %x: got %v, want %v", f, lo, hi, data, got, want)
			}
		}
	}
}
