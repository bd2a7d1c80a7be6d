package codec

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"

	"github.com/ulikunitz/xz/lzma"
)

// UnknownSize stands for a decoded size that the container does not give.
const UnknownSize = -1

// lzmaWindow reserves a dictionary, which need be no larger than the data.
func (k *Kit) lzmaWindow(declared uint32, size int64) (int, error) {
	window := uint64(declared)
	if size >= 0 {
		window = min(window, uint64(size))
	}
	window = max(window, lzma.MinDictCap)
	return int(window), k.reserve(window)
}

// LZMA decodes a raw LZMA stream, given its five property bytes. A stream of
// UnknownSize must have an end mark.
func (k *Kit) LZMA(in *bufio.Reader, props []byte, size int64) (io.Reader, error) {
	if len(props) != 5 {
		return nil, errors.New("bad LZMA properties")
	}
	window, err := k.lzmaWindow(binary.LittleEndian.Uint32(props[1:]), size)
	if err != nil {
		return nil, err
	}
	header := binary.LittleEndian.AppendUint32([]byte{props[0]}, uint32(window))
	header = binary.LittleEndian.AppendUint64(header, uint64(size))
	feed := &lzmaFeed{header: header, in: in}
	out, err := lzma.ReaderConfig{DictCap: window}.NewReader(feed)
	if err != nil {
		return nil, cmp.Or(feed.err, Unexpected(err))
	}
	return &lzmaReader{feed: feed, out: out}, nil
}

// lzmaFeed puts the header of a .lzma file before a raw stream. It reports
// any failure as the end of input, after which the library lets go of what
// it has decoded.
type lzmaFeed struct {
	header []byte
	in     *bufio.Reader
	err    error
}

func (f *lzmaFeed) Read(p []byte) (int, error) {
	if len(f.header) == 0 {
		return f.in.Read(p)
	}
	n := copy(p, f.header)
	f.header = f.header[n:]
	return n, nil
}

func (f *lzmaFeed) ReadByte() (byte, error) {
	c, err := f.in.ReadByte()
	if err != nil {
		f.err = Unexpected(err)
		return 0, io.EOF
	}
	return c, nil
}

type lzmaReader struct {
	feed     *lzmaFeed
	out      *lzma.Reader
	draining bool
}

func (r *lzmaReader) Read(p []byte) (int, error) {
	n, err := r.out.Read(p)
	if err == nil || r.feed.err == nil {
		return n, err
	}
	if r.draining {
		return n, r.feed.err
	}
	r.draining = true
	return n, nil
}

// LZMA2 decodes a raw LZMA2 stream, given the byte that codes its dictionary
// size and, if it is known, its decoded size.
func (k *Kit) LZMA2(in *bufio.Reader, props []byte, size int64) (*LZMA2Reader, error) {
	if len(props) != 1 {
		return nil, errors.New("bad LZMA2 properties")
	}
	declared, err := lzma.DecodeDictCap(props[0])
	if err != nil {
		return nil, err
	}
	window, err := k.lzmaWindow(uint32(declared), size)
	if err != nil {
		return nil, err
	}
	r := &LZMA2Reader{feed: lzma2Feed{in: in}}
	r.out, err = lzma.Reader2Config{DictCap: window}.NewReader2(&r.feed)
	return r, err
}

// LZMA2Reader reads the data of an LZMA2 stream.
type LZMA2Reader struct {
	feed      lzma2Feed
	out       *lzma.Reader2
	delivered int64
	draining  bool
}

func (r *LZMA2Reader) Read(p []byte) (int, error) {
	// The library fills p, so asking for more than the chunks begun so far
	// hold would make it wait for input with data in hand.
	p = p[:min(int64(len(p)), max(r.feed.promised-r.delivered, 1))]
	before := *r.out
	n, err := r.out.Read(p)
	r.delivered += int64(n)
	switch {
	case err == nil:
		return n, nil
	case r.feed.err == nil && IsEOF(err) && !r.out.EOS():
		return n, io.ErrUnexpectedEOF
	case r.feed.err == nil:
		return n, err
	case r.draining:
		return n, r.feed.err
	}
	// The library's errors stick, which would strand what it decoded from a
	// chunk that was cut short. Its earlier value still leads to that data.
	*r.out, r.draining = before, true
	return n, nil
}

// lzma2Feed follows the chunk headers of the stream that it passes on. Like
// lzmaFeed, it reports any failure as the end of input.
type lzma2Feed struct {
	in       *bufio.Reader
	left     int   // bytes until the next chunk header
	consumed int64 // stored size of the chunks begun
	promised int64 // decoded size of the chunks begun
	err      error
}

func (f *lzma2Feed) Read(p []byte) (n int, err error) {
	if f.left == 0 && f.err == nil {
		f.err = Unexpected(f.nextChunk())
	}
	if f.err != nil {
		return 0, io.EOF
	}
	if len(p) == 1 { // how the library reads all compressed data
		if p[0], err = f.in.ReadByte(); err == nil {
			n = 1
		}
	} else {
		n, err = f.in.Read(p[:min(len(p), f.left)])
	}
	f.left -= n
	if err != nil {
		f.err = Unexpected(err)
		return n, io.EOF
	}
	return n, nil
}

func (f *lzma2Feed) nextChunk() error {
	const compressed, withProperties = 0x80, 0xc0
	header, err := f.in.Peek(1)
	if err != nil {
		return err
	}
	switch control := header[0]; {
	case control == 0:
		f.left = 1
	case control < compressed:
		if header, err = f.in.Peek(3); err != nil {
			return err
		}
		size := int(binary.BigEndian.Uint16(header[1:])) + 1
		f.left = 3 + size
		f.promised += int64(size)
	default:
		if header, err = f.in.Peek(5); err != nil {
			return err
		}
		f.left = 5 + int(binary.BigEndian.Uint16(header[3:])) + 1
		if control >= withProperties {
			f.left++
		}
		f.promised += int64(control&0x1f)<<16 + int64(binary.BigEndian.Uint16(header[1:])) + 1
	}
	f.consumed += int64(f.left)
	return nil
}
