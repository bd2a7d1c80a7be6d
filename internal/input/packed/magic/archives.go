package magic

import (
	"bytes"
	"encoding/binary"
	"strconv"
)

// Zip accepts a first member, the end record of an empty archive, or the
// marks left by a tool that was prepared to split the archive.
func Zip(head []byte) Verdict {
	const need = 10
	if v := starts(head, "PK", 0); v != Yes {
		return v
	}
	member := starts(head, "PK\x03\x04", need)
	if member == Yes {
		return yesIf(head[9] == 0) // the high byte of the method
	}
	return max(member, starts(head, "PK\x05\x06\x00\x00", need),
		starts(head, "PK\x07\x08PK\x03\x04", need), starts(head, "PK00PK\x03\x04", need))
}

// SevenZip recognises a 7z archive.
func SevenZip(head []byte) Verdict { return starts(head, "7z\xbc\xaf\x27\x1c", 0) }

// Cab recognises a Microsoft cabinet.
func Cab(head []byte) Verdict { return starts(head, "MSCF\x00\x00\x00\x00", 0) }

// Rar recognises a RAR archive of version 1.5 or later.
func Rar(head []byte) Verdict {
	return max(starts(head, "Rar!\x1a\x07\x00", 0), starts(head, "Rar!\x1a\x07\x01\x00", 0))
}

// CompoundShiftAt is where a compound file's header gives the size of its sectors.
const CompoundShiftAt = 30

// Compound recognises a compound file, such as an MSI package or an old Office document.
// Programs hold its signature as a constant, so the byte order and a sector size must follow.
func Compound(head []byte) Verdict {
	if v := starts(head, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", CompoundShiftAt+2); v != Yes {
		return v
	}
	fields := string(head[CompoundShiftAt-2 : CompoundShiftAt+2])
	return yesIf(fields == "\xfe\xff\x09\x00" || fields == "\xfe\xff\x0c\x00")
}

// Rpm recognises an rpm package.
func Rpm(head []byte) Verdict {
	if v := starts(head, "\xed\xab\xee\xdb", 5); v != Yes {
		return v
	}
	return yesIf(head[4] == 3 || head[4] == 4) // the version
}

// Ar recognises an ar archive. Its signature is a line of text, so the line
// after it must be a member's header.
func Ar(head []byte) Verdict {
	const signature, headerLen = "!<arch>\n", 60
	if v := starts(head, signature, len(signature)+1); v != Yes {
		return v
	}
	header := head[len(signature):]
	if end := bytes.IndexByte(header, '\n'); end >= 0 || len(header) >= headerLen {
		return yesIf(end == headerLen-1 && header[end-1] == '`')
	}
	return Likely
}

// Cpio recognises the binary, portable and new forms of cpio. Their signatures
// are short or all digits, so the first name must be as long as its header says.
func Cpio(head []byte) Verdict {
	if len(head) > 0 && head[0] != '0' {
		return max(cpioBinary(head, "\xc7\x71", binary.LittleEndian), cpioBinary(head, "\x71\xc7", binary.BigEndian))
	}
	if v := starts(head, "07070", 6); v != Yes {
		return v
	}
	if head[5] == 'X' { // rpm's own form: a file's number, and padding
		const numberEnd = 14
		if !isHex(head[6:min(len(head), numberEnd)]) {
			return No
		}
		return starts(head[min(len(head), numberEnd):], "\x00\x00", 0)
	}
	headerLen, nameField, base := 110, [2]int{94, 102}, 16
	if head[5] == '7' {
		headerLen, nameField, base = 76, [2]int{59, 65}, 8
	} else if head[5] != '1' && head[5] != '2' {
		return No
	}
	if !isHex(head[:min(len(head), headerLen)]) {
		return No
	}
	if len(head) < headerLen {
		return Short
	}
	nameSize, err := strconv.ParseUint(string(head[nameField[0]:nameField[1]]), base, 16)
	if err != nil {
		return No
	}
	return cpioName(head, headerLen, int(nameSize))
}

func isHex(b []byte) bool { return len(bytes.TrimLeft(b, "0123456789abcdefABCDEF")) == 0 }

func cpioBinary(head []byte, signature string, order binary.ByteOrder) Verdict {
	const headerLen, maxName = 26, 4096
	if v := starts(head, signature, headerLen); v != Yes {
		return v
	}
	nameSize := int(order.Uint16(head[20:]))
	if nameSize > maxName {
		return No
	}
	return cpioName(head, headerLen, nameSize)
}

func cpioName(head []byte, headerLen, nameSize int) Verdict {
	name := head[headerLen:]
	switch end := bytes.IndexAny(name, "\x00\n"); {
	case end >= 0:
		return yesIf(end > 0 && end == nameSize-1 && name[end] == 0)
	case len(name) >= nameSize:
		return No
	case len(head) < Len:
		return Likely
	}
	return Yes
}
