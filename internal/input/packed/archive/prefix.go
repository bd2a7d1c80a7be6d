package archive

import (
	"bytes"
	"encoding/binary"
	"io"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

const (
	// prefixReach is how far past a program's image, or into a script, the
	// start of an archive is sought.
	prefixReach = 1 << 20
	// tailReach is how much of its end a file is asked for. That finds a zip
	// archive unless its comment is longer.
	tailReach = 4 << 10
)

// Locate finds an archive that follows a script, a program or padding. It
// returns a nil format if there is none, or if the input cannot be read. If
// partial, only the first size bytes are to hand, and there may be more.
func Locate(at io.ReaderAt, size int64, head []byte, partial bool) (format *Format, start int64) {
	image := ImageSize(at, head)
	if image >= size {
		return nil, 0
	}
	tail := readSome(at, max(size-tailReach, image), size)
	// No archive ends in text, even if it is cut short.
	if !partial && bytes.IndexByte(tail, 0) < 0 && utf8.Valid(tail) {
		return nil, 0
	}
	if bytes.HasPrefix(head, []byte("#!")) {
		if start, ok := locatePayload(at, size); ok {
			return &payloadFormat, start
		}
	}
	format, start = locateAfter(at, image, size)
	// In any other text, the start of a zip archive may be a fragment in a log.
	if format == &zipFormat && magic.Prefix(head) != magic.Yes && !zipIsComplete(io.NewSectionReader(at, start, size-start), size-start) {
		format, start = nil, 0
	}
	if format != nil || partial {
		return format, start
	}
	reach := int64(tailReach)
	if image > 0 { // a program's signature comes after its archive
		reach = min(zipEndReach, size-image)
	} else if !bytes.Contains(tail, []byte(zipEnd)) {
		return nil, 0
	}
	if start, ok := locateZip(at, size, reach); ok {
		return &zipFormat, start
	}
	return nil, 0
}

// LocateAtEnd is Locate for the price of one short read: it finds only a zip
// archive that has no comment and ends the input.
func LocateAtEnd(at io.ReaderAt, size int64) (*Format, int64) {
	if start, ok := locateZip(at, size, zipEndSize); ok {
		return &zipFormat, start
	}
	return nil, 0
}

// locateAfter looks for a signature where the padding and the text after
// image end. Further on, one could be part of anything; only after a program
// is 7z's sought there too, because a checksum confirms it.
func locateAfter(at io.ReaderAt, image, size int64) (*Format, int64) {
	// Every format has a zero byte within this distance of its start.
	const firstZeroReach = 16
	// Most inputs are decided by a short read.
	for _, reach := range [...]int64{tailReach, prefixReach} {
		data := readSome(at, image, min(image+reach+magic.Len, size))
		padding := len(data) - len(bytes.TrimLeft(data, "\x00"))
		zero := padding + bytes.IndexByte(data[padding:], 0)
		if zero < padding || int64(zero) > reach {
			continue
		}
		for i := max(zero-firstZeroReach, padding); i < zero; i++ {
			for _, format := range Formats {
				if format.Access != Streamed && format.Sniff(data[i:]) == magic.Yes && !bytes.HasPrefix(data[i:], []byte(zipEnd)) {
					return format, image + int64(i)
				}
			}
		}
		break
	}
	if image == 0 {
		return nil, 0
	}
	data := readSome(at, image, min(image+prefixReach, size))
	for i := 0; ; i++ {
		skip := bytes.Index(data[i:], []byte(sevenSignature))
		if skip < 0 {
			return nil, 0
		}
		i += skip
		if _, _, ok := parseSevenStart(data[i:]); ok {
			return &sevenFormat, image + int64(i)
		}
	}
}

func readSome(at io.ReaderAt, start, stop int64) []byte {
	b := make([]byte, stop-start)
	n, _ := at.ReadAt(b, start) // whoever searches the input meets the error again
	return b[:n]
}

// ImageSize returns where an ELF or PE program's own data ends, as far as its
// tables can be read, and zero for anything else. Signatures before that are
// constants in its code.
func ImageSize(at io.ReaderAt, head []byte) int64 {
	switch {
	case len(head) < 64:
		return 0
	case bytes.HasPrefix(head, []byte("\x7fELF")):
		return elfSize(at, head)
	case bytes.HasPrefix(head, []byte("MZ")):
		return peSize(at, u32(head[60:]))
	}
	return 0
}

func elfSize(at io.ReaderAt, head []byte) (size int64) {
	var order binary.ByteOrder = binary.LittleEndian
	if head[5] == 2 {
		order = binary.BigEndian
	}
	// The layouts of the two classes differ only in the width of an address.
	width := 4
	address := func(b []byte) int64 { return int64(order.Uint32(b)) }
	if head[4] == 2 {
		width = 8
		address = func(b []byte) int64 { return int64(min(order.Uint64(b), 1<<60)) }
	}
	const noBits = 8 // a section that takes no room in the file
	for _, table := range [...]struct{ at, shape, offset, size int }{
		{24 + width, 30 + 3*width, width, 4 * width},           // segments
		{24 + 2*width, 34 + 3*width, 8 + 2*width, 8 + 3*width}, // sections
	} {
		start, length, count := address(head[table.at:]), int(order.Uint16(head[table.shape:])), int(order.Uint16(head[table.shape+2:]))
		if length < table.size+width || length*count > prefixReach {
			continue
		}
		size = max(size, start+int64(length*count))
		for records := readSome(at, start, start+int64(length*count)); len(records) >= length; records = records[length:] {
			if order.Uint32(records[4:]) != noBits {
				size = max(size, address(records[table.offset:])+address(records[table.size:]))
			}
		}
	}
	return size
}

func peSize(at io.ReaderAt, headerAt int64) (size int64) {
	const headerLen, sectionLen = 24, 40
	h := readSome(at, headerAt, headerAt+headerLen)
	if len(h) < headerLen || string(h[:4]) != "PE\x00\x00" {
		return 0
	}
	start := headerAt + headerLen + int64(u16(h[20:]))
	for records := readSome(at, start, start+int64(u16(h[6:]))*sectionLen); len(records) >= sectionLen; records = records[sectionLen:] {
		size = max(size, u32(records[20:])+u32(records[16:]))
	}
	return size
}
