package simd

import (
	"encoding/binary"
	"slices"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// transcodePerCall is small because room is made for the worst case, three
	// bytes a unit, which should not inflate the caller's buffer by much.
	transcodePerCall = 4 << 10

	// overrun covers the padding of the kernel's last vector, and the unused
	// part of its last store.
	overrun = 32
)

// AppendUTF8 appends the UTF-16 text src to dst as UTF-8, with U+FFFD for each
// lone surrogate. It may overwrite dst's spare capacity beyond the result.
func AppendUTF8(dst, src []byte, bigEndian bool) []byte {
	src = src[:len(src)&^1]
	for len(src) > 0 {
		end := len(src)
		if haveKernels {
			part := src[:min(len(src), transcodePerCall)]
			dst = slices.Grow(dst, len(part)/2*3+overrun)
			read, written := transcode(dst[len(dst):], part, bigEndian)
			dst, src = dst[:len(dst)+written], src[read:]
			if read == len(part) {
				continue
			}
			end = min(len(src), detour)
		}
		dst, end = transcodePortable(dst, src, end, bigEndian)
		src = src[end:]
	}
	return dst
}

// transcodePortable appends the characters of src that start before end, and
// perhaps a few more. It returns the number of bytes that it read.
func transcodePortable(dst, src []byte, end int, bigEndian bool) ([]byte, int) {
	at := 0
	for at < end {
		u := unitAt(src, at, bigEndian)
		switch {
		case u < utf8.RuneSelf:
			if len(src)-at >= 8 {
				if word := unitsAt(src, at, bigEndian); word&(0xFF80*eachUnit) == 0 {
					word |= word >> 8
					dst = binary.LittleEndian.AppendUint32(dst, uint32(word&0xFFFF|word>>16&^0xFFFF))
					at += 8
					continue
				}
			}
			dst = append(dst, byte(u))
		case u < 0x800:
			dst = append(dst, 0xC0|byte(u>>6), 0x80|byte(u)&0x3F)
		case !utf16.IsSurrogate(rune(u)):
			dst = append(dst, 0xE0|byte(u>>12), 0x80|byte(u>>6)&0x3F, 0x80|byte(u)&0x3F)
		default:
			r := utf16.DecodeRune(rune(u), rune(unitAt(src, at+2, bigEndian)))
			if r != utf8.RuneError {
				at += 2
			}
			dst = utf8.AppendRune(dst, r)
		}
		at += 2
	}
	return dst, at
}

// UTF8Len returns the length of what AppendUTF8 makes of UTF-16 text.
func UTF8Len(src []byte, bigEndian bool) (n int) {
	for at := 0; at+2 <= len(src); at += 2 {
		switch u := unitAt(src, at, bigEndian); {
		case u < 0x80:
			n++
		case u < 0x800:
			n += 2
		case u&0xFC00 == 0xD800 && unitAt(src, at+2, bigEndian)&0xFC00 == 0xDC00:
			n, at = n+4, at+2
		default:
			n += 3
		}
	}
	return n
}
