package simd

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/dev/guard"
)

// notPlain is matched against text in which each byte has become the character of its number.
var notPlain = regexp.MustCompile(`[\x00-\x08]|[\x00-\x7F][\x80-\xBF]|[\xC0-\xFF][^\x80-\xBF]|\x1B\$|\n\xEF\xBB\xBF`)

func checkPlainBytes(t *testing.T, p []byte) {
	t.Helper()
	widened := []byte{' '}
	for _, b := range p {
		widened = utf8.AppendRune(widened, rune(b))
	}
	want := len(p)
	if found := notPlain.FindIndex(widened); found != nil {
		want = utf8.RuneCount(widened[:found[1]]) - 2
	}
	wantASCII := indexOrLen(p[:want], func(b byte) bool { return b >= utf8.RuneSelf })
	plain, ascii := PlainBytes(p)
	if plain != want || ascii != wantASCII || want > 0 && plainPortable(p, 1, len(p), 0xFF) != want {
		t.Fatalf("PlainBytes(%q) = %d, %d, want %d, %d", p[:min(len(p), 200)], plain, ascii, want, wantASCII)
	}
}

func TestPlainBytesOfEveryPair(t *testing.T) {
	text := slices.Repeat([]byte("a"), 100)
	for pair := range 1 << 16 {
		a, b := byte(pair>>8), byte(pair)
		text[49], text[50], text[51], text[52] = 'a', a, b, 'a'
		want := 50
		if !utf8.RuneStart(a) {
			text[49] = 0xD0
		}
		if b >= 0xC0 {
			text[52] = 0x80
		}
		if a >= '\t' {
			if want = 51; PlainPair(a, b) {
				want = len(text)
			}
		}
		if got, _ := PlainBytes(text); got != want {
			t.Fatalf("%02X %02X: got %d, want %d", a, b, got, want)
		}
	}
}

func TestPlainBytesBesideGuardPages(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 1)), guard.New(t, 2*perCall)
	signs := []string{"", "\x00", "\x08", "\t", "\x1B$", "\x1B[", "\uFEFF", "\n\uFEFF", "\n\uFEE4", "\uFF0C", "\x80", "\xC3", "\xE2\x82", "\xFF\xFE"}
	for round := range 1500 {
		var text []byte
		for part := range 2 {
			letters := [][]string{{"a", " ", "$"}, {"a", "é", "я", "夏", "😊"}}[rng.IntN(2)]
			size := rng.IntN(200)
			if round == 0 && part == 0 {
				size += perCall
			}
			for end := len(text) + size; len(text) < end; {
				text = append(text, letters[rng.IntN(len(letters))]...)
			}
			text = append(text, signs[rng.IntN(len(signs))]...)
		}
		checkPlainBytes(t, region.Head(text))
		checkPlainBytes(t, region.Tail(text))
	}
}
