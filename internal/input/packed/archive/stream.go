package archive

import (
	"bufio"
	"io"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

// maxMetadata bounds a name, a table of names, an extended header and a sparse
// map, all of which are held in memory. It allows about a million sparse extents.
const maxMetadata = 16 << 20

// A stream is the input of an archive in which headers and data alternate.
type stream struct {
	in      *bufio.Reader
	source  counted
	data    exact // what is left of the current member
	padding int64
	// file is set if the stream is of a file that nothing else is reading from
	// the start, so that it may jump over data.
	file *io.SectionReader
}

type counted struct {
	r io.Reader
	n int64
}

func (c *counted) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	c.n += int64(n)
	return n, err
}

func newStream(src *Source) *stream {
	s := &stream{source: counted{r: src.In}}
	s.in = src.Decoder.kit().Buffer(&s.source)
	return s
}

// streamAt returns a second stream of an archive that is a file, from offset.
func streamAt(src *Source, offset int64) *stream {
	s := &stream{in: bufio.NewReader(nil), file: io.NewSectionReader(src.At, 0, src.Size)}
	s.jump(offset)
	return s
}

func (s *stream) jump(offset int64) {
	s.source = counted{io.NewSectionReader(s.file, offset, s.file.Size()-offset), offset}
	s.in.Reset(&s.source)
}

// offset returns the position of the next byte in the archive.
func (s *stream) offset() int64 { return s.source.n - int64(s.in.Buffered()) }

// begin makes the next size bytes the current member, padded to a multiple of unit.
func (s *stream) begin(size, unit int64) {
	s.data, s.padding = exact{s.in, size}, -size&(unit-1)
}

// finish moves past the current member.
func (s *stream) finish() error {
	for _, n := range [...]int64{s.data.left, s.padding} {
		if s.file != nil && n > int64(s.in.Buffered()) && n <= s.file.Size()-s.offset() {
			s.jump(s.offset() + n)
			continue
		}
		for ; n > 0; n -= 1 << 30 {
			if _, err := s.in.Discard(int(min(n, 1<<30))); err != nil {
				return codec.Unexpected(err)
			}
		}
	}
	s.data.left, s.padding = 0, 0
	return nil
}

// metadata returns all of the current member, which describes others.
func (s *stream) metadata() ([]byte, error) {
	if s.data.left > maxMetadata {
		return nil, tooLarge(s.data.left)
	}
	return io.ReadAll(&s.data)
}

// rest returns what is left of the stream as an entry with no name. That
// follows damage too, since it may still be readable.
func (s *stream) rest() Entry { return stored("", s.in) }
