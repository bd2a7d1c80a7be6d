package codec

import (
	"bufio"
	"bytes"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/u16find/u16find/decode/unpack/internal/magic"
)

const (
	zstdBlock = 128 << 10 // the most that one block decodes to
	// maxBatchFrame admits the frames that pzstd writes at its usual levels.
	// A larger frame is decoded as a stream, in the memory of its window.
	maxBatchFrame = 8<<20 + zstdBlock
	// batchTarget makes a batch of small frames worth a goroutine.
	batchTarget = 1 << 20
	// maxWorkers bounds the batches in memory, at a speed that already
	// matches a search of their output.
	maxWorkers = 4
)

// A batch is a run of whole zstd frames, decoded in memory.
type batch struct {
	decoder      *zstd.Decoder
	stored, data []byte
	done         chan bool // receives whether data is sound
}

func (b *batch) decode() {
	ok := false
	defer func() {
		_ = recover() // the second attempt reports it
		b.done <- ok
	}()
	var err error
	b.data, err = b.decoder.DecodeAll(b.stored, b.data[:0])
	ok = err == nil
}

// frames decodes consecutive zstd frames in parallel. Whatever goes wrong is
// tried again as a stream, so that data and errors are as with one thread.
type frames struct {
	kit     *Kit
	in      *bufio.Reader
	workers int

	queue    []*batch
	current  *batch // being delivered
	spare    *batch
	out      io.Reader
	gathered bool // no more batches will be started

	// The frame that ended the run by being too large or cut short, if any.
	lastHeader zstd.Header
	last       io.Reader
}

func (f *frames) Read(p []byte) (n int, err error) {
	if f.out == nil {
		return 0, f.next()
	}
	if n, err = f.out.Read(p); IsEOF(err) {
		f.out, err = nil, nil
	}
	return n, err
}

func (f *frames) next() (err error) {
	if f.current != nil {
		f.spare, f.current = f.current, nil
	}
	// One batch more than there are workers keeps them busy during delivery.
	for !f.gathered && len(f.queue) <= f.workers {
		if err := f.start(); err != nil {
			return err
		}
	}
	switch {
	case len(f.queue) > 0:
		f.current, f.queue = f.queue[0], f.queue[1:]
		if <-f.current.done {
			f.out = bytes.NewReader(f.current.data)
		} else {
			f.out = &streams{kit: f.kit, in: bufio.NewReader(bytes.NewReader(f.current.stored))}
		}
	case f.last != nil:
		f.out, err = f.kit.zstdFrame(f.lastHeader, f.last, f.in)
		f.last = nil
	default:
		return io.EOF
	}
	return err
}

func (f *frames) start() (err error) {
	b := f.spare
	if f.spare = nil; b == nil {
		b = &batch{done: make(chan bool, 1)}
		if b.decoder, err = newZstd(f.kit.Dicts); err != nil {
			return err
		}
	}
	b.stored = b.stored[:0]
	bound := 0
	for !f.gathered && max(bound, len(b.stored)) < batchTarget {
		size, ok := f.gather(b)
		bound += size
		f.gathered = !ok
	}
	if len(b.stored) > 0 {
		const overrun = 64 // lets the library copy in whole vectors
		b.data = slices.Grow(b.data[:0], bound+overrun)
		f.queue = append(f.queue, b)
		go b.decode()
	}
	return nil
}

// gather adds the next frame to b, and returns the most it can decode to.
func (f *frames) gather(b *batch) (bound int, ok bool) {
	if format, _ := peekFormat(f.in); format != magic.Zstd && format != magic.Skippable {
		return 0, false
	}
	header, err := peekZstdHeader(f.in)
	if err == nil && header.Skippable {
		// Only one that is all there can be passed over without an error.
		whole, err := f.in.Peek(header.HeaderSize + int(min(header.SkippableSize, bufferSize)))
		if err == nil {
			_, _ = f.in.Discard(len(whole))
		}
		return 0, err == nil
	}
	if err != nil || !fitsBatch(header) || f.kit.reserve(zstdWindow(header)) != nil {
		return 0, false
	}
	feed, start := newZstdFeed(f.in, header), len(b.stored)
	for err == nil && bound <= maxBatchFrame && len(b.stored)-start <= maxBatchFrame {
		var n int
		b.stored = slices.Grow(b.stored, max(min(feed.left, zstdBlock), 1))
		n, err = feed.Read(b.stored[len(b.stored):cap(b.stored)])
		b.stored = b.stored[:len(b.stored)+n]
		if bound = feed.blocks * zstdBlock; header.HasFCS {
			bound = int(header.FrameContentSize)
		}
	}
	if IsEOF(err) && !header.HasCheckSum {
		return bound, true
	}
	if IsEOF(err) {
		if sum, err := f.in.Peek(4); err == nil {
			b.stored = append(b.stored, sum...)
			_, _ = f.in.Discard(4) // already buffered
			return bound, true
		}
	}
	f.lastHeader, f.last = header, io.MultiReader(bytes.NewReader(b.stored[start:]), feed)
	b.stored = b.stored[:start]
	return 0, false
}

func fitsBatch(header zstd.Header) bool {
	return header.FrameContentSize <= maxBatchFrame && zstdWindow(header) <= maxBatchFrame
}
