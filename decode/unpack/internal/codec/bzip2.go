package codec

import (
	"bufio"
	"compress/bzip2"
	"io"
	"strings"
)

const (
	bzip2EndMark = 0x177245385090 // 48 bits, at any bit offset
	// bzip2Probe is the most that the library reads after a stream before it
	// knows whether another follows.
	bzip2Probe = 4
)

// Bzip2 decodes a bzip2 stream, and any that follow it directly.
func Bzip2(in *bufio.Reader) io.Reader {
	feed := &bzip2Feed{in: in}
	return &bzip2Reader{feed: feed, out: bzip2.NewReader(feed)}
}

type bzip2Reader struct {
	feed *bzip2Feed
	out  io.Reader
}

func (r *bzip2Reader) Read(p []byte) (int, error) {
	n, err := r.out.Read(p)
	if err != nil && r.feed.probed > 0 && !strings.Contains(err.Error(), "checksum") {
		err = io.EOF
	}
	return n, err
}

// bzip2Feed lends the library the bytes after an end mark without consuming
// them, because it rejects whatever is not another stream.
type bzip2Feed struct {
	in     *bufio.Reader
	recent uint64 // the last eight bytes
	toEnd  int    // one more than the bytes left of a stream whose end mark was seen
	probed int    // bytes lent
}

func (f *bzip2Feed) ReadByte() (byte, error) {
	if f.toEnd == 1 {
		if f.probed < bzip2Probe {
			next, err := f.in.Peek(f.probed + 1)
			if err != nil {
				return 0, err
			}
			f.probed++
			return next[f.probed-1], nil
		}
		_, _ = f.in.Discard(f.probed) // already buffered
		f.toEnd, f.probed = 0, 0
	}
	c, err := f.in.ReadByte()
	if err != nil {
		return 0, err
	}
	f.toEnd = max(f.toEnd-1, 0)
	f.recent = f.recent<<8 | uint64(c)
	for shift := range 8 {
		if f.recent>>shift&(1<<48-1) == bzip2EndMark {
			f.toEnd = 1 + 4 // the checksum and its padding end four bytes on
		}
	}
	return c, nil
}

// Read is there for the library's signature: it only calls ReadByte.
func (f *bzip2Feed) Read(p []byte) (n int, err error) {
	if len(p) == 0 {
		return 0, nil
	}
	if p[0], err = f.ReadByte(); err != nil {
		return 0, err
	}
	return 1, nil
}
