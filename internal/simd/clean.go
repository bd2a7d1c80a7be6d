package simd

import (
	"encoding/binary"
	"unicode/utf8"
)

const (
	escape = 0x1B

	cleanBlock  = 128
	cleanBehind = utf8.UTFMax - 1 // bytes that a kernel reads before those that it checks

	// cleanStretch is how far the kernel for any text goes before the one for ASCII
	// gets another try.
	cleanStretch = 4 << 10
)

// CleanUTF8 returns the length of the longest prefix of p that is valid UTF-8 and
// shows no sign of another encoding: no byte below a tab, no escape, and no
// byte order mark.
func CleanUTF8(p []byte) int {
	for at, end := 0, min(len(p), cleanBehind); ; {
		at = cleanPortable(p, at, end)
		if at < end || at == len(p) {
			return at
		}
		end = len(p)
		if haveKernels {
			at = skipClean(p, at)
			end = min(end, at+cleanBlock)
		}
	}
}

// skipClean returns how far the kernels find p clean. Both that and at lie between
// characters, and at is at least cleanBehind.
func skipClean(p []byte, at int) int {
	for len(p)-at >= cleanBlock {
		at += skipCleanASCII(window(p, at-cleanBehind))
		want := min(cleanStretch, len(p)-at) &^ (cleanBlock - 1)
		if want == 0 {
			break
		}
		n := skipCleanAny(p[at-cleanBehind : at+want])
		if n > 0 { // the last character may be incomplete
			at += n - 1
			for !utf8.RuneStart(p[at]) {
				at--
			}
		}
		if n < want {
			break
		}
	}
	return at
}

// cleanPortable passes the clean characters of p that start from at up to end. It
// stops before end only at one that is not clean.
func cleanPortable(p []byte, at, end int) int {
	for at < end {
		if lead := p[at]; lead >= 0xC2 && lead < 0xE0 && at+1 < len(p) && !utf8.RuneStart(p[at+1]) {
			at += 2
			continue
		}
		if len(p)-at >= 8 {
			word := binary.LittleEndian.Uint64(p[at:])
			if (word|(word-'\t'*eachByte))&(0x80*eachByte)|zeroBytes(word^escape*eachByte) == 0 {
				at += 8
				continue
			}
		}
		r, size := utf8.DecodeRune(p[at:])
		if r < '\t' || r == escape || r == '\uFEFF' || r == utf8.RuneError && size == 1 {
			break
		}
		at += size
	}
	return at
}

// unitsByNibble says how many UTF-16 units a byte of UTF-8 starts, by its high nibble.
var unitsByNibble = [16]byte{1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1, 2}

// ValidUTF16Len is UTF16Len for text that is known to be valid.
func ValidUTF16Len(p []byte) (units int) {
	at := 0
	for haveKernels && len(p)-at >= cleanBlock {
		n, sum := weigh(window(p, at), &unitsByNibble)
		at, units = at+n, units+sum
	}
	return units + weighPortable(p[at:])
}

// MostlyASCII guesses from the start of some 8-bit text, which need not be valid.
func MostlyASCII(p []byte) bool {
	sample := p[:min(len(p), 2*cleanBlock)]
	return len(sample)-ValidUTF16Len(sample) <= len(sample)/8
}

func weighPortable(p []byte) (units int) {
	for _, b := range p {
		units += int(unitsByNibble[b>>4])
	}
	return units
}
