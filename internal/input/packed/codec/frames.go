package codec

import (
	"bufio"
	"bytes"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"
)

const (
	zstdBlock = 128 << 10 // the most that one block decodes to
	// maxBatchFrame admits the frames that pzstd writes at its usual levels.
	// A larger frame is decoded as a stream, in the memory of its window.
	maxBatchFrame = 8<<20 + zstdBlock
	// batchTarget makes a batch of small frames worth a goroutine.
	batchTarget = 1 << 20
	// batchCost is the most that a batch holds, stored and decoded.
	batchCost = 2 * (batchTarget + maxBatchFrame + zstdBlock)
)

// Zstd decodes a zstd frame, and any that follow it directly.
func (k *Kit) Zstd(in *bufio.Reader) (io.Reader, error) {
	f := &frames{kit: k, in: in}
	f.relay = k.newRelay(f.next)
	return f.relay, nil
}

// frames cuts a run of zstd frames into batches, and frames that go alone.
type frames struct {
	kit    *Kit
	in     *bufio.Reader
	relay  *relay
	spares spares[batch]
	begun  bool
	unfit  *loneFrame // it ended the last batch by being too large or cut short
}

func (f *frames) next() (piece, error) {
	if lone := f.unfit; lone != nil {
		f.unfit = nil
		return lone, nil
	}
	if f.begun && !f.frameFollows() {
		return nil, io.EOF
	}
	header, err := peekZstdHeader(f.in)
	if err != nil {
		return nil, err
	}
	// The first frame goes alone, since most inputs have no second one.
	if !f.begun || !fitsBatch(header) || !f.relay.share(batchCost) {
		f.begun = true
		return &loneFrame{frames: f, header: header, stored: newZstdFeed(f.in, header)}, nil
	}
	b := f.spares.take()
	*b = batch{frames: f, decoder: b.decoder, stored: b.stored[:0], data: b.data[:0]}
	for f.gather(b, header) && max(b.bound, len(b.stored)) < batchTarget && f.frameFollows() {
		header, err = peekZstdHeader(f.in)
		if err != nil || !fitsBatch(header) {
			break
		}
	}
	return b, nil
}

// frameFollows passes over small skippable frames, such as pzstd puts between
// the others. It waits for no more bytes than it needs.
func (f *frames) frameFollows() bool {
	const frameMagic, skippableMagic = "\x28\xb5\x2f\xfd", "\x50\x2a\x4d\x18"
	for nextIs(f.in, skippableMagic) {
		header, err := peekZstdHeader(f.in)
		if err != nil {
			return false
		}
		// Only one that is all there can be passed over without an error.
		whole, err := f.in.Peek(header.HeaderSize + int(min(header.SkippableSize, bufferSize)))
		if err != nil {
			return false
		}
		_, _ = f.in.Discard(len(whole)) // already buffered
	}
	return nextIs(f.in, frameMagic)
}

// nextIs reports whether in goes on with want. It waits only for bytes that
// could still make it so.
func nextIs(in *bufio.Reader, want string) bool {
	for i := range len(want) {
		if head, err := in.Peek(i + 1); err != nil || head[i] != want[i] {
			return false
		}
	}
	return true
}

func fitsBatch(header zstd.Header) bool {
	return header.FrameContentSize <= maxBatchFrame && zstdWindow(header) <= maxBatchFrame
}

// gather adds the next frame to b, or else leaves it as f.unfit.
func (f *frames) gather(b *batch, header zstd.Header) bool {
	feed, start, bound := newZstdFeed(f.in, header), len(b.stored), 0
	var err error
	for err == nil && bound <= maxBatchFrame && len(b.stored)-start <= maxBatchFrame {
		var n int
		b.stored = slices.Grow(b.stored, max(min(feed.left, zstdBlock), 1))
		n, err = feed.Read(b.stored[len(b.stored):cap(b.stored)])
		b.stored = b.stored[:len(b.stored)+n]
		bound = feed.blocks * zstdBlock
		if header.HasFCS {
			bound = int(header.FrameContentSize)
		}
	}
	whole := IsEOF(err)
	if whole && header.HasCheckSum {
		sum, err := f.in.Peek(4)
		whole = err == nil
		if whole {
			b.stored = append(b.stored, sum...)
			_, _ = f.in.Discard(4) // already buffered
		}
	}
	if !whole {
		// The batch is not used again before this frame has been read.
		f.unfit = &loneFrame{frames: f, header: header, stored: io.MultiReader(bytes.NewReader(b.stored[start:]), feed)}
		b.stored = b.stored[:start]
		return false
	}
	b.bound += bound
	b.window = max(b.window, zstdWindow(header))
	return true
}

// A loneFrame is decoded straight from the stream.
type loneFrame struct {
	frames *frames
	header zstd.Header
	stored io.Reader
	out    io.Reader
}

func (l *loneFrame) detached() bool { return false }

func (l *loneFrame) advance() bool { return false }

func (l *loneFrame) recycle() {}

func (l *loneFrame) Read(p []byte) (n int, err error) {
	if l.out == nil {
		if l.out, err = l.frames.kit.zstdFrame(l.header, l.stored, l.frames.in); err != nil {
			return 0, err
		}
	}
	return l.out.Read(p)
}

// A batch is a run of whole zstd frames, decoded in memory. Whatever goes
// wrong is tried again as a stream, so that data and errors are as with one thread.
type batch struct {
	frames       *frames
	decoder      *zstd.Decoder
	stored, data []byte
	bound        int    // the most that stored can decode to
	window       uint64 // the largest of any frame
	tried, sound bool
	out          io.Reader
}

func (b *batch) detached() bool { return true }

func (b *batch) recycle() { b.frames.spares.put(b) }

func (b *batch) advance() bool {
	const overrun = 64               // lets the library copy in whole vectors
	defer func() { _ = recover() }() // the second attempt reports it
	b.tried = true
	var err error
	if b.decoder == nil {
		if b.decoder, err = newZstd(b.frames.kit.Dicts); err != nil {
			return false
		}
	}
	b.data, err = b.decoder.DecodeAll(b.stored, slices.Grow(b.data, b.bound+overrun))
	b.sound = err == nil
	return false
}

func (b *batch) Read(p []byte) (int, error) {
	if b.out == nil {
		b.out = b.open()
	}
	return b.out.Read(p)
}

func (b *batch) open() io.Reader {
	if !b.tried {
		b.advance()
	}
	kit := b.frames.kit
	if b.sound && kit.reserve(b.window) == nil {
		return bytes.NewReader(b.data)
	}
	again := &frames{kit: &Kit{Limits: kit.Limits, Dicts: kit.Dicts}, in: bufio.NewReader(bytes.NewReader(b.stored)), begun: true}
	again.relay = again.kit.newRelay(again.next)
	return again.relay
}
