package archive

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// scanSize is how much is read at a time in search of signatures.
const scanSize = 64 << 10

// A part is an archive or a compressed stream among other bytes.
type part struct {
	archive *Format // either this
	stream  *codec.Format
	// For a stream or a Streamed archive, end is that of the input.
	start, end int64
	// adjoins says that only text or padding comes between it and the image.
	adjoins bool
}

// A finder looks for the parts of an input that does not start with one.
type finder struct {
	at    io.ReaderAt
	size  int64
	head  []byte
	image int64 // where the program ends, if it is one
	// scans says that parts are sought at any offset. In other inputs, such as
	// images of disks and memory, a signature is as likely to start a fragment.
	scans bool

	chunk      []byte
	chunkStart int64
	zips       map[int64]int64
}

func newFinder(at io.ReaderAt, size int64, head []byte, name string) *finder {
	f := &finder{at: at, size: size, head: head, image: ImageSize(at, head)}
	named := BySuffix(name)
	f.scans = f.image > 0 || f.isScript() || bytes.HasPrefix(head, []byte("Cr24")) || named != nil && named.Access != Streamed
	return f
}

func (f *finder) isScript() bool { return bytes.HasPrefix(f.head, []byte("#!")) }

func (f *finder) headAt(offset int64) []byte { return f.from(offset).Head() }

func (f *finder) from(offset int64) Volume {
	size := max(f.size-offset, 0)
	return Volume{At: io.NewSectionReader(f.at, offset, size), Size: size}
}

// sniffPart returns the part that data starts, if any.
func sniffPart(data []byte, offset int64) (part, bool) {
	data = data[:min(len(data), magic.Len)]
	for _, format := range Formats {
		if format.Sniff(data) == magic.Yes && !bytes.HasPrefix(data, []byte(zipEnd)) {
			return part{archive: format, start: offset}, true
		}
	}
	if format, verdict := codec.Detect(data); verdict == magic.Yes {
		return part{stream: format, start: offset}, true
	}
	return part{}, false
}

// tarMagicAt is where a tar header says "ustar".
const tarMagicAt = 257

// anchors are the first two bytes of each signature that is sought at any offset.
// Those of .Z and of binary cpio are left out: too little confirms them.
var anchors = [...]string{
	"PK", "7z", "MS", "Ra", "\xd0\xcf", "!<", "07", "\xed\xab", "us",
	"\x1f\x8b", "\x28\xb5", "\xfd7", "BZ", "\x04\x22", "\x02\x21", "LZ", "]\x00", "x\x01", "x^", "x\x9c", "x\xda",
}

var isAnchor = sync.OnceValue(func() *[1 << 16]bool {
	set := new([1 << 16]bool)
	for _, anchor := range anchors {
		set[u16([]byte(anchor))] = true
	}
	return set
})

// next returns the first part that starts at or after from.
func (f *finder) next(from int64) (part, bool) {
	set := isAnchor()
	for pos := from; f.scans && pos < f.size-1; {
		if pos < f.chunkStart || pos >= f.chunkStart+scanSize || f.chunk == nil {
			f.load(pos)
		}
		chunk, i := f.chunk, int(pos-f.chunkStart)
		stop := min(len(chunk)-1, scanSize)
		if i >= stop { // whoever searches the input meets the error again
			break
		}
		for ; i < stop; i++ {
			if !set[binary.LittleEndian.Uint16(chunk[i:])] {
				continue
			}
			if p, found := f.confirm(chunk[i:], f.chunkStart+int64(i)); found && p.start >= from {
				return p, true
			}
		}
		pos = f.chunkStart + int64(stop)
	}
	return part{}, false
}

func (f *finder) load(offset int64) {
	size := int(min(scanSize+magic.Len, f.size-offset))
	f.chunk = slices.Grow(f.chunk[:0], size)[:size]
	n, _ := f.at.ReadAt(f.chunk, offset) // see next
	f.chunk, f.chunkStart = f.chunk[:n], offset
}

