package text

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
)

// unitsAnswers holds the results of Count, Index and LastIndex.
type unitsAnswers struct{ count, first, last int }

func unitsOracle(text []byte, form Form, unit uint16) unitsAnswers {
	want := unitsAnswers{0, -1, -1}
	for i := 0; i+form.Size() <= len(text); i += form.Size() {
		u := uint16(text[i])
		switch form {
		case UTF16LE:
			u |= uint16(text[i+1]) << 8
		case UTF16BE:
			u = u<<8 | uint16(text[i+1])
		}
		if u == unit {
			want.count++
			if want.count == 1 {
				want.first = i
			}
			want.last = i
		}
	}
	return want
}

func unitsCheck(t *testing.T, text []byte, unit uint16) {
	t.Helper()
	for _, form := range []Form{UTF8, UTF16LE, UTF16BE} {
		want := unitsOracle(text, form, unit)
		got := unitsAnswers{form.Count(text, unit), form.Index(text, unit), form.LastIndex(text, unit)}
		if got != want {
			t.Fatalf("form %d, unit %#x in %d bytes %.300x: got %v, want %v", form, unit, len(text), text, got, want)
		}
	}
}

func TestUnitsAtEveryLengthAndAlignment(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	region := guard.New(t, 1024)
	alphabet := []byte{0, '\n', 0x80, 0xFF}
	for size := range 420 {
		for _, rarity := range []int{1, 8, 100} {
			// What lies around the text would match if a kernel looked at it.
			for i := range 512 {
				region[i], region[len(region)-1-i] = alphabet[i&1], alphabet[i&1]
			}
			text := bytes.Repeat([]byte{'x'}, size)
			for i := range size - 1 {
				if rng.IntN(rarity) == 0 {
					text[i], text[i+1] = alphabet[rng.IntN(4)], alphabet[rng.IntN(4)]
				}
			}
			for _, unit := range []uint16{0, '\n', 0xFF, 0x0A0A, 0x80FF} {
				unitsCheck(t, region.Head(text), unit)
				unitsCheck(t, region.Tail(text), unit)
				unitsCheck(t, region[1+rng.IntN(63):].Head(text), unit)
			}
		}
	}
}

func TestUnitsAtEveryPosition(t *testing.T) {
	text := make([]byte, 300)
	for i := range text {
		text[i] = '\n'
		unitsCheck(t, text, '\n')
		text[i] = 0
	}
}

func TestUnitsAcrossCalls(t *testing.T) {
	const unitsPerCall = 256 << 10 // what package simd gives assembly at a time
	text := make([]byte, 2*unitsPerCall+71)
	unitsCheck(t, text, 0)
	for _, i := range []int{1, unitsPerCall - 1, unitsPerCall, unitsPerCall + 70, len(text) - 2} {
		text[i] = '\n'
		unitsCheck(t, text, '\n')
		text[i] = 0
	}
}

func BenchmarkUnits(b *testing.B) {
	for _, routine := range []struct {
		name string
		call func(Form, []byte, uint16) int
	}{{"Count", Form.Count}, {"Index", Form.Index}, {"LastIndex", Form.LastIndex}} {
		for _, size := range []int{20, 260, 256 << 10} {
			text := bytes.Repeat([]byte{'x', 0}, size/2)
			b.Run(fmt.Sprintf("%s/%d", routine.name, size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					routine.call(UTF16LE, text, '\n')
				}
			})
		}
	}
}
