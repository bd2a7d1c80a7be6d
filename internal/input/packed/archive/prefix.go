package archive

import (
	"bytes"
	"cmp"
	"io"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

const (
	// prefixReach is how far past a program's image, or into a script, a
	// signature is taken on trust because only text or padding precedes it.
	prefixReach = 1 << 20
	// tailReach is how much of its end a file is asked for. That finds a zip
	// archive unless its comment is longer.
	tailReach = 4 << 10
)

// Locate finds what follows a script, a program or padding. That is one archive
// and where it starts, or else a format that lists all the parts of the input. It
// returns a nil format if there is nothing, or if the input cannot be read. If
// partial, only the first size bytes are to hand, and there may be more.
func Locate(at io.ReaderAt, size int64, head []byte, name string, partial bool) (format *Format, start int64) {
	f := newFinder(at, size, head, name)
	if f.image >= size {
		return nil, 0
	}
	var tail []byte
	if f.image == 0 {
		tail = readSome(at, max(size-tailReach, 0), size)
		// No archive ends in text, even if it is cut short.
		if !partial && bytes.IndexByte(tail, 0) < 0 && utf8.Valid(tail) {
			return nil, 0
		}
	}
	first, found := f.first()
	if !found {
		if partial || f.scans || !bytes.Contains(tail, []byte(zipEnd)) {
			return nil, 0
		}
		return locateZip(at, size, tailReach)
	}
	if first.archive != nil && first.archive.Access != Streamed {
		if _, more := f.next(first.end); !more {
			return first.archive, first.start
		}
	}
	return overlayFormat(head, name), 0
}

// LocateAtEnd is Locate for the price of one short read: it finds only a zip
// archive that has no comment and ends the input.
func LocateAtEnd(at io.ReaderAt, size int64) (*Format, int64) { return locateZip(at, size, zipEndSize) }

// first returns the first archive or stream after the image.
func (f *finder) first() (part, bool) {
	if f.image > 0 {
		// Their blocks have the look of streams, but are pieces of files.
		if overlay := f.headAt(f.image); magic.Squashfs(overlay) || magic.Nsis(overlay) {
			return part{}, false
		}
	}
	p, found := f.adjoining()
	if !found {
		return f.next(f.image)
	}
	p.adjoins, p.end = true, cmp.Or(f.end(p), f.size)
	// In any other text, the start of a zip archive may be a fragment in a log.
	if p.archive == &zipFormat && !f.scans && magic.Prefix(f.head) != magic.Yes {
		return p, f.zipEnds()[p.start] > 0
	}
	return p, true
}

// adjoining looks for a signature where the padding and the text after the image end.
func (f *finder) adjoining() (part, bool) {
	// Every format has a zero byte within this distance of its start.
	const firstZeroReach = 16
	// Most inputs are decided by a short read.
	for _, reach := range [...]int64{tailReach, prefixReach} {
		data := readSome(f.at, f.image, min(f.image+reach+magic.Len, f.size))
		padding := len(data) - len(bytes.TrimLeft(data, "\x00"))
		zero := padding + bytes.IndexByte(data[padding:], 0)
		if int64(len(data)) < f.size-f.image && (zero < padding || int64(zero) > reach) {
			continue
		}
		if zero < padding {
			zero = len(data)
		}
		if p, found := sniffPart(data[padding:], f.image+int64(padding)); found && f.image > 0 {
			return p, true
		}
		for i := range zero {
			if f.isScript() && data[i] == '\n' {
				if p, found := sniffPart(data[i+1:], int64(i+1)); found && p.stream != nil {
					return p, true
				}
			}
		}
		for i := max(zero-firstZeroReach, padding); i < zero; i++ {
			if p, _ := sniffPart(data[i:], f.image+int64(i)); p.archive != nil && p.archive.Access != Streamed {
				return p, true
			}
		}
		break
	}
	return part{}, false
}

func readSome(at io.ReaderAt, start, stop int64) []byte {
	b := make([]byte, stop-start)
	n, _ := at.ReadAt(b, start) // whoever searches the input meets the error again
	return b[:n]
}
