package archive

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

// The signatures and fixed sizes of zip's records.
const (
	zipLocal       = "PK\x03\x04"
	zipCentral     = "PK\x01\x02"
	zipEnd         = "PK\x05\x06"
	zipEnd64       = "PK\x06\x06"
	zipLocator     = "PK\x06\x07"
	zipDescriptor  = "PK\x07\x08"
	zipLocalSize   = 30
	zipCentralSize = 46
	zipEndSize     = 22
	zipEnd64Size   = 56
	zipLocatorSize = 20
)

// zipScanSize is how much is read at a time in search of a signature. It
// finds the end record of nearly every archive in one small read.
const zipScanSize = 16 << 10

var (
	errZipNoDirectory = errors.New("truncated or damaged: no central directory")
	errZipDirectory   = errors.New("corrupt central directory")
)

func u16(b []byte) int   { return int(binary.LittleEndian.Uint16(b)) }
func u32(b []byte) int64 { return int64(binary.LittleEndian.Uint32(b)) }
func u64(b []byte) int64 { return int64(binary.LittleEndian.Uint64(b)) }

// newZip reads a zip archive that starts at offset zero, one directory record
// at a time. Where the directory is missing or damaged it lists members by
// their local headers, and then reports the damage.
func newZip(src *Source) (Reader, error) {
	z := &zipReader{at: src.At, size: src.Size, last: -1, names: legacyNames{choices: src.Pages}}
	// Offsets count from the start of a volume, unless the archive was simply cut up.
	starts := join(src.Volumes).starts
	d, err := findZipEnd(z.at, z.size, z.size, func(d *zipDirectory) bool {
		if d.lastDisk > 0 && d.lastDisk == len(starts)-1 && d.disk < len(starts) {
			d.start, z.starts = starts[d.disk]+d.recorded, starts
			return true
		}
		return d.startsAtZero(z.at)
	})
	if err != nil {
		return nil, err
	}
	if d == nil {
		return z, z.salvage(errZipNoDirectory)
	}
	z.directory, z.records = d, d.records(z.at)
	return z, nil
}

type zipReader struct {
	at        io.ReaderAt
	size      int64
	starts    []int64 // of each volume, if there are several
	directory *zipDirectory
	records   *zipRecords // nil once they have been read
	last      int64       // the furthest local header listed so far
	names     legacyNames
	salvager  *zipSalvager
}

func (z *zipReader) Next() (Entry, error) {
	for z.salvager == nil {
		if z.records == nil {
			return Entry{}, io.EOF
		}
		file, err := z.nextFile()
		switch {
		case codec.IsEOF(err):
			z.records = nil
			return Unnamed(z.at, z.directory.end, z.size)
		case err != nil:
			if errors.Is(err, io.ErrUnexpectedEOF) {
				err = errZipDirectory
			}
			if err := z.salvage(err); err != nil {
				return Entry{}, err
			}
		default:
			z.last = max(z.last, file.offset)
			if file.regular() {
				return file.entry(z.at), nil
			}
		}
	}
	return z.salvager.Next()
}

func (z *zipReader) nextFile() (*zipFile, error) {
	file, err := z.records.next()
	switch {
	case err != nil:
		return nil, err
	case z.starts == nil:
		file.offset += z.directory.shift()
	case file.disk < len(z.starts):
		file.offset += z.starts[file.disk]
	default:
		return nil, errZipDirectory
	}
	if z.names.awaitSample(file) {
		z.names.sampleZip(file, z.directory.records(z.at).next)
	}
	file.decodeName(&z.names)
	return file, nil
}

// awaitSample reports whether file's is the first name that needs a code page.
func (n *legacyNames) awaitSample(file *zipFile) bool {
	return !file.unicode && len(n.sample) == 0 && isLegacy(file.name)
}

// sampleZip shows the detector file's name, and those of a second listing.
func (n *legacyNames) sampleZip(file *zipFile, next func() (*zipFile, error)) {
	for err := error(nil); err == nil && (file.unicode || n.add(file.name)); {
		file, err = next() // the real listing reports the error
	}
}

// zipRecords steps through a central directory.
type zipRecords struct {
	in       *bufio.Reader
	unlisted uint16 // records to come, modulo 65,536 as some writers count them
	fields   []byte
}

func (d *zipDirectory) records(at io.ReaderAt) *zipRecords {
	size := d.size
	if d.start < 0 {
		size = 0
	}
	return &zipRecords{in: bufio.NewReader(io.NewSectionReader(at, max(d.start, 0), size)), unlisted: d.count}
}

func (r *zipRecords) next() (*zipFile, error) {
	var h [zipCentralSize]byte
	if _, err := io.ReadFull(r.in, h[:]); err != nil {
		if codec.IsEOF(err) && r.unlisted != 0 {
			err = errZipDirectory
		}
		return nil, err
	}
	r.unlisted--
	if string(h[:4]) != zipCentral {
		return nil, errZipDirectory
	}
	nameLen, extraLen := u16(h[28:]), u16(h[30:])
	r.fields = append(r.fields[:0], make([]byte, nameLen+extraLen+u16(h[32:]))...)
	if err := codec.ReadFull(r.in, r.fields); err != nil {
		return nil, err
	}
	file := parseZipFile(h[8:], u32(h[42:]), r.fields[:nameLen], r.fields[nameLen:][:extraLen])
	if disk := u16(h[34:]); disk != math.MaxUint16 {
		file.disk = disk
	}
	const unix, macOS = 3, 19
	if h[5] == unix || h[5] == macOS {
		file.mode = u16(h[40:])
	}
	return file, nil
}

// salvage turns to the local headers after those already listed.
func (z *zipReader) salvage(damage error) error {
	z.salvager = &zipSalvager{at: z.at, size: z.size, pos: max(z.last, 0), damage: damage, names: &z.names}
	if z.last >= 0 {
		if _, err := z.salvager.nextFile(); err != nil {
			return err
		}
	}
	return nil
}
