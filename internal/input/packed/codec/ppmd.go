package codec

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/stangelandcl/ppmd"
)

// PPMd decodes 7z's variant of PPMd, whose model counts as a window.
func (k *Kit) PPMd(in *bufio.Reader, props []byte, size int64) (io.Reader, error) {
	if len(props) < 5 {
		return nil, errors.New("bad PPMd properties")
	}
	memory := binary.LittleEndian.Uint32(props[1:])
	if err := k.reserve(uint64(memory)); err != nil {
		return nil, err
	}
	r := &ppmdReader{feed: ppmdFeed{in: in}}
	var err error
	r.out, err = ppmd.NewH7zReader(&r.feed, int(props[0]), int(memory), int(min(size, math.MaxInt)))
	return r, cmp.Or(r.feed.err, err)
}

type ppmdReader struct {
	feed ppmdFeed
	out  ppmd.Reader
}

// Read goes a byte at a time, to stop at the first that lacked its input.
func (r *ppmdReader) Read(p []byte) (n int, err error) {
	for ; n < len(p); n++ {
		_, err := r.out.Read(p[n : n+1])
		if err = cmp.Or(r.feed.err, err); err != nil {
			return n, err
		}
	}
	return n, nil
}

// ppmdFeed keeps read errors from the library, which would carry on with a
// broken state, and gives it zeros instead.
type ppmdFeed struct {
	in  *bufio.Reader
	err error
}

func (f *ppmdFeed) Read(p []byte) (int, error) {
	if f.err == nil {
		f.err = ReadFull(f.in, p)
	}
	if f.err != nil {
		clear(p)
	}
	return len(p), nil
}
