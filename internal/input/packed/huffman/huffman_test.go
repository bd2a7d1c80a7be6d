package huffman

import (
	"math/bits"
	"testing"
)

// With the lengths 1, 2, ... 16, 16, symbol i is i ones and then a zero.
func TestEveryLength(t *testing.T) {
	lengths := make([]uint8, MaxLen+1)
	for i := range lengths {
		lengths[i] = uint8(min(i+1, MaxLen))
	}
	var high, low Code
	if !high.Build(lengths, HighFirst) || !low.Build(lengths, LowFirst) {
		t.Fatal("a complete code is refused")
	}
	for want, wantLen := range lengths {
		word := ^uint64(0) << (64 - want)
		check := func(how string, quick bool, symbol, length int) {
			if quick && wantLen > quickLen {
				if length != 0 {
					t.Errorf("%s settles the long code of %d", how, want)
				}
			} else if symbol != want || length != int(wantLen) {
				t.Errorf("%s gives %d of length %d, want %d", how, symbol, length, want)
			}
		}
		symbol, length := high.QuickHigh(word)
		check("QuickHigh", true, symbol, length)
		symbol, length = low.QuickLow(bits.Reverse64(word))
		check("QuickLow", true, symbol, length)
		symbol, length = high.Slow(word)
		check("Slow", false, symbol, length)
		symbol, length = low.Slow(bits.Reverse64(word))
		check("Slow from the low end", false, symbol, length)
	}
}

func TestTooManyAndTooFewCodes(t *testing.T) {
	var code Code
	if code.Build([]uint8{1, 1, 2}, HighFirst) {
		t.Error("too many codes are accepted")
	}
	if !code.Build([]uint8{0, 1}, HighFirst) {
		t.Fatal("a single code is refused")
	}
	if _, length := code.Slow(1 << 63); length != 0 {
		t.Error("a missing code is decoded")
	}
}
