package prefilter

import (
	"math"

	"github.com/u16find/u16find/internal/text"
)

// shareOf turns a rank into a fraction of the text. A float's bits are nearly
// its logarithm, which is close enough for an estimate and needs no table.
func shareOf(rank uint8) float32 {
	const exponentOne = 1 << 23
	return math.Float32frombits(math.Float32bits(0.25) - uint32(math.MaxUint8-rank)*(exponentOne/halving))
}

// ByteShare estimates the fraction of UTF-8 or binary data that is the byte b.
func ByteShare(b byte) float32 { return shareOf(byteRanks[b]) }

// UnitShare estimates the fraction of UTF-16 text that is the code unit u.
func UnitShare(u uint16) float32 { return shareOf(unitRank(u)) }

// MaskedShare estimates the fraction of a text's units that equal u once the
// bits of mask, in which a letter's cases differ, are set.
func MaskedShare(form text.Form, u, mask uint16) float32 {
	// Clearing the mask's high half leads back from a far-off variant to the
	// letter's own script, where the text is taken to be.
	u &^= mask
	var share float32
	for variant := mask & 0xFF; ; variant = (variant - 1) & mask {
		if form == text.UTF8 {
			share += ByteShare(byte(u | variant))
		} else {
			share += UnitShare(u | variant)
		}
		if variant == 0 {
			return min(1, share)
		}
	}
}

// RuneShare estimates the fraction of a text's characters that are r or, with
// fold, any case of r.
func RuneShare(r rune, fold bool) float32 {
	orbit := append(make([]rune, 0, 4), r)
	if fold {
		orbit = text.Orbit(orbit[:0], r)
	}
	var share float32
	for _, member := range orbit {
		if member > math.MaxUint16 {
			share += shareOf(scarce)
		} else {
			share += UnitShare(uint16(member))
		}
	}
	return share
}

// StringShare estimates the fraction of a text's characters at which s starts.
func StringShare(s string, fold bool) float64 {
	share := 1.0
	for i, r := range s {
		next := RuneShare(r, fold)
		if i > 0 {
			next = besideAnother(next)
		}
		share *= float64(next)
	}
	return share
}

// besideAnother returns the share of a unit, given that its neighbour in the
// needle has been found. Letters predict each other, so the second tells only
// three quarters as many bits as its rarity suggests.
func besideAnother(share float32) float32 {
	root := math.Sqrt(float64(share))
	return float32(root * math.Sqrt(root))
}
