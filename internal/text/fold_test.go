package text

import (
	"slices"
	"testing"
	"unicode"
	"unicode/utf16"
)

func TestEveryRune(t *testing.T) {
	var orbit []rune
	for r := rune(-2); r <= unicode.MaxRune+2; r++ {
		orbit = Orbit(orbit[:0], r)
		if orbit[0] != r || len(orbit) > 4 {
			t.Fatalf("Orbit(%U) = %U", r, orbit)
		}
		for _, member := range orbit {
			if got, want := Fold(member), slices.Min(orbit); got != want {
				t.Fatalf("Fold(%U) = %U, want %U", member, got, want)
			}
			if utf16.RuneLen(member) != utf16.RuneLen(r) {
				t.Fatalf("%U and %U differ in UTF-16 length", member, r)
			}
		}
	}
}

func TestOrbit(t *testing.T) {
	for _, want := range []string{"Kk\u212a", "Ss\u017f", "Σςσ", "Жж", "\U00010400\U00010428", "7", "İ", "ı"} {
		for _, r := range want {
			got := Orbit(nil, r)
			if slices.Sort(got); string(got) != want {
				t.Errorf("Orbit(%q) = %q, want %q", r, string(got), want)
			}
		}
	}
}
