package detect

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/simd"
)

// This file holds the quick signs that bytes are 8-bit text.

// narrowLine returns the first line of data with its LF, if it has one and no NUL.
func narrowLine(data []byte) (line []byte, ok bool) {
	line = data[:bytes.IndexByte(data, '\n')+1]
	return line, len(line) > 0 && bytes.IndexByte(line, 0) < 0
}

// isCleanUTF8 reports whether data, which may be cut inside a character at either
// end, is UTF-8 with no control byte.
func isCleanUTF8(data []byte) bool {
	for i := 1; i < utf8.UTFMax && len(data) > 0 && !utf8.RuneStart(data[0]); i++ {
		data = data[1:]
	}
	valid := simd.ValidPrefix(data)
	return (valid == len(data) || !utf8.FullRune(data[valid:])) && !legible.HoldsControl(data)
}

// endsAsNarrow reports whether the end of an input that is 8-bit so far gives no
// reason to look for wide text without NULs, such as a line of Chinese with no ending.
func endsAsNarrow(data []byte) bool {
	tail := data[max(len(data)-segmentLen, 0):]
	last := tail[len(tail)-1]
	return last == '\n' || last < utf8.RuneSelf && isCleanUTF8(tail)
}

// evidenceLen is how much of a line evidentlyNarrow reads: enough for a few words.
const evidenceLen = 96

// evidentlyNarrow reports whether a line, or its start, could hardly be
// anything but 8-bit text. Most are, and need no look-ahead.
func evidentlyNarrow(line []byte) bool {
	evidence := 0
	if len(line) > 3 && len(line) <= evidenceLen && bytes.HasSuffix(line, []byte("\r\n")) {
		evidence += 2
	}
	for at := 0; at < min(len(line), evidenceLen); at++ {
		switch b := line[at]; {
		case b >= utf8.RuneSelf:
			_, size := utf8.DecodeRune(line[at:])
			if size == 1 {
				return false
			}
			at += size - 1
			evidence++
		case b == ' ':
			if at > 0 && line[at-1] != '&' { // "& " is an ellipsis in UTF-16LE
				evidence++
			}
		case !legible.IsPrintable(b) && b != 0x1B, b == '\r' && at+1 < len(line) && line[at+1] != '\n':
			return false
		}
		if evidence >= 3 && at >= 16 {
			return true
		}
	}
	return evidence >= 3 || len(line) >= evidenceLen/2 && rareUnits(line[:evidenceLen/2]) > 3
}

// rareUnits counts the pairs of bytes that everyday UTF-16 would not hold, in
// whichever order has fewer.
func rareUnits(data []byte) int {
	var little, big int
	for ; len(data) >= 2; data = data[2:] {
		if cost, _ := legible.Price(rune(binary.LittleEndian.Uint16(data))); cost >= legible.RareCost {
			little++
		}
		if cost, _ := legible.Price(rune(binary.BigEndian.Uint16(data))); cost >= legible.RareCost {
			big++
		}
	}
	return min(little, big)
}

// startsNarrowLine reports whether data starts as a line of 8-bit text does, and
// as UTF-16 seldom would. Among noise it takes more to say so.
func startsNarrowLine(data []byte, noisy bool) bool {
	const shortest, shortestInNoise = 4, 12 // before the newline; any bytes can look like less
	n, high, spaces, controls := 0, 0, 0, 0
	for ; n < min(len(data), segmentLen) && data[n] != '\n'; n++ {
		if legible.IsControl(data[n]) {
			controls++
		}
		if data[n] == 0 || controls > 1 {
			return false
		}
		high += int(data[n] >> 7)
		if data[n] == ' ' {
			spaces++
		}
	}
	text := data[:n]
	for i := 1; i < utf8.UTFMax && n == segmentLen && len(text) < len(data) && !utf8.RuneStart(data[len(text)]); i++ {
		text = text[:len(text)-1]
	}
	switch {
	case noisy && (n < shortestInNoise || spaces < 2 && !utf8.Valid(text)):
		return false
	case controls > 0:
		return n >= segmentLen/4 && utf8.Valid(text)
	case n > 0 && n < len(data) && data[n-1] == '\r' && data[n] == '\n':
		return true
	case utf8.Valid(text):
		return n >= shortest
	case n < shortest, n%2 == 0 && n < len(data) && data[n] == '\n' && (n+1 == len(data) || data[n+1] == 0):
		return false // too short, or the newline is that of UTF-16LE
	}
	// What is left is code pages: words, mostly ASCII, or mostly letters beyond it.
	privateUse := n > 6 && (data[0] >= 0xE0 && data[0] == data[2] && data[0] == data[4] || data[1] >= 0xE0 && data[1] == data[3] && data[1] == data[5])
	return spaces >= 2 && (!noisy || spaces*8 >= n) || high*8 <= n || !noisy && !privateUse && n < len(data) && high*5 >= n*3
}
