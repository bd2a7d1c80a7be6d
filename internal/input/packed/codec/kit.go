// Package codec decodes compressed streams. Each decoder handles exactly one
// stream and leaves its input at the byte after it, delivers what it has
// before it waits for more input, and asks before it allocates a window.
package codec

import (
	"bufio"
	"fmt"
	"io"
	"math"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
)

// bufferSize makes system calls rare and leaves most of L2 to the window.
const bufferSize = 64 << 10

// Limits is how a kit's owner bounds what the kit does.
type Limits interface {
	// Reserve is told the size of each window before it is allocated, and
	// may wait or refuse. A new size replaces the previous one.
	Reserve(size int64) error
	// Expand is told of each n bytes decoded, and may stop the work.
	Expand(n int) error
	// Borrow asks for memory to decode ahead in, which the work can do without,
	// so it never waits. A size that is granted replaces the previous one.
	Borrow(size int64) bool
}

// A Kit decodes one stream at a time, and keeps its buffers and decoders for
// the next. It is not safe for concurrent use.
type Kit struct {
	Limits Limits
	// Dicts are the zstd dictionaries, fixed before the first use.
	Dicts [][]byte
	// Threads may be set if the input can be read ahead. It is called when there
	// is work to share, and returns how many goroutines may take part.
	Threads func() int

	in         *bufio.Reader
	flate      io.ReadCloser
	zstd       *zstd.Decoder
	zstdWindow uint64 // the largest that the zstd decoder has allocated
	lz4        lz4Buffers
	lzma       *lzmaDecoder
	bzip2      *bzip2Parser
	relay      *relay // of the latest stream that had one
}

// Buffer returns the kit's input buffer, emptied and reading from r.
func (k *Kit) Buffer(r io.Reader) *bufio.Reader {
	if k.in == nil {
		k.in = bufio.NewReaderSize(nil, bufferSize)
	}
	k.in.Reset(r)
	return k.in
}

// Idle gives up the kit's window, and drops what it should not keep alive.
func (k *Kit) Idle() {
	_ = k.Limits.Reserve(0) // giving back cannot be refused
	if k.zstdWindow > keptZstdWindow {
		k.zstd, k.zstdWindow = nil, 0
	}
	if k.lzma != nil && cap(k.lzma.ring) > keptWindow {
		k.lzma = nil
	}
	if k.bzip2 != nil {
		k.bzip2.idle()
	}
	if k.relay != nil {
		k.relay.abandon()
		k.relay = nil
	}
}

// Detach parts the kit from its input and its limits, for another owner.
func (k *Kit) Detach() {
	k.Idle()
	if k.in != nil {
		k.in.Reset(nil)
	}
	k.Limits, k.Threads = nil, nil
}

// Metered returns r with its output reported to limits.
func Metered(r io.Reader, limits Limits) io.Reader { return &metered{r, limits} }

type metered struct {
	r      io.Reader
	limits Limits
}

func (m *metered) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	if stop := m.limits.Expand(n); stop != nil {
		err = stop
	}
	return n, err
}

func (k *Kit) reserve(size uint64) error {
	if err := k.Limits.Reserve(int64(min(size, math.MaxInt64))); err != nil {
		return err
	}
	if size > math.MaxInt/2+1 {
		return fmt.Errorf("a window of %d bytes does not fit this platform's address space", size)
	}
	return nil
}

// Deflate decodes a raw deflate stream.
func (k *Kit) Deflate(in *bufio.Reader) (io.Reader, error) {
	if reusable, ok := k.flate.(flate.Resetter); ok {
		return k.flate, reusable.Reset(in, nil)
	}
	k.flate = flate.NewReader(in)
	return k.flate, nil
}
