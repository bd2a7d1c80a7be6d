package prefilter

import "testing"

func TestUnitsRankFromRareToCommon(t *testing.T) {
	for _, order := range []string{"qpe \x00", "Zb0", "Шшо", "Ωλα", "夏的"} {
		runes := []rune(order)
		for i, r := range runes[1:] {
			if rare := runes[i]; UnitShare(uint16(rare)) >= UnitShare(uint16(r)) {
				t.Errorf("%q does not rank below %q", rare, r)
			}
		}
	}
}

func TestLastByteOfALetterIsRarerThanItsFirst(t *testing.T) {
	for _, letter := range []string{"о", "т", "α", "的", "の", "é"} {
		if ByteShare(letter[len(letter)-1]) >= ByteShare(letter[0]) {
			t.Errorf("%s: the lead byte ranks as the rarer", letter)
		}
	}
}

func TestNULIsCommonest(t *testing.T) {
	if ByteShare(0) != 0.25 || UnitShare(0) != 0.25 {
		t.Errorf("NUL has shares %v and %v, want a quarter", ByteShare(0), UnitShare(0))
	}
}
