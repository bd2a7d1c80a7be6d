package codec

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/cespare/xxhash/v2"
	"github.com/klauspost/compress/zstd"
)

const (
	// keptZstdWindow covers every level short of --ultra and --long. Larger
	// windows are not kept for reuse, where no budget would count them.
	keptZstdWindow = 8 << 20
	// largestZstdWindow is the most that a frame header can ask for.
	largestZstdWindow = 1<<41 + 7<<38
	zstdDictMagic     = "\x37\xa4\x30\xec"
)

// CheckZstdDict reports whether dict can serve as a dictionary.
func CheckZstdDict(dict []byte) error {
	if len(dict) == 0 {
		return errors.New("empty dictionary")
	}
	_, err := newZstd([][]byte{dict})
	return err
}

// newZstd returns a decoder that starts no goroutines, so it need not be
// closed. The library's own pipeline is no faster on a single frame.
func newZstd(dicts [][]byte) (*zstd.Decoder, error) {
	options := []zstd.DOption{
		zstd.WithDecoderConcurrency(1),
		zstd.WithDecoderLowmem(false),
		zstd.WithDecoderMaxMemory(math.MaxInt64),
		zstd.WithDecoderMaxWindow(largestZstdWindow),
	}
	for _, dict := range dicts {
		if len(dict) >= 4 && string(dict[:4]) == zstdDictMagic {
			options = append(options, zstd.WithDecoderDicts(dict))
		} else {
			// Any other file is raw content, for frames that name no dictionary.
			options = append(options, zstd.WithDecoderDictRaw(0, dict))
		}
	}
	return zstd.NewReader(nil, options...)
}

// Skip passes over one skippable frame.
func Skip(in *bufio.Reader) error {
	var header [8]byte
	if err := ReadFull(in, header[:]); err != nil {
		return err
	}
	_, err := io.CopyN(io.Discard, in, int64(binary.LittleEndian.Uint32(header[4:])))
	return Unexpected(err)
}

// zstdFrame decodes the header and blocks in frame, and then takes their
// checksum from in. The library is not told of the checksum: it would drop
// the last block if that were bad or missing.
func (k *Kit) zstdFrame(header zstd.Header, frame io.Reader, in *bufio.Reader) (io.Reader, error) {
	window := zstdWindow(header)
	err := k.reserve(window)
	if err != nil {
		return nil, err
	}
	if k.zstd == nil || k.zstdWindow > max(window, keptZstdWindow) {
		if k.zstd, err = newZstd(k.Dicts); err != nil {
			return nil, err
		}
		k.zstdWindow = 0
	}
	k.zstdWindow = max(k.zstdWindow, window)
	start := make([]byte, 5)
	if err := ReadFull(frame, start); err != nil {
		return nil, err
	}
	const hasChecksum = 0x04
	start[4] &^= hasChecksum
	r := &zstdReader{out: k.zstd, in: in, header: header}
	r.sum.Reset()
	return r, k.zstd.Reset(io.MultiReader(bytes.NewReader(start), frame))
}

func zstdWindow(header zstd.Header) uint64 {
	if header.SingleSegment {
		return header.FrameContentSize
	}
	return header.WindowSize
}

// peekZstdHeader waits for the bytes of a frame header and no more.
func peekZstdHeader(in *bufio.Reader) (header zstd.Header, err error) {
	for size := 6; ; size++ {
		raw, err := in.Peek(size)
		if err != nil {
			return header, Unexpected(err)
		}
		err = header.Decode(raw)
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			return header, err
		}
	}
}

type zstdReader struct {
	out    io.Reader
	in     *bufio.Reader
	header zstd.Header
	sum    xxhash.Digest
}

func (r *zstdReader) Read(p []byte) (int, error) {
	n, err := r.out.Read(p)
	if r.header.HasCheckSum {
		_, _ = r.sum.Write(p[:n]) // a hash does not fail
	}
	switch {
	case IsEOF(err) && r.header.HasCheckSum:
		err = cmp.Or(verify(r.in, uint32(r.sum.Sum64())), io.EOF)
	case errors.Is(err, zstd.ErrUnknownDictionary):
		err = fmt.Errorf("%w %d", ErrDictionary, r.header.DictionaryID)
	}
	return n, err
}

// zstdFeed passes on one frame up to its checksum, following the block headers.
type zstdFeed struct {
	in     *bufio.Reader
	left   int // bytes until the next block header
	blocks int // begun so far
	last   bool
}

func newZstdFeed(in *bufio.Reader, header zstd.Header) *zstdFeed {
	return &zstdFeed{in: in, left: header.HeaderSize}
}

func (f *zstdFeed) Read(p []byte) (int, error) {
	if f.left == 0 {
		if f.last {
			return 0, io.EOF
		}
		raw, err := f.in.Peek(3)
		if err != nil {
			return 0, Unexpected(err)
		}
		const runLengthBlock = 1
		header := int(raw[0]) | int(raw[1])<<8 | int(raw[2])<<16
		f.left, f.last = 3+header>>3, header&1 != 0
		f.blocks++
		if header>>1&3 == runLengthBlock {
			f.left = 3 + 1
		}
	}
	n, err := f.in.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, Unexpected(err)
}
