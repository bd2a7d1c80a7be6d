package magic

import "bytes"

// Offsets of the tar header fields that recognition uses.
const (
	tarMode        = 100
	tarModeEnd     = 108
	tarChecksum    = 148
	tarChecksumEnd = 156
)

// Tar recognises a tar archive.
func Tar(head []byte) Verdict {
	if len(head) >= Len {
		return yesIf(IsTarHeader(head))
	}
	return tarStart(head)
}

// IsTarHeader reports whether the first Len bytes of block are a tar header.
// The oldest variant has no signature, so the checksum decides.
func IsTarHeader(block []byte) bool {
	block = block[:Len]
	field := block[tarChecksum:tarChecksumEnd]
	want, digits, ended := 0, 0, false
	for _, c := range field {
		switch {
		case c-'0' < 8 && !ended:
			want = want<<3 | int(c-'0')
			digits++
		case c == 0 || c == ' ':
			ended = digits > 0
		default:
			return false
		}
	}
	if digits == 0 || bytes.IndexByte(block, 0) < 0 {
		return false
	}
	// Some old writers summed the bytes as signed.
	unsigned, signed := 0, 0
	for i, c := range block {
		if i >= tarChecksum && i < tarChecksumEnd {
			c = ' '
		}
		unsigned += int(c)
		signed += int(int8(c))
	}
	return want == unsigned || want == signed
}

// tarStart judges less than a whole header, which must begin with a name on
// one line, its zero padding and an octal mode.
func tarStart(head []byte) Verdict {
	name := head[:min(len(head), tarMode)]
	if bytes.IndexByte(name, '\n') >= 0 {
		return No
	}
	name, padding, padded := bytes.Cut(name, []byte{0})
	if padded && len(name) == 0 || len(bytes.TrimLeft(padding, "\x00")) > 0 {
		return No
	}
	if len(head) > tarMode && len(bytes.TrimLeft(head[tarMode:min(len(head), tarModeEnd)], "01234567 \x00")) > 0 {
		return No
	}
	return Short
}
