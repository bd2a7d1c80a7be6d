package decode

import (
	"encoding/binary"
	"math/bits"

	"github.com/u16find/u16find/decode/internal/odds"
)

// noisy reports whether the start of data is no everyday text in any encoding,
// nor a mixture of such. It is then binary data or, if a BOM says so, UTF-16 of
// arbitrary characters, in which whatever looks like a change is mere chance.
func noisy(data []byte) bool {
	// A chunk is short enough to hold one encoding, most of the time.
	const chunk, sample = 64, 512
	data = data[:min(len(data), sample)]
	chunks, garbled := max(len(data)/chunk, 1), 0
	for i := range chunks {
		part := data[i*len(data)/chunks : (i+1)*len(data)/chunks]
		if len(part) > 1 && garbledUnits(part) && garbledUnits(part[1:]) && !holdsUTF32(part) {
			garbled++
		}
	}
	return garbled*3 >= chunks
}

// garbledUnits reports whether data, as UTF-16 of either order, has several rare
// characters with a byte that 8-bit text would not hold either.
func garbledUnits(data []byte) bool {
	const several = 2
	var little, big int
	for ; len(data) >= 2; data = data[2:] {
		unit := binary.LittleEndian.Uint16(data)
		if unit == 0 || isControl(data[0])|isControl(data[1]) == 0 {
			continue
		}
		if cost, _ := odds.Rune(rune(unit)); cost > odds.Ordinary {
			little++
		}
		if cost, _ := odds.Rune(rune(bits.ReverseBytes16(unit))); cost > odds.Ordinary {
			big++
		}
	}
	return min(little, big) >= several
}

// holdsUTF32 reports whether every fourth byte of data is zero.
func holdsUTF32(data []byte) bool {
	var columns [4]byte
	for i, b := range data {
		columns[i%4] |= b
	}
	return min(columns[0], columns[1], columns[2], columns[3]) == 0
}
