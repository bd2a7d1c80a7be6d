// Package vector holds the routines that inspect or convert whole blocks of text.
package vector

import (
	"unicode/utf16"
	"unicode/utf8"
)

func unitAt(p []byte, i int, bigEndian bool) uint16 {
	if i < 0 || i+1 >= len(p) {
		return 0
	}
	if bigEndian {
		return uint16(p[i])<<8 | uint16(p[i+1])
	}
	return uint16(p[i+1])<<8 | uint16(p[i])
}

// AppendUTF8 appends the UTF-16 text src to dst as UTF-8.
func AppendUTF8(dst, src []byte, bigEndian bool) []byte {
	for i := 0; i+1 < len(src); i += 2 {
		r := rune(unitAt(src, i, bigEndian))
		if pair := utf16.DecodeRune(r, rune(unitAt(src, i+2, bigEndian))); pair != utf8.RuneError {
			r = pair
			i += 2
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// ValidPrefix returns the length of the longest prefix of p that is valid UTF-8.
func ValidPrefix(p []byte) int {
	i := 0
	for i < len(p) {
		r, size := utf8.DecodeRune(p[i:])
		if r == utf8.RuneError && size == 1 {
			break
		}
		i += size
	}
	return i
}

// Replace copies src to dst with every byte old changed to with.
func Replace(dst, src []byte, old, with byte) {
	for i, b := range src {
		if b == old {
			b = with
		}
		dst[i] = b
	}
}

// Suspect8 returns the index of the first NUL or byte order mark, or -1.
func Suspect8(p []byte) int {
	for i, b := range p {
		if b == 0 || b == 0xEF && i+2 < len(p) && p[i+1] == 0xBB && p[i+2] == 0xBF {
			return i
		}
	}
	return -1
}

// Suspect16 returns the offset of the first suspect unit at or after from, or -1.
func Suspect16(p []byte, from int, bigEndian bool) int {
	for i := from; i+1 < len(p); i += 2 {
		u := unitAt(p, i, bigEndian)
		switch {
		case u == 0 || u == 0xFEFF || u == 0xFFFE:
			return i
		case p[i] != '\n' && p[i+1] != '\n':
		case u < 0x900 && unitAt(p, i-2, bigEndian) < 0x900:
		case u == '\n' && (bigEndian || unitAt(p, i+2, bigEndian) >= 0x900):
		default:
			return i
		}
	}
	return -1
}

// AboveLatin1 returns the offset of the first unit that is 0 or above 0xFF, or -1.
func AboveLatin1(p []byte, bigEndian bool) int {
	for i := 0; i+1 < len(p); i += 2 {
		if unitAt(p, i, bigEndian)-1 >= 0xFF {
			return i
		}
	}
	return -1
}

// UTF16Len returns how many UTF-16 code units p takes.
func UTF16Len(p []byte) int { return len(utf16.Encode([]rune(string(p)))) }
