package simd

import "math/bits"

// PlainBytes returns the length of the longest prefix of p whose bytes are all
// from 1 to ceiling.
func PlainBytes(p []byte, ceiling byte) int {
	at := 0
	for haveKernels && len(p)-at > minKernel {
		part := window(p, at)
		n := skipBytesWithin(part, uint16(ceiling)*0x0101, 0)
		at += n
		if stoppedEarly(n, part) {
			break
		}
	}
	return plainBytesPortable(p, at, ceiling)
}

// stoppedEarly reports whether a skip kernel that returned n met something, as
// opposed to running out of part.
func stoppedEarly(n int, part []byte) bool { return n < len(part)-minKernel }

func plainBytesPortable(p []byte, at int, ceiling byte) int {
	for at < len(p) && p[at]-1 < ceiling {
		at++
	}
	return at
}

// PlainUnits returns the length in bytes of the longest prefix of p whose units
// are all from 1 to ceiling. The low byte of ceiling must be 0xFF, and its top bit clear.
func PlainUnits(p []byte, ceiling uint16, bigEndian bool) int {
	return unitsWithin(p, ceiling, 0, bigEndian)
}

// UnitsUpTo is like PlainUnits, but lets zero pass too.
func UnitsUpTo(p []byte, ceiling uint16, bigEndian bool) int {
	return unitsWithin(p, ceiling, 0xFFFF, bigEndian)
}

func unitsWithin(p []byte, ceiling, barred uint16, bigEndian bool) int {
	p = p[:len(p)&^1]
	at, stored := 0, ceiling
	if bigEndian {
		stored = bits.ReverseBytes16(ceiling)
	}
	for haveKernels && len(p)-at > minKernel {
		part := window(p, at)
		n := skipUnitsWithin(part, stored, barred)
		at += n
		if stoppedEarly(n, part) {
			break
		}
	}
	return unitsWithinPortable(p, at, ceiling, barred, bigEndian)
}

func unitsWithinPortable(p []byte, at int, ceiling, barred uint16, bigEndian bool) int {
	const top = 0x8000 * eachUnit
	headroom := uint64(0x7FFF-ceiling) * eachUnit
	for ; len(p)-at >= 8; at += 8 {
		word := unitsAt(p, at, bigEndian)
		if (word+headroom|word)&top|zeroUnits(word^uint64(barred)*eachUnit) != 0 {
			break
		}
	}
	for ; at+1 < len(p); at += 2 {
		if u := unitAt(p, at, bigEndian); u == barred || u > ceiling {
			break
		}
	}
	return at
}
