package simd

import "encoding/binary"

// Suspect8 returns the index of the first byte of p that is NUL, or is an LF
// before what may start a byte order mark; -1 if there is none. Such a start is
// EF BB, or two bytes of which the lesser is FE.
func Suspect8(p []byte) int {
	at := 0
	for haveKernels && len(p)-at > minKernel {
		part := window(p, at)
		n := skipUnsuspected8(part)
		at += n
		if stoppedEarly(n, part) {
			break
		}
	}
	return suspect8Portable(p, at)
}

func suspect8Portable(p []byte, at int) int {
	for at < len(p) {
		if len(p)-at >= 8 {
			if word := binary.LittleEndian.Uint64(p[at:]); zeroBytes(word)|zeroBytes(word^'\n'*eachByte) == 0 {
				at += 8
				continue
			}
		}
		for end := min(at+8, len(p)); at < end; at++ {
			if p[at] == 0 || p[at] == '\n' && at+2 < len(p) && (p[at+1] == 0xEF && p[at+2] == 0xBB || min(p[at+1], p[at+2]) == 0xFE) {
				return at
			}
		}
	}
	return -1
}

// A Batch is room for the suspects of some tens of kilobytes of Chinese.
type Batch [128]uint16

// batchReach is how far the offsets in a Batch can go.
const batchReach = 1 << 16

// Suspects16 lists the units of p[from:next] that may mark a change of encoding,
// as offsets from the even offset from. Next is past from if p has a unit there.
// A newline is taken to come before p. These units are suspect:
//
//   - after a newline, zero and the byte order mark;
//   - 0x0A00 and 0x0A0D, which are line endings misread;
//   - others whose second byte in memory or whose high byte is 0x0A, except the
//     newline and 上, which is most of them in Chinese.
//     These are let pass after a unit below U+0900, and after one that
//     has the same high byte and a byte 0x0A as well.
//
// A byte 0x0A that is the low half of a little-endian unit is no suspect. If it
// ended a line, what follows is one byte out of step and has suspects of its own.
func Suspects16(batch *Batch, p []byte, from int, bigEndian bool) (found []uint16, next int) {
	p = p[:min(len(p)&^1, from+batchReach)]
	n, at := 0, from
	if from == 0 { // the kernel needs a unit before the first that it examines
		return suspects16Portable(batch[:0], p[:min(len(p), 2)], 0, 0, bigEndian)
	}
	if haveKernels && len(p)-from > minKernel {
		var read int
		n, read = listSuspects16(batch[:], p[from-2:], bigEndian)
		at += read - 2
		p = p[:min(len(p), at+2*detour)]
	}
	return suspects16Portable(batch[:n], p, from, at, bigEndian)
}

// suspects16Portable adds the suspects of p[at:] to found while there is room.
func suspects16Portable(found []uint16, p []byte, from, at int, bigEndian bool) (_ []uint16, next int) {
	for ; at < len(p) && len(found) < cap(found); at += 2 {
		// Each suspect has a byte 0x0A, or follows a unit that has.
		for at > 0 && len(p)-at > 6 && zeroBytes(binary.LittleEndian.Uint64(p[at-2:])^'\n'*eachByte) == 0 {
			at += 6
		}
		before := uint16('\n')
		if at > 0 {
			before = unitAt(p, at-2, bigEndian)
		}
		if suspectUnit(unitAt(p, at, bigEndian), before, bigEndian) {
			found = append(found, uint16(at-from))
		}
	}
	return found, at
}

func suspectUnit(u, before uint16, bigEndian bool) bool {
	low, high := byte(u), byte(u>>8)
	if before == '\n' && (u == 0 || u == 0xFEFF) {
		return true
	}
	if high != '\n' && (!bigEndian || low != '\n' || u == '\n' || u == '上') {
		return false
	}
	repeats := byte(before>>8) == high && (high == '\n' || byte(before) == '\n')
	return u == 0x0A00 || u == 0x0A0D || before >= 0x0900 && !repeats
}
