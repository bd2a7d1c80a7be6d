package simd

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/u16find/u16find/internal/dev/guard"
)

var (
	scripts = []string{"plain text ", "café ÿ", "Шерлок ", "夏洛克，", "a😀ж\uFFFD"}

	oddBytes = []string{
		"\x00", "\n\uFEFF", "\n\xFF\xFE", "\n\xFE\xFF", "\n\xFF\xFF", "\n\xEF\xBC", "\xEE", "\uFEFF", "\xEF\xBB", "\xEF\xBF\xBF", "\xEF\xBB\xBE", "\x7F", "\x80", "\xBF", "\xC0\x80", "\xC1", "\xC2\x80", "\xDF",
		"\xE0\x9F\xBF", "\xE0\xA0\x80", "\xED\x9F\xBF", "\xED\xA0\x80", "\xF0\x8F\xBF\xBF", "\xF0\x90\x80\x80",
		"\xF0\x90\x80", "\xF4\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xFF",
	}
	oddUnits = []uint16{
		0, '\n', '\n', '\n', 0x0A00, 0x0A0D, 0x0A15, 0xEFBB, 0xBBEF, 0x0A0A, 0x040A, 0x080A, 0x090A, 0x4E0A, 0x7F, 0x80, 0xFF, 0x100, 0x7FF, 0x800, 0x8FF, 0x900,
		0xD7FF, 0xD800, 0xDBFF, 0xDC00, 0xDFFF, 0xE000, 0xFEFE, 0xFEFF, 0xFFFE, 0xFFFF,
	}
)

// placements calls check with text against each guard page, and at a random
// alignment among bytes that would change the answer if they were looked at.
func placements(region guard.Region, rng *rand.Rand, text []byte, check func([]byte)) {
	check(region.Head(text))
	check(region.Tail(text))
	copy(region, bytes.Repeat([]byte{0xBF, 0x0A}, len(text)/2+64))
	check(region[1+rng.IntN(63):].Head(text))
}

func rounds() int {
	if testing.Short() {
		return 2
	}
	return 12
}

func TestNarrowAtEveryLength(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 8)), guard.New(t, 1024)
	for size := range 330 {
		for _, script := range scripts {
			for round := range rounds() {
				text := []byte(strings.Repeat(script, size)[:size])
				for range round % 4 {
					copy(text[rng.IntN(size+1):], oddBytes[rng.IntN(len(oddBytes))])
				}
				placements(region, rng, text, func(p []byte) { checkNarrow(t, p) })
			}
		}
	}
}

func TestWideAtEveryLength(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 16)), guard.New(t, 1024)
	for size := range 330 {
		for _, script := range scripts {
			for round := range rounds() {
				units := utf16.Encode([]rune(strings.Repeat(script, size/4+1)))[:size/2+1]
				for range round % 4 {
					at := rng.IntN(len(units))
					for i := at; i < min(len(units), at+1+rng.IntN(3)); i++ {
						units[i] = oddUnits[rng.IntN(len(oddUnits))]
					}
				}
				bigEndian := rng.IntN(2) == 0
				placements(region, rng, encodeUnits(units, bigEndian)[:size], func(p []byte) { checkWide(t, p, bigEndian) })
			}
		}
	}
}

func TestEveryBytePair(t *testing.T) {
	for pair := 0; pair < 1<<16; pair += 1 + 6/rounds()*2 {
		for _, rest := range []string{"", "\x80", "\x80\x80"} {
			text := bytes.Repeat([]byte{'x'}, 70)
			copy(text[29+pair%4:], append([]byte{byte(pair >> 8), byte(pair)}, rest...))
			checkNarrow(t, text)
		}
	}
}

func TestEveryUnit(t *testing.T) {
	units := make([]uint16, 1<<16)
	for i := range units {
		units[i] = uint16(i)
	}
	checkWide(t, encodeUnits(units, false), false)
	checkWide(t, encodeUnits(units, true), true)
}

func TestAcrossCalls(t *testing.T) {
	for shift := -6; shift <= 4; shift += 1 + 2/rounds()*2 {
		checkNarrow(t, []byte(strings.Repeat("x", perCall+shift)+"\uFEFF😀"+strings.Repeat("ж", 50)+"\xFF"))
		units := utf16.Encode([]rune(strings.Repeat("x", perCall/2+shift) + "😀\n" + strings.Repeat("x", 50)))
		checkWide(t, encodeUnits(units, false), false)
	}
}

func TestAppendUTF8StaysWithinCapacity(t *testing.T) {
	region := guard.New(t, 1024)
	for size := range 100 {
		want := strings.Repeat("夏", size)
		src := encodeUnits(utf16.Encode([]rune(want)), false)
		for spare := range 2 * overrun {
			if got := AppendUTF8(region.Tail(make([]byte, len(want)+spare))[:0], src, false); string(got) != want {
				t.Fatalf("got %q, want %q", got, want)
			}
		}
	}
}

func TestReplace(t *testing.T) {
	rng, from, to := rand.New(rand.NewPCG(1, 2)), guard.New(t, 2*perCall), guard.New(t, 2*perCall)
	sizes := []int{perCall + 1, perCall + 100}
	for size := range 200 {
		sizes = append(sizes, size)
	}
	for _, size := range sizes {
		text := make([]byte, size)
		for i := range text {
			text[i] = "\x00\n\xFF"[rng.IntN(3)]
		}
		want := bytes.ReplaceAll(text, []byte{0}, []byte{'\n'})
		placements(from, rng, text, func(src []byte) {
			for _, dst := range [][]byte{to.Head(text), to.Tail(text), src} {
				if Replace(dst, src, 0, '\n'); !bytes.Equal(dst, want) {
					t.Fatalf("%d bytes: got %.200x, want %.200x", size, dst, want)
				}
			}
		})
	}
}

func FuzzRoutines(f *testing.F) {
	for _, script := range scripts {
		f.Add([]byte(strings.Repeat(script, 20)))
		f.Add(encodeUnits(utf16.Encode([]rune(strings.Repeat(script+"\n", 20))), false))
	}
	f.Fuzz(func(t *testing.T, p []byte) {
		checkNarrow(t, p)
		checkWide(t, p, false)
		checkWide(t, p, true)
	})
}

func BenchmarkRoutines(b *testing.B) {
	for i, name := range []string{"ascii", "latin", "russian", "chinese"} {
		for _, size := range []struct {
			name  string
			chars int
		}{{"line", 130}, {"block", 64 << 10}} {
			runes := []rune(strings.Repeat(scripts[i], size.chars))[:size.chars]
			narrow, wide := []byte(string(runes)), encodeUnits(utf16.Encode(runes), false)
			out := make([]byte, 0, 4*len(wide))
			run := func(routine string, text []byte, call func()) {
				b.Run(routine+"/"+name+"/"+size.name, func(b *testing.B) {
					b.SetBytes(int64(len(text)))
					for b.Loop() {
						call()
					}
				})
			}
			run("AppendUTF8", wide, func() { AppendUTF8(out, wide, false) })
			run("UTF16Len", narrow, func() { UTF16Len(narrow) })
			run("Suspect8", narrow, func() { Suspect8(narrow) })
			run("Suspect16", wide, func() { Suspects16(new(Batch), wide, 2, false) })
		}
	}
}
