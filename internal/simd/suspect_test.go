package simd

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
)

// indexOrLen returns the index of the first element that stops, or the length.
func indexOrLen[T any](all []T, stops func(T) bool) int {
	if i := slices.IndexFunc(all, stops); i >= 0 {
		return i
	}
	return len(all)
}

func checkSuspects8(t *testing.T, p []byte) {
	t.Helper()
	suspect := -1
	for _, sign := range []string{"\x00", "\n\xEF\xBB", "\n\xFF\xFE", "\n\xFE\xFF", "\n\xFE\xFE"} {
		if at := strings.Index(string(p), sign); at >= 0 && (suspect < 0 || at < suspect) {
			suspect = at
		}
	}
	expect(t, "Suspect8", p, suspect, Suspect8(p), suspect8Portable(p, 0))
}

func checkSuspects16(t *testing.T, p []byte, bigEndian bool) {
	t.Helper()
	units := decodeUnits(p, bigEndian)
	for _, ceiling := range []uint16{0xFF, 0x8FF} {
		plain := 2 * indexOrLen(units, func(u uint16) bool { return u == 0 || u > ceiling })
		expect(t, "PlainUnits", p, plain, PlainUnits(p, ceiling, bigEndian), plainUnitsPortable(p, 0, ceiling, bigEndian))
	}

	var want, got []int
	before := uint16('\n')
	for i, u := range units {
		if suspectUnit(u, before, bigEndian) {
			want = append(want, 2*i)
		}
		before = u
	}
	var batch Batch
	for from := 0; from < 2*len(units); {
		found, next := Suspects16(&batch, p, from, bigEndian)
		for _, at := range found {
			got = append(got, from+int(at))
		}
		from = next
	}
	if !slices.Equal(got, want) {
		t.Fatalf("Suspects16 of %.400x, big-endian %v: got %v, want %v", p, bigEndian, got, want)
	}
}

func TestWhichUnitsAreSuspect(t *testing.T) {
	for _, c := range []struct {
		before, unit uint16
		little, big  bool
	}{
		{'\n', 0, true, true}, {'a', 0, false, false}, {'\n', 0xFEFF, true, true},
		{'a', 0xFEFF, false, false}, {'a', 0x0A00, true, true}, {'a', 0x0A0D, true, true},
		{' ', 'ਕ', false, false}, {'ਕ', 'ਕ', false, false}, {'夏', 'ਕ', true, true}, {'夏', '\n', false, false},
		{'夏', '上', false, false}, {'夏', '《', false, true}, {' ', '⠊', false, false}, {'┊', '┊', false, false}, {'█', '┊', false, true},
	} {
		if little, big := suspectUnit(c.unit, c.before, false), suspectUnit(c.unit, c.before, true); little != c.little || big != c.big {
			t.Errorf("%04X after %04X: got %v and %v, want %v and %v", c.unit, c.before, little, big, c.little, c.big)
		}
	}
}

// Dense suspects fill a batch, and put each pair of odd units in each lane.
func TestDenseSuspects(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 3)), guard.New(t, 4096)
	for range 50 * rounds() {
		units := make([]uint16, rng.IntN(1000))
		for i := range units {
			units[i] = oddUnits[rng.IntN(len(oddUnits))]
		}
		bigEndian := rng.IntN(2) == 0
		placements(region, rng, encodeUnits(units, bigEndian), func(p []byte) { checkSuspects16(t, p, bigEndian) })
	}
}
