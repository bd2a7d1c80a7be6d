// Package magic recognises compression and archive formats by their first
// bytes. Signatures that text could imitate are checked together with the
// header fields behind them.
package magic

import "bytes"

// Len is the most bytes that recognition looks at: one tar header.
const Len = 512

// Format is a compression or archive format.
type Format uint8

// The formats, with the archives last.
const (
	Plain Format = iota
	Gzip
	Zstd
	Skippable // a frame of metadata, which zstd and lz4 define alike
	Xz
	Bzip2
	Lz4
	Tar
	Zip
	SevenZip
)

// String returns the name that users know the format by.
func (f Format) String() string {
	return [...]string{"plain", "gzip", "zstd", "zstd", "xz", "bzip2", "lz4", "tar", "zip", "7z"}[f]
}

// IsArchive reports whether the format holds members rather than one stream.
func (f Format) IsArchive() bool { return f >= Tar }

// Doubt says whether more bytes could turn a verdict of Plain into a format.
type Doubt uint8

const (
	// None means that the verdict is final.
	None Doubt = iota
	// Slight means that the bytes could start a format, or ordinary text.
	Slight
	// Strong means that the bytes could start a format and are unlike text.
	Strong
)

// Detect returns the format that head starts, given Len bytes or all there are.
func Detect(head []byte) Format {
	// Tar goes first, since a member's name can imitate any signature.
	if len(head) >= Len && IsTarHeader(head) {
		return Tar
	}
	format, _ := Signature(head)
	return format
}

// Guess is Detect for a head that may still grow.
func Guess(head []byte) (Format, Doubt) {
	if format := Detect(head); format != Plain || len(head) >= Len {
		return format, None
	}
	doubt := tarDoubt(head)
	if _, short := Signature(head); short {
		doubt = max(doubt, Slight)
		if len(head) > 1 && bytes.ContainsFunc(head, func(r rune) bool { return r < '\t' || r > '~' }) {
			doubt = Strong
		}
	}
	return Plain, doubt
}

// Signature recognises every format but tar. It reports short when head
// agrees with a signature but ends before the verdict.
func Signature(head []byte) (format Format, short bool) {
	if len(head) == 0 {
		return Plain, true
	}
	var prefix string
	var need int
	switch head[0] {
	case 0x1f:
		format, prefix, need = Gzip, "\x1f\x8b\x08", 4
	case 0x28:
		format, prefix, need = Zstd, "\x28\xb5\x2f\xfd", 4
	case 0xfd:
		format, prefix, need = Xz, "\xfd7zXZ\x00", 6
	case 0x04:
		format, prefix, need = Lz4, "\x04\x22\x4d\x18", 4
	case 0x02:
		format, prefix, need = Lz4, "\x02\x21\x4c\x18", 4
	case '7':
		format, prefix, need = SevenZip, "7z\xbc\xaf\x27\x1c", 6
	case 'B':
		return bzip2(head)
	default:
		if head[0]&0xf0 != 0x50 {
			return Plain, false
		}
		if len(head) > 1 && head[0] == 'P' && head[1] == 'K' {
			return zip(head)
		}
		// A last size byte below tab allows 144 MiB of metadata but no text.
		if ok, short := starts(head[1:], "\x2a\x4d\x18", 7); !ok || head[7] >= '\t' {
			return Plain, short
		}
		return Skippable, false
	}
	const gzipReservedFlags = 0xe0
	if ok, short := starts(head, prefix, need); !ok || format == Gzip && head[3]&gzipReservedFlags != 0 {
		return Plain, short
	}
	return format, false
}

// starts reports whether head has the prefix and at least need bytes, or
// else whether it still could.
func starts(head []byte, prefix string, need int) (ok, short bool) {
	n := min(len(head), len(prefix))
	if string(head[:n]) != prefix[:n] {
		return false, false
	}
	return len(head) >= need, len(head) < need
}

// bzip2 looks past the signature, which is all printable, to the top bits of
// the first block's origin pointer: no block is large enough to make that
// byte a character of text.
func bzip2(head []byte) (Format, bool) {
	if ok, short := starts(head, "BZh", 4); !ok || head[3] < '1' || head[3] > '9' {
		return Plain, short
	}
	empty, emptyShort := starts(head[4:], "\x17\x72\x45\x38\x50\x90", 6)
	block, blockShort := starts(head[4:], "1AY&SY", 11)
	if empty || block && head[14] < '\t' {
		return Bzip2, false
	}
	return Plain, emptyShort || blockShort
}

// zip accepts a first member, the end record of an empty archive, or the
// marks left by a tool that was prepared to split the archive.
func zip(head []byte) (format Format, short bool) {
	for _, prefix := range [...]string{"PK\x03\x04", "PK\x05\x06\x00\x00", "PK\x07\x08PK\x03\x04", "PK00PK\x03\x04"} {
		ok, more := starts(head, prefix, 10)
		// In a local header, byte 9 is the high byte of the method.
		if ok && (len(prefix) > 4 || head[9] == 0) {
			return Zip, false
		}
		short = short || more
	}
	return Plain, short
}
