package simd

import (
	"math/rand/v2"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/dev/guard"
)

func TestCleanUTF8AgreesWithPortable(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 1)), guard.New(t, 3*perCall)
	spans := [][2]int32{{' ', 0x80}, {' ', 0x800}, {0x1000, 0xD000}, {0xFE00, 0xFEFF}, {0xFF00, 0xFFF0}, {' ', 0xFEC0}, {0xFF00, utf8.MaxRune + 1}}
	faults := []string{
		"", "\x1B", "\x00", "\x08", "\t", "\uFEFF", "\uFF0C", "\u0800", "\uD7FF", "\xE4\xB8", "\xD0\x80\x80",
		"\x80", "\xC3", "\xC0\x80", "\xC1\xBF", "\xE0\x9F\xBF", "\xE2\x82", "\xED\xA0\x80",
		"\xF0\x8F\xBF\xBF", "\xF0\x9F\x98", "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xFF", "\U0001F600",
	}
	for round := range 9000 {
		size := rng.IntN(700)
		switch {
		case round%4500 == 0:
			size += 2 * perCall
		case round%10 == 0:
			size *= 16 // several stretches
		}
		var data []byte
		for part := range 2 {
			for end, span := len(data)+rng.IntN(size/2+1)+size/4, spans[rng.IntN(len(spans))]; len(data) < end; {
				data = utf8.AppendRune(data, span[0]+rng.Int32N(span[1]-span[0]))
			}
			if part == 0 || round%2 == 0 {
				data = append(data, faults[rng.IntN(len(faults))]...)
			}
		}
		data = data[rng.IntN(min(len(data), 2)+1)*(round%3/2):]
		for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
			p := place(data)
			if got, want := CleanUTF8(p), cleanByRunes(p); got != want || cleanPortable(p, 0, len(p)) != want {
				t.Fatalf("round %d, %d bytes: got %d, want %d", round, len(p), got, want)
			}
			if got, want := UTF16Len(p), len(utf16.Encode([]rune(string(p)))); got != want {
				t.Fatalf("round %d, %d bytes: got %d units of all, want %d", round, len(p), got, want)
			}
			valid := p[:ValidPrefix(p)]
			if got, want := ValidUTF16Len(valid), len(utf16.Encode([]rune(string(valid)))); got != want || weighPortable(valid) != want {
				t.Fatalf("round %d, %d bytes: got %d units, want %d", round, len(valid), got, want)
			}
		}
	}
}

func cleanByRunes(p []byte) int {
	for at, r := range string(p) {
		if _, size := utf8.DecodeRune(p[at:]); r < '\t' || r == 0x1B || r == '\uFEFF' || r == utf8.RuneError && size == 1 {
			return at
		}
	}
	return len(p)
}
