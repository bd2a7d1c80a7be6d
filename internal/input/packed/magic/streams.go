package magic

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
)

// Gzip recognises a gzip member.
func Gzip(head []byte) Verdict {
	const reservedFlags = 0xe0
	if v := starts(head, "\x1f\x8b\x08", 4); v != Yes {
		return v
	}
	return yesIf(head[3]&reservedFlags == 0)
}

// Zstd recognises a zstd frame.
func Zstd(head []byte) Verdict { return starts(head, "\x28\xb5\x2f\xfd", 0) }

// Skippable recognises a frame of metadata, which zstd and lz4 define alike.
func Skippable(head []byte) Verdict {
	if len(head) == 0 {
		return Short
	}
	if head[0]&0xf0 != 0x50 {
		return No
	}
	if v := starts(head[1:], "\x2a\x4d\x18", 7); v != Yes {
		return v
	}
	// A last size byte below tab allows 144 MiB of metadata but no text.
	return yesIf(head[7] < '\t')
}

// Xz recognises an xz stream.
func Xz(head []byte) Verdict { return starts(head, "\xfd7zXZ\x00", 0) }

// Lz4 recognises an lz4 frame, current or legacy.
func Lz4(head []byte) Verdict {
	return max(starts(head, "\x04\x22\x4d\x18", 0), starts(head, "\x02\x21\x4c\x18", 0))
}

// Bzip2 looks past the signature, which is all printable, to the top bits of
// the first block's origin pointer: no block is large enough to make that
// byte a character of text.
func Bzip2(head []byte) Verdict {
	if v := starts(head, "BZh", 4); v != Yes {
		return v
	}
	if head[3] < '1' || head[3] > '9' {
		return No
	}
	v := max(starts(head[4:], "\x17\x72\x45\x38\x50\x90", 0), starts(head[4:], "1AY&SY", 11))
	switch {
	case v == Yes:
		return yesIf(head[4] != '1' || head[14] < '\t')
	case v == Short && head[len(head)-1] != '\n':
		return Likely
	}
	return v
}

// Compress recognises the output of Unix compress, whose first code is a literal.
func Compress(head []byte) Verdict {
	if v := starts(head, "\x1f\x9d", 3); v != Yes {
		return v
	}
	if width := head[2] & 0x7f; width < 9 || width > 16 {
		return No
	}
	if len(head) < 5 {
		return Likely
	}
	return yesIf(head[4]&1 == 0)
}

// Lzip recognises an lzip member, whose range coder starts with a zero.
func Lzip(head []byte) Verdict {
	if v := max(starts(head, "LZIP\x01", 7), starts(head, "LZIP\x00", 7)); v != Yes {
		return v
	}
	window := head[5] & 0x1f
	return yesIf(window >= 12 && window <= 29)
}

// LZMA recognises a .lzma file. It has no signature, so every field must hold
// a value that its writers use.
func LZMA(head []byte) Verdict {
	const headerLen, usualProperties, maxProperties, maxSize = 14, 0x5d, 224, 1 << 38
	if len(head) > 1 && head[1] != 0 {
		return No
	}
	var h [headerLen]byte
	copy(h[:], head)
	window, size := binary.LittleEndian.Uint32(h[1:]), binary.LittleEndian.Uint64(h[5:])
	if window%(1<<20) != 0 && window>>bits.TrailingZeros32(window) > 3 {
		return No
	}
	if len(head) < headerLen {
		if len(head) == 0 || h[0] == usualProperties {
			return Short
		}
		return No
	}
	sized := h[0] == usualProperties && size > 0 && size < maxSize
	return yesIf(h[0] <= maxProperties && window >= 1<<12 && h[13] == 0 && (sized || size == math.MaxUint64))
}

// Brotli judges the head of an input whose name claims that format, which has
// no signature. It rules out text, such as the log of a Brazilian domain.
func Brotli(head []byte) Verdict {
	if bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff")) {
		return No
	}
	const emptyMask, empty = 0xf1, 0x31 // a window size, then a last block that is empty
	if len(head) == 1 && head[0]&emptyMask == empty {
		return Yes
	}
	for _, c := range head {
		if c < '\a' || c > '\r' && c < '\x1a' {
			return Yes
		}
	}
	return No
}
