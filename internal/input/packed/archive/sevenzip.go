package archive

import (
	"fmt"
	"hash/crc32"
	"io"
	"math"
)

const (
	sevenStartSize = 32
	// maxSevenHeader bounds the file list, which 7z stores by column and so
	// must be held whole. It allows about two million files.
	maxSevenHeader = 256 << 20
)

// newSevenZip reads a 7z archive. Data is decoded only as far as the last
// entry that is opened.
func newSevenZip(src *Source) (Reader, error) {
	at, size := src.At, src.Size
	var start [sevenStartSize]byte
	if err := readAt(at, start[:], 0); err != nil {
		return nil, err
	}
	offset, length, ok := parseSevenStart(start[:])
	if !ok {
		return nil, errHeader
	}
	if offset > size-sevenStartSize || length > size-sevenStartSize-offset {
		return nil, io.ErrUnexpectedEOF
	}
	offset += sevenStartSize
	z := &sevenReader{at: at, size: size, end: offset + length}
	if length == 0 {
		return z, nil
	}
	defer src.Decoder.Idle()
	return z, z.readHeader(src.Decoder, &checked{r: io.NewSectionReader(at, offset, length), want: uint32(u32(start[28:]))}, length)
}

// parseSevenStart returns where the header is, counting from the end of start.
func parseSevenStart(start []byte) (offset, length int64, ok bool) {
	if len(start) < sevenStartSize {
		return 0, 0, false
	}
	offset, length = u64(start[12:]), u64(start[20:])
	return offset, length, crc32.ChecksumIEEE(start[12:sevenStartSize]) == uint32(u32(start[8:])) && offset >= 0 && length >= 0
}

func sevenExtent(v Volume) int64 {
	offset, length, ok := parseSevenStart(v.Head())
	if !ok {
		return 0
	}
	return sevenStartSize + min(offset, v.Size) + min(length, v.Size)
}

func sevenIsComplete(at io.ReaderAt, size int64) bool {
	offset, length, _ := parseSevenStart(readSome(at, 0, sevenStartSize))
	return size >= sevenStartSize && offset <= size-sevenStartSize-length
}

type sevenReader struct {
	at        io.ReaderAt
	size, end int64
	files     sevenFiles
	streams   []sevenStream // of the files not yet listed
}

// readHeader reads the header, which may first have to be decoded itself.
func (z *sevenReader) readHeader(d *Decoder, r io.Reader, length int64) error {
	for range 2 {
		if length > maxSevenHeader {
			return tooLarge(length)
		}
		raw, err := io.ReadAll(r)
		if err != nil {
			return fmt.Errorf("header: %w", err)
		}
		p := &sevenParser{rest: raw, at: z.at}
		if p.accept(idHeader) {
			z.streams, z.files = p.header()
			return p.err
		}
		p.expect(idEncodedHeader)
		streams := p.streams()
		if p.err != nil || len(streams) != 1 {
			return errHeader
		}
		if r, err = streams[0].open(d); err != nil {
			return fmt.Errorf("header: %w", err)
		}
		length = streams[0].size
	}
	return errHeader
}

func (z *sevenReader) Next() (Entry, error) {
	for z.files.listed < z.files.count {
		name, hasStream, regular := z.files.next()
		if !hasStream {
			if regular {
				return stored(name, &exact{}), nil
			}
			continue
		}
		if len(z.streams) == 0 {
			return Entry{}, errHeader
		}
		stream := z.streams[0]
		z.streams = z.streams[1:]
		if regular {
			return Entry{Name: name, Length: stream.size, Folder: stream.folder, Open: stream.open}, nil
		}
	}
	if len(z.streams) > 0 {
		return Entry{}, errHeader
	}
	end := z.end
	z.end = z.size
	return Unnamed(z.at, end, z.size)
}

func (z *sevenReader) Folders() (count int, size int64) {
	for i, s := range z.streams {
		if i == 0 || s.folder != z.streams[i-1].folder {
			count++
			size += min(s.folder.root.size, math.MaxInt64-size)
		}
	}
	return count, size
}

func (s sevenStream) open(d *Decoder) (io.Reader, error) {
	data, err := d.section(s.folder, s.offset, s.size)
	if err == nil && s.crc.known {
		data = &checked{r: data, want: s.crc.value}
	}
	return data, err
}