// confirm judges an anchor. Programs and compressed data are full of signatures,
// so more is asked of a part than at the start of an input.
func (f *finder) confirm(data []byte, offset int64) (part, bool) {
	if data[0] == 'u' {
		if offset -= tarMagicAt; offset < 0 || !bytes.HasPrefix(data, []byte("ustar")) {
			return part{}, false
		}
		data = f.headAt(offset)
	}
	p, found := sniffPart(data, offset)
	if !found || p.stream != nil && !isUsualStream(p.stream, data) {
		return p, false
	}
	p.end = f.end(p)
	return p, p.end > 0
}

// isUsualStream reports whether a stream's header is as common writers make it.
func isUsualStream(format *codec.Format, data []byte) bool {
	switch format.Name {
	case "gzip":
		const flagsAt, levelAt, systemAt, headerLen, lastSystem, unknownSystem = 3, 8, 9, 10, 19, 255
		return len(data) > headerLen && data[levelAt]&^6 == 0 && (data[systemAt] <= lastSystem || data[systemAt] == unknownSystem) &&
			(data[flagsAt] != 0 || magic.Inflates(data[headerLen:]))
	case "zstd":
		const longestWindow = 128 << 20 // as with --long
		var h zstd.Header
		return h.Decode(data) == nil && h.DictionaryID == 0 && h.WindowSize <= longestWindow && (!h.SingleSegment || h.FrameContentSize <= longestWindow)
	case "lzma": // it has no checksum, so only an end mark can bear it out
		const sizeAt = 5
		return u64(data[sizeAt:]) == codec.UnknownSize && u32(data[1:]) <= 128<<20
	}
	return true
}

// end returns where a part ends, as far as its headers tell, or zero if they
// show that it is none.
func (f *finder) end(p part) int64 {
	switch {
	case p.archive == &zipFormat:
		if end := f.zipEnds()[p.start]; end > 0 || !isZipMember(f.from(p.start)) {
			return min(end, f.size)
		}
	case p.archive != nil && p.archive.extent != nil:
		size := p.archive.extent(f.from(p.start))
		if size == 0 {
			return 0
		}
		return min(p.start+size, f.size)
	}
	return f.size
}

// zipEnds maps the start of each whole zip archive to its end.
func (f *finder) zipEnds() map[int64]int64 {
	if f.zips != nil {
		return f.zips
	}
	f.zips = map[int64]int64{}
	reach := int64(zipEndReach)
	if f.scans {
		reach = f.size - f.image
	}
	_, _ = findZipEnd(f.at, f.size, reach, func(d *zipDirectory) bool { // what cannot be read is not found
		if start, ok := d.firstMember(f.at); ok {
			f.zips[start] = max(f.zips[start], d.end)
		}
		return false
	})
	return f.zips
}

// isZipMember reports whether v starts with a member, and not with a mere constant.
// It is for an archive that has lost its directory.
func isZipMember(v Volume) bool {
	h := v.Head()
	if len(h) < zipLocalSize {
		return false
	}
	const versionAt, latestVersion = 4, 63
	name := h[zipLocalSize:min(len(h), zipLocalSize+u16(h[26:]))]
	if h[versionAt] > latestVersion || len(name) == 0 || bytes.ContainsFunc(name, func(r rune) bool { return r < ' ' }) {
		return false
	}
	file, data := parseZipFile(h[6:], 0, name, nil), int64(zipLocalSize+u16(h[26:])+u16(h[28:]))
	if file.method == zipDeflate {
		return magic.Inflates(readSome(v.At, data, data+magic.Len))
	}
	next := readSome(v.At, data+file.stored, data+file.stored+2)
	return string(next) == "PK" || file.method == zipStore && (file.flags == zipHasDescriptor || len(next) == 0 && file.stored == file.size)
}
