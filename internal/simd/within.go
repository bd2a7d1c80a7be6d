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

// A unitRange is the units that pass a scan. The low byte of ceiling is 0xFF, and its
// top bit is clear.
type unitRange struct{ ceiling, barred uint16 }

// PlainUnits returns the length in bytes of the longest prefix of p whose units
// are all from 1 to ceiling. The low byte of ceiling must be 0xFF, and its top bit clear.
func PlainUnits(p []byte, ceiling uint16, bigEndian bool) int {
	return unitRange{ceiling: ceiling}.prefix(p, bigEndian)
}

// UnitsUpTo is like PlainUnits, but lets zero pass too.
func UnitsUpTo(p []byte, ceiling uint16, bigEndian bool) int {
	return unitRange{ceiling: ceiling, barred: 0xFFFF}.prefix(p, bigEndian)
}

func (r unitRange) prefix(p []byte, bigEndian bool) int {
	p = p[:len(p)&^1]
	at, ceiling := 0, r.ceiling
	if bigEndian {
		ceiling = bits.ReverseBytes16(ceiling)
	}
	for haveKernels && len(p)-at > minKernel {
		part := window(p, at)
		n := skipUnitsWithin(part, ceiling, r.barred)
		at += n
		if stoppedEarly(n, part) {
			break
		}
	}
	return r.prefixPortable(p, at, bigEndian)
}

func (r unitRange) prefixPortable(p []byte, at int, bigEndian bool) int {
	const top = 0x8000 * eachUnit
	headroom := uint64(0x7FFF-r.ceiling) * eachUnit
	for ; at+1 < len(p); at += 2 {
		for ; len(p)-at >= 10; at += 8 {
			word := unitsAt(p, at, bigEndian)
			if (word+headroom|word)&top|zeroUnits(word^uint64(r.barred)*eachUnit) != 0 {
				break
			}
		}
		if u := unitAt(p, at, bigEndian); u == r.barred || u > r.ceiling {
			break
		}
	}
	return at
}
