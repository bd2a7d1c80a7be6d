package archive

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/u16find/u16find/decode/unpack/internal/codec"
)

const (
	sevenStartSize = 32
	// maxSevenHeader bounds the file list, which 7z stores by column and so
	// must be held whole. It allows about two million files.
	maxSevenHeader = 256 << 20
)

var errSevenHeader = errors.New("corrupt header")

// NewSevenZip reads a 7z archive, with kits that it keeps until it is done.
// Data is decoded only as far as the last entry that is opened.
func NewSevenZip(at io.ReaderAt, size int64, newKit func() *codec.Kit) (Reader, error) {
	var start [sevenStartSize]byte
	if err := readAt(at, start[:], 0); err != nil {
		return nil, err
	}
	offset, length := u64(start[12:]), u64(start[20:])
	if crc32.ChecksumIEEE(start[12:]) != uint32(u32(start[8:])) || offset < 0 || length < 0 {
		return nil, errSevenHeader
	}
	if offset > size-sevenStartSize || length > size-sevenStartSize-offset {
		return nil, io.ErrUnexpectedEOF
	}
	offset += sevenStartSize
	z := &sevenReader{decoder: folderDecoder{at: at, newKit: newKit}, size: size, end: offset + length}
	if length == 0 {
		return z, nil
	}
	return z, z.readHeader(&checked{r: io.NewSectionReader(at, offset, length), want: uint32(u32(start[28:]))}, length)
}

type sevenReader struct {
	decoder   folderDecoder
	size, end int64
	files     sevenFiles
	streams   []sevenStream // of the files not yet listed

	folder *sevenFolder // the one being decoded
	data   io.Reader
	pos    int64 // in data
	err    error // why data can go no further
}

// readHeader reads the header, which may first have to be decoded itself.
func (z *sevenReader) readHeader(r io.Reader, length int64) error {
	for range 2 {
		if length > maxSevenHeader {
			return fmt.Errorf("header of %d bytes is too large", length)
		}
		raw, err := io.ReadAll(r)
		if err != nil {
			return fmt.Errorf("header: %w", err)
		}
		p := &sevenParser{rest: raw}
		if p.accept(idHeader) {
			z.streams, z.files = p.header()
			return p.err
		}
		p.expect(idEncodedHeader)
		streams := p.streams()
		if p.err != nil || len(streams) != 1 {
			return errSevenHeader
		}
		if r, err = z.open(streams[0]); err != nil {
			return fmt.Errorf("header: %w", err)
		}
		length = streams[0].size
	}
	return errSevenHeader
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
			return Entry{}, errSevenHeader
		}
		stream := z.streams[0]
		if z.streams = z.streams[1:]; regular {
			return Entry{Name: name, Open: func(func() *codec.Kit) (io.Reader, error) { return z.open(stream) }}, nil
		}
	}
	if len(z.streams) > 0 {
		return Entry{}, errSevenHeader
	}
	end := z.end
	z.end = z.size
	return trailer(z.decoder.at, end, z.size)
}

func (z *sevenReader) open(s sevenStream) (io.Reader, error) {
	if z.folder != s.folder {
		z.folder, z.pos = s.folder, 0
		z.data, z.err = z.decoder.open(s.folder)
	}
	if _, err := io.CopyN(io.Discard, z, s.offset-z.pos); err != nil {
		return nil, codec.Unexpected(err)
	}
	var data io.Reader = &exact{z, s.size}
	if s.crc.known {
		data = &checked{r: data, want: s.crc.value}
	}
	return data, nil
}

// Read reads the current folder. Its damage is that of every later file in it.
func (z *sevenReader) Read(p []byte) (n int, err error) {
	if z.err == nil {
		z.err = errors.New("an earlier member could not be decoded") // stands if the decoder panics
		n, z.err = z.data.Read(p)
		z.pos += int64(n)
	}
	return n, z.err
}
