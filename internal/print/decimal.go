package print

import (
	"encoding/binary"
	"math/bits"
	"strconv"
)

// appendDecimal is strconv.AppendInt in base 10. Dense output is much made of
// numbers, so those of up to eight digits are worked out in the lanes of one word.
func appendDecimal(dst []byte, n int64) []byte {
	if n <= 0 || n >= 1e8 {
		return strconv.AppendInt(dst, n, 10)
	}
	// Each step splits every lane in two, the leading digits in its low half.
	word := uint64(n)/1e4 | uint64(n)%1e4<<32
	high := word * 10486 >> 20 & 0x0000_007F_0000_007F // each lane / 100
	word = high | (word-100*high)<<16
	high = word * 103 >> 10 & 0x000F_000F_000F_000F // each lane / 10
	word = high | (word-10*high)<<8
	zeros := bits.TrailingZeros64(word) / 8
	dst = binary.LittleEndian.AppendUint64(dst, (word|0x3030_3030_3030_3030)>>(8*zeros))
	return dst[:len(dst)-zeros]
}
