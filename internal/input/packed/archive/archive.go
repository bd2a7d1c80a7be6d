// Package archive lists the regular files of archives. Each format is a row of
// [Formats], and has files of its own.
package archive

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

// A Reader steps through an archive.
type Reader interface {
	// Next returns the next entry, or io.EOF. Any error ends the archive.
	Next() (Entry, error)
}

// A Source is the bytes of an archive.
type Source struct {
	// In is set for a Streamed format.
	In io.Reader
	// At is set for the others, and also when a Streamed one is a file.
	At   io.ReaderAt
	Size int64
	// Volumes is the files that At joins, in order.
	Volumes []Volume
	// Compressed says that In comes from a decoder, which would notice a cut.
	Compressed bool
	// Files is set if the archive is the payload of an rpm, and may need them.
	Files RpmFiles
	// Pages, if any, are the only code pages that names may be in.
	Pages []charset.Encoding
	// Decoder is for the reader's own use, and then for entries opened in turn.
	Decoder *Decoder
}

// SetVolumes makes the source read from the given volumes.
func (s *Source) SetVolumes(volumes []Volume) {
	s.Volumes, s.At, s.Size = volumes, volumes[0].At, volumes[0].Size
	if len(volumes) > 1 {
		whole := join(volumes)
		s.At, s.Size = whole, whole.size
	}
}

// An Entry is a regular file, or, with no name, bytes that belong to no file.
type Entry struct {
	Name string
	// Path is set if Name can have separators other than the slash.
	Path string
	// Verbatim says that the data is not to be taken for the format it starts with.
	Verbatim bool
	// Expands says that the data can be larger than its place in the archive,
	// and that no kit counts it.
	Expands bool
	// Size is the size that a zip directory declares, and otherwise zero.
	Size int64
	// Length is the size of the data, if it is known ahead, and otherwise zero.
	Length int64
	// At is set if the data can be read at any offset, up to Length.
	At io.ReaderAt
	// Files is for the Source of the archive that the data holds.
	Files RpmFiles
	// Folder holds the data, in a Solid archive.
	Folder Folder
	// Open returns the data. It stays valid after the next call of Next if the
	// archive is Independent or the reader has Folders.
	Open func(*Decoder) (io.Reader, error)
}

// Folders is a Reader whose folders can be decoded independently.
type Folders interface {
	// Folders returns their number, and the size of all their data.
	Folders() (count int, size int64)
}

// ErrEncrypted reports data that needs a password.
var ErrEncrypted = errors.New("encrypted")

// ErrHardLink reports a hard link whose data is stored under another name,
// where it cannot be read again.
var ErrHardLink = errors.New("hard link whose target cannot be read again")

func tooLarge(size int64) error { return fmt.Errorf("header of %d bytes is too large", size) }

var errHeader = errors.New("corrupt header")

func unsupported(method string) error {
	return errors.New("unsupported compression method " + method)
}

// stored makes the entry for data that needs no decoding.
func stored(name string, data io.Reader) Entry {
	entry := Entry{Name: name, Open: func(*Decoder) (io.Reader, error) { return data, nil }}
	if sized, ok := data.(*exact); ok {
		entry.Length = sized.left
	}
	return entry
}

// Unnamed makes the entry for the bytes from start to end, which belong to no
// file. It returns io.EOF if they are only padding.
func Unnamed(at io.ReaderAt, start, end int64) (Entry, error) {
	if start > end {
		return Entry{}, io.ErrUnexpectedEOF
	}
	if _, err := codec.SkipZeros(bufio.NewReader(io.NewSectionReader(at, start, end-start))); err != nil {
		return Entry{}, err
	}
	return section(at, start, end), nil
}

func section(at io.ReaderAt, start, end int64) Entry {
	return Entry{At: io.NewSectionReader(at, start, end-start), Length: end - start, Open: func(*Decoder) (io.Reader, error) {
		return io.NewSectionReader(at, start, end-start), nil
	}}
}

// refused makes the entry for data that cannot be had.
func refused(name string, cause error) Entry {
	return Entry{Name: name, Open: func(*Decoder) (io.Reader, error) { return nil, cause }}
}

// hardLink makes the entry for a further name of data in a Streamed archive.
// Only one that is a file can go back to it.
func hardLink(name string, src *Source, open func(*Decoder) (io.Reader, error)) Entry {
	if src.At == nil {
		return refused(name, ErrHardLink)
	}
	return Entry{Name: name, Expands: true, Open: open}
}

func readAt(at io.ReaderAt, p []byte, offset int64) error {
	if offset < 0 {
		return io.ErrUnexpectedEOF
	}
	if n, err := at.ReadAt(p, offset); n < len(p) {
		return codec.Unexpected(err)
	}
	return nil
}

// exact reads a known number of bytes from a longer stream. It reports the
// end along with the last of them, which spares its callers a wait.
type exact struct {
	r    io.Reader
	left int64
}

func (e *exact) Read(p []byte) (int, error) {
	if e.left == 0 {
		return 0, io.EOF
	}
	n, err := e.r.Read(p[:min(int64(len(p)), e.left)])
	e.left -= int64(n)
	if e.left == 0 && err == nil {
		return n, io.EOF
	}
	if e.left > 0 {
		err = codec.Unexpected(err)
	}
	return n, err
}

// checked compares the CRC-32 of r with want when r ends.
type checked struct {
	r         io.Reader
	got, want uint32
}

func (c *checked) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.got = crc32.Update(c.got, crc32.IEEETable, p[:n])
	if codec.IsEOF(err) && c.got != c.want {
		err = codec.ErrChecksum
	}
	return n, err
}
