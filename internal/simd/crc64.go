package simd

import (
	"encoding/binary"
	"hash/crc64"
	"math"
)

// crcBlock is how many bytes foldCRC64 takes at a step.
const crcBlock = 64

// crcFactors move the two words of a 16-byte lane one block on. They are x^575
// and x^511 modulo the polynomial, with their bits reversed.
var crcFactors = [2]uint64{0x6ae3efbb9dd441f3, 0x081f6054a7842df4}

// UpdateCRC64 is crc64.Update with the ECMA polynomial, which is xz's. It folds
// a long p into one block that has the same checksum, by carry-less multiplication.
func UpdateCRC64(crc uint64, p []byte) uint64 {
	table := crc64.MakeTable(crc64.ECMA)
	for haveCarrylessMultiply && len(p) >= 2*crcBlock {
		n := min(len(p), perCall) &^ (crcBlock - 1)
		sum := [crcBlock]byte(p)
		binary.LittleEndian.PutUint64(sum[:], binary.LittleEndian.Uint64(p)^^crc)
		foldCRC64(&sum, &crcFactors, p[crcBlock:n])
		// Update inverts its first argument, and the sum holds the starting value already.
		crc, p = crc64.Update(math.MaxUint64, table, sum[:]), p[n:]
	}
	return crc64.Update(crc, table, p)
}
