package rarity

import "testing"

func TestUnitsRankFromRareToCommon(t *testing.T) {
	for _, order := range []string{"qpe \x00", "Zb0", "Шшо", "Ωλα", "夏的"} {
		runes := []rune(order)
		for i, r := range runes[1:] {
			if rare := runes[i]; Unit(uint16(rare)) >= Unit(uint16(r)) {
				t.Errorf("%q does not rank below %q", rare, r)
			}
		}
	}
}

func TestLastByteOfALetterIsRarerThanItsFirst(t *testing.T) {
	for _, letter := range []string{"о", "т", "α", "的", "の", "é"} {
		if Byte(letter[len(letter)-1]) >= Byte(letter[0]) {
			t.Errorf("%s: the lead byte ranks as the rarer", letter)
		}
	}
}

func TestNULIsCommonest(t *testing.T) {
	if Byte(0) != 255 || Unit(0) != 255 {
		t.Errorf("NUL ranks %d and %d, want 255", Byte(0), Unit(0))
	}
}
