package simd

import "math/bits"

// stoppedEarly reports whether a skip kernel that returned n met something, as
// opposed to running out of part.
func stoppedEarly(n int, part []byte) bool { return n < len(part)-minKernel }

// PlainUnits returns the length in bytes of the longest prefix of p whose units are all
// from 1 to ceiling. The low byte of ceiling must be 0xFF, and its top bit clear.
func PlainUnits(p []byte, ceiling uint16, bigEndian bool) int {
	p = p[:len(p)&^1]
	at, stored := 0, ceiling
	if bigEndian {
		stored = bits.ReverseBytes16(ceiling)
	}
	for haveKernels && len(p)-at > minKernel {
		part := window(p, at)
		n := skipUnitsWithin(part, stored)
		at += n
		if stoppedEarly(n, part) {
			break
		}
	}
	return plainUnitsPortable(p, at, ceiling, bigEndian)
}

func plainUnitsPortable(p []byte, at int, ceiling uint16, bigEndian bool) int {
	const top = 0x8000 * eachUnit
	headroom := uint64(0x7FFF-ceiling) * eachUnit
	for ; at+1 < len(p); at += 2 {
		for ; len(p)-at >= 10; at += 8 {
			if word := unitsAt(p, at, bigEndian); (word+headroom|word)&top|zeroUnits(word) != 0 {
				break
			}
		}
		if u := unitAt(p, at, bigEndian); u == 0 || u > ceiling {
			break
		}
	}
	return at
}
