package simd

import (
	"encoding/binary"
	"unicode/utf8"
)

// ValidPrefix returns the length of the longest prefix of p that is valid UTF-8.
func ValidPrefix(p []byte) int {
	at := 0
	for at < len(p) {
		end := len(p)
		if haveKernels {
			n, _ := measureWhole(window(p, at))
			at += n
			end = min(end, at+detour)
		}
		at, _ = measurePortable(p, at, end)
		if at < end {
			break
		}
	}
	return at
}

// UTF16Len returns how many UTF-16 code units the UTF-8 text p takes. Each byte
// that is not part of a valid sequence counts as one.
func UTF16Len(p []byte) int {
	at, total := 0, 0
	for at < len(p) {
		end := len(p)
		if haveKernels {
			n, units := measureWhole(window(p, at))
			at, total = at+n, total+units
			end = min(end, at+detour)
		}
		for at < end {
			var units int
			at, units = measurePortable(p, at, end)
			if at < end {
				at, units = at+1, units+1
			}
			total += units
		}
	}
	return total
}

// measureWhole returns the bytes and UTF-16 units in some valid prefix of p. It
// drops the kernel's last character unless that is ASCII, since the kernel may
// not have seen all of it.
func measureWhole(p []byte) (n, units int) {
	n, units = measure(p)
	for n > 0 && p[n-1] >= utf8.RuneSelf {
		n--
		if utf8.RuneStart(p[n]) {
			if p[n] >= 0xF0 {
				units--
			}
			return n, units - 1
		}
	}
	return n, units
}

// measurePortable counts the UTF-16 units of the valid characters of p that
// start from at up to end. It stops before end only at an invalid byte.
func measurePortable(p []byte, at, end int) (next, units int) {
	for at < end {
		if p[at] < utf8.RuneSelf {
			step := 1
			if len(p)-at >= 8 && binary.LittleEndian.Uint64(p[at:])&(0x80*eachByte) == 0 {
				step = 8
			}
			at, units = at+step, units+step
			continue
		}
		_, size := utf8.DecodeRune(p[at:])
		if size == 1 {
			break
		}
		at, units = at+size, units+1+size/4
	}
	return at, units
}
