package archive

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/deflate64"
)

// The flags of a zip member.
const (
	zipEncrypted     = 1 << 0
	zipHasDescriptor = 1 << 3
	zipUTF8          = 1 << 11
)

// The supported zip methods.
const (
	zipStore     = 0
	zipDeflate   = 8
	zipDeflate64 = 9
	zipBzip2     = 12
	zipLZMA      = 14
	zipOldZstd   = 20
	zipZstd      = 93
	zipXz        = 95
)

var errZipLocal = errors.New("corrupt local header")

// zipFile is what a local header or a directory record says of a member.
type zipFile struct {
	name          string
	unicode       bool // name is marked as UTF-8
	flags, method int
	disk          int // the volume that offset counts from
	mode          int // as on Unix, or zero
	crc           uint32
	offset        int64 // of the local header
	stored        int64
	size          int64 // codec.UnknownSize if the archive ends before saying
}

// parseZipFile reads the fields, from the flags on, that both records share.
func parseZipFile(h []byte, offset int64, name, extra []byte) *zipFile {
	f := &zipFile{
		name: string(name), flags: u16(h), method: u16(h[2:]), offset: offset,
		crc: uint32(u32(h[8:])), stored: u32(h[12:]), size: u32(h[16:]),
	}
	f.unicode = f.flags&zipUTF8 != 0
	const zip64, unicodePath = 0x0001, 0x7075
	for len(extra) >= 4 && u16(extra[2:]) <= len(extra)-4 {
		id, body := u16(extra), extra[4:][:u16(extra[2:])]
		extra = extra[4+len(body):]
		switch {
		case id == zip64:
			for _, field := range [...]*int64{&f.size, &f.stored, &f.offset} {
				if *field == math.MaxUint32 && len(body) >= 8 {
					*field, body = u64(body)&math.MaxInt64, body[8:]
				}
			}
			if len(body) >= 4 {
				f.disk = u16(body)
			}
		case id == unicodePath && len(body) > 5 && uint32(u32(body[1:])) == crc32.ChecksumIEEE(name):
			f.name, f.unicode = string(body[5:]), true
		}
	}
	return f
}

// regular rules out symbolic links, and directories unless they hold data.
// A member read from a pipe can have a FIFO's mode, so no other kind counts.
func (f *zipFile) regular() bool {
	return !isSymlink(f.mode) && (f.size > 0 || !strings.HasSuffix(f.path(), "/"))
}

// path returns the name with slashes for the backslashes of some Windows tools.
func (f *zipFile) path() string { return strings.ReplaceAll(f.name, `\`, "/") }

func (f *zipFile) decodeName(names *legacyNames) {
	if !f.unicode {
		f.name = names.decode(f.name)
	}
}

func isSymlink(mode int) bool { return mode&0o170000 == 0o120000 }

func (f *zipFile) entry(at io.ReaderAt) Entry {
	// Even stored members expand the input, since they can overlap.
	return Entry{Name: f.name, Path: f.path(), Expands: true, Size: max(f.size, 0), Length: max(f.size, 0), Open: func(d *Decoder) (io.Reader, error) {
		if f.flags&zipEncrypted != 0 {
			return nil, ErrEncrypted
		}
		var h [zipLocalSize]byte
		if err := readAt(at, h[:], f.offset); err != nil {
			return nil, err
		}
		if string(h[:4]) != zipLocal {
			return nil, errZipLocal
		}
		start := f.offset + int64(zipLocalSize+u16(h[26:])+u16(h[28:]))
		data, err := f.decode(io.NewSectionReader(at, start, f.stored), d)
		if err != nil {
			return nil, err
		}
		return &zipData{checked: checked{r: data, want: f.crc}, size: f.size}, nil
	}}
}

func (f *zipFile) decode(raw io.Reader, d *Decoder) (io.Reader, error) {
	if f.method == zipStore || f.stored == 0 {
		return raw, nil
	}
	kit := d.kit()
	switch f.method {
	case zipDeflate:
		return kit.Deflate(kit.Buffer(raw))
	case zipDeflate64:
		return deflate64.NewReader(raw), nil
	case zipBzip2, zipOldZstd, zipZstd, zipXz:
		return kit.Streams(raw, kit.Threads), nil
	case zipLZMA:
		in := kit.Buffer(raw)
		var h [9]byte // a version, the size of the properties, the properties
		if err := codec.ReadFull(in, h[:]); err != nil {
			return nil, err
		}
		return kit.LZMA(in, h[4:], f.size)
	}
	return nil, unsupported(zipMethodName(f.method))
}

// zipMethodName names a method that cannot be decoded.
func zipMethodName(method int) string {
	names := map[int]string{
		1: "Shrink", 2: "Reduce", 3: "Reduce", 4: "Reduce", 5: "Reduce", 6: "Implode", 10: "PKWARE DCL Implode",
		16: "IBM CMPSC", 18: "IBM TERSE", 19: "IBM LZ77", 92: "WinZip reference", 94: "MP3", 96: "JPEG", 97: "WavPack", 98: "PPMd",
	}
	if name, ok := names[method]; ok {
		return fmt.Sprintf("%d (%s)", method, name)
	}
	return strconv.Itoa(method)
}

// zipData holds a member to its declared size and checksum.
type zipData struct {
	checked
	size, seen int64
}

func (d *zipData) Read(p []byte) (int, error) {
	n, err := d.checked.Read(p)
	d.seen += int64(n)
	ended := codec.IsEOF(err) || errors.Is(err, codec.ErrChecksum)
	switch {
	case ended && (d.size < 0 || d.seen < d.size):
		err = io.ErrUnexpectedEOF
	case d.size >= 0 && d.seen > d.size:
		err = errors.New("member is larger than its header says")
	}
	return n, err
}
