package print

import (
	"encoding/binary"
	"math/bits"
	"strconv"
)

// appendDecimal is strconv.AppendInt in base 10. Dense output is much made of
// numbers, so eight digits are worked out at a time.
func appendDecimal(dst []byte, n int64) []byte {
	switch {
	case n < 0 || n >= 1e16:
		return strconv.AppendInt(dst, n, 10)
	case n < 10:
		return append(dst, '0'+byte(n))
	case n < 100:
		return append(dst, '0'+byte(n)/10, '0'+byte(n)%10)
	case n >= 1e8:
		return binary.LittleEndian.AppendUint64(appendDecimal(dst, n/1e8), eightDigits(uint64(n%1e8))|zeroDigits)
	}
	word := eightDigits(uint64(n))
	zeros := bits.TrailingZeros64(word) / 8
	dst = binary.LittleEndian.AppendUint64(dst, (word|zeroDigits)>>(8*zeros&63))
	return dst[:len(dst)-zeros]
}

const zeroDigits = 0x3030_3030_3030_3030

// eightDigits returns the digits of n in the bytes of a word, the first in the lowest.
func eightDigits(n uint64) uint64 {
	// Each step splits every lane in two, the leading digits in its low half.
	word := n/1e4 | n%1e4<<32
	high := word * 10486 >> 20 & 0x0000_007F_0000_007F // each lane / 100
	word = high | (word-100*high)<<16
	high = word * 103 >> 10 & 0x000F_000F_000F_000F // each lane / 10
	return high | (word-10*high)<<8
}
