package simd

import "encoding/binary"

// Suspect8 returns the index of the first NUL or the first complete UTF-8 byte
// order mark in p, or -1.
func Suspect8(p []byte) int {
	at := 0
	for haveKernels && len(p)-at > minKernel {
		part := window(p, at)
		n := skipPlain8(part)
		if at += n; stoppedEarly(n, part) {
			break
		}
	}
	return suspect8Portable(p, at)
}

// stoppedEarly reports whether a skip kernel that returned n met something, as
// opposed to running out of part.
func stoppedEarly(n int, part []byte) bool { return n < len(part)-minKernel }

func suspect8Portable(p []byte, at int) int {
	for at < len(p) {
		if len(p)-at >= 8 {
			if word := binary.LittleEndian.Uint64(p[at:]); zeroBytes(word)|zeroBytes(word^0xEF*eachByte) == 0 {
				at += 8
				continue
			}
		}
		for end := min(at+8, len(p)); at < end; at++ {
			if b := p[at]; b == 0 || b == 0xEF && at+2 < len(p) && p[at+1] == 0xBB && p[at+2] == 0xBF {
				return at
			}
		}
	}
	return -1
}

// Suspect16 returns the byte offset of the first unit of p, at or after the even
// offset from, that may mark a change of encoding, or -1.
//
// Such a unit is U+0000, a byte order mark in either order, or one that holds a
// byte 0x0A. Two cases of the last kind are let pass: a unit below U+0900 that
// follows another, and a newline that is big-endian or comes before a unit from
// U+0900 up. Units beyond the ends of p count as zero.
func Suspect16(p []byte, from int, bigEndian bool) int {
	p = p[:len(p)&^1]
	if from == 0 && len(p) > 0 {
		// The kernel needs a unit before the first that it examines.
		if suspectUnit(p, 0, bigEndian) {
			return 0
		}
		from = 2
	}
	for haveKernels && len(p)-from > minKernel {
		part := window(p, from-2)
		n := skipPlain16(part, bigEndian) - 2
		if from += n; stoppedEarly(n, part) {
			if suspectUnit(p, from, bigEndian) {
				return from
			}
			break
		}
	}
	return suspect16Portable(p, from, bigEndian)
}

func suspect16Portable(p []byte, at int, bigEndian bool) int {
	for at+1 < len(p) {
		if len(p)-at >= 8 {
			word := binary.LittleEndian.Uint64(p[at:])
			if zeroUnits(word)|zeroBytes(word^'\n'*eachByte)|zeroBytes(word^0xFE*eachByte) == 0 {
				at += 8
				continue
			}
		}
		for end := min(at+8, len(p)-1); at < end; at += 2 {
			if suspectUnit(p, at, bigEndian) {
				return at
			}
		}
	}
	return -1
}

func suspectUnit(p []byte, at int, bigEndian bool) bool {
	const large = 0x0900
	switch u := unitAt(p, at, bigEndian); {
	case byte(u) != '\n' && u>>8 != '\n':
		return u == 0 || u == 0xFEFF || u == 0xFFFE
	case u < large && unitAt(p, at-2, bigEndian) < large:
		return false
	default:
		return u != '\n' || !bigEndian && unitAt(p, at+2, false) < large
	}
}

// AboveLatin1 returns the byte offset of the first unit of p that is zero or
// above 0xFF, or -1.
func AboveLatin1(p []byte, bigEndian bool) int {
	p = p[:len(p)&^1]
	at := 0
	for haveKernels && len(p)-at > minKernel {
		part := window(p, at)
		n := skipLatin1(part, bigEndian)
		if at += n; stoppedEarly(n, part) {
			break
		}
	}
	return aboveLatin1Portable(p, at, bigEndian)
}

func aboveLatin1Portable(p []byte, at int, bigEndian bool) int {
	for ; len(p)-at >= 8; at += 8 {
		if word := unitsAt(p, at, bigEndian); word&(0xFF00*eachUnit)|zeroUnits(word) != 0 {
			break
		}
	}
	for ; at+1 < len(p); at += 2 {
		if u := unitAt(p, at, bigEndian); u == 0 || u > 0xFF {
			return at
		}
	}
	return -1
}
