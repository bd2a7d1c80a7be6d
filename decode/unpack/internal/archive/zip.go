package archive

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/u16find/u16find/decode/unpack/internal/codec"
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
	at, size := src.At, src.Size
	z := &zipReader{at: at, size: size, last: -1}
	buf := make([]byte, min(size, zipScanSize))
	for stop := size; stop >= zipEndSize; stop -= zipScanSize - zipEndSize + 1 {
		start := max(stop-zipScanSize, 0)
		chunk := buf[:stop-start]
		if err := readAt(at, chunk, start); err != nil {
			return nil, err
		}
		for i := len(chunk) - zipEndSize + 1; ; {
			if i = bytes.LastIndex(chunk[:i+len(zipEnd)-1], []byte(zipEnd)); i < 0 {
				break
			}
			if ok, err := z.useEnd(chunk[i:], start+int64(i)); ok || err != nil {
				return z, err
			}
		}
	}
	return z, z.salvage(errZipNoDirectory)
}

type zipReader struct {
	at        io.ReaderAt
	size      int64
	directory *bufio.Reader // nil once it has been read
	unlisted  uint16        // records to come, modulo 65,536 as some writers count them
	end       int64         // of the archive, comment included
	last      int64         // the furthest local header listed so far
	salvager  *zipSalvager
	fields    []byte
}

// useEnd adopts the end record at offset if it sits right after the directory
// that it describes. That of a nested or appended archive does not.
func (z *zipReader) useEnd(record []byte, offset int64) (bool, error) {
	size, start, stop := u32(record[12:]), u32(record[16:]), offset
	count := u16(record[10:])
	if offset >= zipLocatorSize+zipEnd64Size {
		var b [zipEnd64Size]byte
		if err := readAt(z.at, b[:zipLocatorSize], offset-zipLocatorSize); err != nil {
			return false, err
		}
		if at := u64(b[8:]); string(b[:4]) == zipLocator && at >= 0 && at <= offset-zipLocatorSize-zipEnd64Size {
			if err := readAt(z.at, b[:], at); err != nil {
				return false, err
			}
			// Unless it is the record just before the locator, it belongs to
			// an earlier archive of the same shape.
			if string(b[:4]) == zipEnd64 && at+12+u64(b[4:]) == offset-zipLocatorSize {
				size, start, stop, count = u64(b[40:]), u64(b[48:]), at, u16(b[32:])
			}
		}
	}
	if start < 0 || size < 0 || start+size != stop || size == 0 && start > 0 {
		return false, nil
	}
	z.directory = bufio.NewReader(io.NewSectionReader(z.at, start, size))
	z.unlisted = uint16(count)
	z.end = offset + zipEndSize + int64(u16(record[20:]))
	return true, nil
}

func (z *zipReader) Next() (Entry, error) {
	for z.salvager == nil {
		if z.directory == nil {
			return Entry{}, io.EOF
		}
		file, err := z.nextRecord()
		switch {
		case codec.IsEOF(err):
			z.directory = nil
			return trailer(z.at, z.end, z.size)
		case err != nil:
			if errors.Is(err, io.ErrUnexpectedEOF) {
				err = errZipDirectory
			}
			if err := z.salvage(err); err != nil {
				return Entry{}, err
			}
		default:
			if z.last = max(z.last, file.offset); file.regular() {
				return file.entry(z.at), nil
			}
		}
	}
	return z.salvager.Next()
}

func (z *zipReader) nextRecord() (*zipFile, error) {
	var h [zipCentralSize]byte
	if _, err := io.ReadFull(z.directory, h[:]); err != nil {
		if codec.IsEOF(err) && z.unlisted != 0 {
			err = errZipDirectory
		}
		return nil, err
	}
	z.unlisted--
	if string(h[:4]) != zipCentral {
		return nil, errZipDirectory
	}
	nameLen, extraLen := u16(h[28:]), u16(h[30:])
	z.fields = append(z.fields[:0], make([]byte, nameLen+extraLen+u16(h[32:]))...)
	if err := codec.ReadFull(z.directory, z.fields); err != nil {
		return nil, err
	}
	file := parseZipFile(h[8:], u32(h[42:]), z.fields[:nameLen], z.fields[nameLen:][:extraLen])
	const unix, macOS = 3, 19
	if h[5] == unix || h[5] == macOS {
		file.mode = u16(h[40:])
	}
	return file, nil
}

// salvage turns to the local headers after those already listed.
func (z *zipReader) salvage(damage error) error {
	z.salvager = &zipSalvager{at: z.at, size: z.size, pos: max(z.last, 0), damage: damage}
	if z.last >= 0 {
		if _, err := z.salvager.nextFile(); err != nil {
			return err
		}
	}
	return nil
}
