package simd

import (
	"math/rand/v2"
	"testing"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/dev/guard"
)

var unitLayouts = []unitLayout{{1, false}, {2, false}, {2, true}}

// mostlyASCII returns random bytes whose 16-bit units are seldom beyond ASCII, or
// nothing would tell the sets apart.
func mostlyASCII(random *rand.Rand, l unitLayout, length int) []byte {
	data := make([]byte, length)
	for i := range data {
		if l.size == 1 || (i%2 == 1) == l.bigEndian || random.IntN(8) == 0 {
			data[i] = byte(random.IntN(128 << random.IntN(2)))
		}
	}
	return data
}

func TestClassFilterAgreesWithItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	region := guard.New(t, 512)
	for length := range 400 {
		for _, l := range unitLayouts {
			probes := make([]ClassProbe, 1+random.IntN(MaxClassProbes))
			for p := range probes {
				lo := random.Int32N(128)
				probes[p].Offset = random.IntN(17) - 8
				probes[p].Set.Add(lo/int32(1+p*p), lo+random.Int32N(80)+int32(10*p))
				probes[p].Set.AddBytes(byte(128+lo), byte(lo+random.Int32N(256)))
			}
			data, s := mostlyASCII(random, l, length), NewClassFilter(probes, l.size, l.bigEndian)
			for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
				text, want := place(data), -1
				for from := length&-l.size - l.size; from >= 0; from -= l.size {
					if s.passes(text, from) {
						want = from
					}
					if got := s.Find(text, from); got != want {
						t.Fatalf("%+v, length %d, from %d: %d, want %d", l, length, from, got, want)
					}
				}
			}
		}
	}
}

func TestUnitSetHoldsWhatWasAdded(t *testing.T) {
	for lo := range rune(130) {
		for hi := lo - 1; hi < 130; hi++ {
			var set UnitSet
			set.Add(lo, hi)
			for r := range rune(utf8.RuneSelf) {
				if set.Contains(uint16(r)) != (lo <= r && r <= hi) {
					t.Fatalf("%d to %d: wrong about %d", lo, hi, r)
				}
			}
		}
	}
}

func TestClassFilterFindsDigitDotDigit(t *testing.T) {
	var digit, dot UnitSet
	digit.Add('0', '9')
	dot.Add('.', '.')
	s := NewClassFilter([]ClassProbe{{-1, digit}, {0, dot}, {1, digit}}, 1, false)
	text := append(make([]byte, perCall+100), "1. .2 3.4 5."...)
	first := s.Find(text, 0)
	if last := s.Find(text, first+1); first != len(text)-5 || last != len(text)-1 {
		t.Errorf("found %d and %d in %d bytes", first, last, len(text))
	}
}

func firstRunByCounting(r *Runs, text []byte, from int) int {
	start, length := from, 0
	for at := from; at+r.size <= len(text); at += r.size {
		switch unit := r.unit(text, at); {
		case !r.holds(&r.set, unit):
			start, length = at+r.size, 0
		case r.size == 2 || r.uncounted == 0 || utf8.RuneStart(byte(unit)):
			length++
		}
		if length == r.least {
			return start
		}
	}
	return -1
}

func TestRunsAgreeWithCounting(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	region := guard.New(t, 2048)
	found := 0
	for length := range 1500 {
		l := unitLayouts[random.IntN(len(unitLayouts))]
		var set UnitSet
		gaps := int32(1) << random.IntN(7)
		set.Add(gaps, utf8.RuneSelf-random.Int32N(2))
		set.AddBytes(byte(128+gaps), 0xFF)
		r := NewRuns(set, 1+random.IntN(int(400/gaps)), l.size, l.bigEndian, length%2 == 0)
		data := mostlyASCII(random, l, length)
		for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
			text := place(data)
			for from := 0; from <= length; from += l.size * (1 + random.IntN(60)) {
				want := firstRunByCounting(r, text, from)
				if got := r.Find(text, from); got != want {
					t.Fatalf("%+v, length %d, %d in a row from %d: %d, want %d", l, length, r.least, from, got, want)
				}
				found += min(want+1, 1)
			}
		}
	}
	if found < 1000 {
		t.Errorf("only %d runs were there to find", found)
	}
}
