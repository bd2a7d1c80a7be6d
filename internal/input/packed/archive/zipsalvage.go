package archive

import (
	"bytes"
	"io"
	"math"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

// zipSalvager lists members by walking their local headers.
type zipSalvager struct {
	at     io.ReaderAt
	size   int64
	pos    int64 // where the search for the next header starts
	damage error // reported after the last member
	names  *legacyNames
	buf    []byte
}

func (s *zipSalvager) Next() (Entry, error) {
	for {
		file, err := s.nextFile()
		if err != nil {
			return Entry{}, err
		}
		if s.names.awaitSample(file) {
			ahead := *s
			s.names.sampleZip(file, ahead.nextFile)
		}
		file.decodeName(s.names)
		if file.regular() {
			return file.entry(s.at), nil
		}
	}
}

func (s *zipSalvager) nextFile() (*zipFile, error) {
	offset, err := s.scan(s.pos, func(_ int64, _, from []byte) bool { return bytes.HasPrefix(from, []byte(zipLocal)) })
	if err != nil {
		return nil, err
	}
	if s.size-offset < zipLocalSize {
		return nil, s.damage
	}
	var h [zipLocalSize]byte
	if err := readAt(s.at, h[:], offset); err != nil {
		return nil, err
	}
	nameLen := u16(h[26:])
	fields := make([]byte, nameLen+u16(h[28:]))
	start := offset + zipLocalSize + int64(len(fields))
	if start > s.size {
		return nil, s.damage
	}
	if err := readAt(s.at, fields, offset+zipLocalSize); err != nil {
		return nil, err
	}
	file := parseZipFile(h[6:], 0, fields[:nameLen], fields[nameLen:])
	file.offset = offset
	if file.flags&zipHasDescriptor != 0 {
		err = s.findDescriptor(file, start)
	}
	s.pos = start + min(file.stored, s.size-start)
	return file, err
}

// findDescriptor fills in the sizes and checksum that a streaming writer put
// after the data. The descriptor is known by giving its own distance from
// start, and either by its signature or by that of the record after it.
func (s *zipSalvager) findDescriptor(file *zipFile, start int64) error {
	file.stored, file.size = s.size-start, codec.UnknownSize
	adopt := func(fields []byte, stored int64, wide bool) bool {
		switch {
		case wide && len(fields) >= 20 && u64(fields[4:]) == stored:
			file.size = u64(fields[12:]) & math.MaxInt64
		case !wide && len(fields) >= 12 && u32(fields[4:]) == stored:
			file.size = u32(fields[8:])
		default:
			return false
		}
		file.crc, file.stored = uint32(u32(fields)), stored
		return true
	}
	_, err := s.scan(start, func(pos int64, before, from []byte) bool {
		stored := pos - start
		if fields, ok := bytes.CutPrefix(from, []byte(zipDescriptor)); ok {
			// An empty member's narrow descriptor can pass for a wide one.
			wide := len(fields) >= 20 && string(fields[12:14]) != "PK"
			return adopt(fields, stored, wide) || adopt(fields, stored, !wide)
		}
		if !bytes.HasPrefix(from, []byte(zipLocal)) && !bytes.HasPrefix(from, []byte(zipCentral)) {
			return false
		}
		return len(before) >= 12 && adopt(before[len(before)-12:], stored-12, false) ||
			len(before) >= 20 && adopt(before[len(before)-20:], stored-20, true)
	})
	return err
}

// scan returns the first offset from start of a "PK" that match accepts, or
// the archive's size. Match sees at least a descriptor's worth of bytes on
// either side, where there are that many.
func (s *zipSalvager) scan(start int64, match func(pos int64, before, from []byte) bool) (int64, error) {
	const margin = 24
	if s.buf == nil {
		s.buf = make([]byte, zipScanSize+2*margin)
	}
	for pos := start; pos < s.size; pos += zipScanSize {
		base := max(pos-margin, start)
		chunk := s.buf[:min(pos+zipScanSize+margin, s.size)-base]
		if err := readAt(s.at, chunk, base); err != nil {
			return 0, err
		}
		for i := int(pos - base); ; i++ {
			next := bytes.Index(chunk[i:], []byte("PK"))
			i += next
			if next < 0 || base+int64(i) >= pos+zipScanSize {
				break
			}
			if match(base+int64(i), chunk[:i], chunk[i:]) {
				return base + int64(i), nil
			}
		}
	}
	return s.size, nil
}
