package codec

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
)

// What the first byte of an LZMA2 chunk says. From chunkCoded on these are the
// starts of ranges, and each resets all that those before it do.
const (
	chunkEnd           = 0x00
	chunkStoredFirst   = 0x01 // resets the window
	chunkStored        = 0x02
	chunkCoded         = 0x80
	chunkNewModel      = 0xa0
	chunkNewProperties = 0xc0
	chunkNewWindow     = 0xe0
)

// lzma2Window returns the size of the dictionary that props describe.
func lzma2Window(props []byte, size int64) (uint64, error) {
	const largest = 40
	if len(props) != 1 || props[0] > largest {
		return 0, errors.New("bad LZMA2 properties")
	}
	declared := uint64(2|props[0]&1) << (props[0]/2 + 11)
	return lzmaWindow(uint32(min(declared, math.MaxUint32)), size), nil
}

// LZMA2 decodes a raw LZMA2 stream, given the byte that codes its dictionary
// size and, if it is known, its decoded size.
func (k *Kit) LZMA2(in *bufio.Reader, props []byte, size int64) (io.Reader, error) {
	window, err := lzma2Window(props, size)
	if err != nil {
		return nil, err
	}
	if err := k.reserve(window); err != nil {
		return nil, err
	}
	return newLZMA2Reader(k.lzmaDecoder(in, window), UnknownSize, size), nil
}

// lzma2Reader decodes the chunks of an LZMA2 stream.
type lzma2Reader struct {
	*lzmaDecoder
	maxStored, maxDecoded int64
	decoded               int64     // the size of the chunks begun
	sum                   io.Writer // if set, it is given the data as it is decoded
	err                   error

	left          int64 // bytes that the chunk has yet to give
	coded         bool
	hasWindow     bool
	hasProperties bool
}

// newLZMA2Reader takes it for damage if the stream exceeds a size that is known.
func newLZMA2Reader(d *lzmaDecoder, stored, decoded int64) *lzma2Reader {
	bound := func(size int64) int64 {
		if size < 0 {
			return math.MaxInt64
		}
		return size
	}
	return &lzma2Reader{lzmaDecoder: d, maxStored: bound(stored), maxDecoded: bound(decoded)}
}

func (r *lzma2Reader) Read(p []byte) (int, error) {
	for !r.waiting() {
		if r.err != nil {
			return 0, r.err
		}
		r.advance()
	}
	return r.deliver(p), nil
}

// advance decodes a little into the window, and reports whether there is more.
func (r *lzma2Reader) advance() bool {
	if r.left == 0 {
		r.err = r.nextChunk()
		return r.err == nil
	}
	limit := r.room(r.left)
	start := r.pos
	if r.coded {
		r.err = r.decode(limit)
	} else {
		var n int
		n, r.err = r.in.Read(r.ring[start:limit])
		r.pos, r.consumed, r.err = start+n, r.consumed+int64(n), Unexpected(r.err)
	}
	r.left -= int64(r.pos - start)
	if r.sum != nil {
		_, _ = r.sum.Write(r.ring[start:r.pos]) // a hash does not fail
	}
	if r.coded && r.ended && r.err == nil {
		r.err = errCorrupt // LZMA2 has no end marks
	}
	return r.err == nil
}

// nextChunk returns io.EOF at the end of the stream.
func (r *lzma2Reader) nextChunk() error {
	if r.coded && (!r.flushed() || r.consumed != r.inputEnd) {
		return errCorrupt
	}
	r.inputEnd = r.maxStored
	var header [6]byte
	if err := r.take(header[:1]); err != nil {
		return err
	}
	control := header[0]
	if control == chunkStoredFirst || control >= chunkNewWindow {
		r.forget()
		r.hasWindow, r.hasProperties = true, false
	}
	var size int
	switch {
	case control == chunkEnd:
		return io.EOF
	case !r.hasWindow:
		return errCorrupt
	case control <= chunkStored:
		size = 3
	case control >= chunkNewProperties:
		size = 6
	case control >= chunkCoded && r.hasProperties:
		size = 5
	default:
		return errCorrupt
	}
	if err := r.take(header[1:size]); err != nil {
		return err
	}
	return r.startChunk(header)
}

func (r *lzma2Reader) startChunk(header [6]byte) error {
	control := header[0]
	r.coded = control >= chunkCoded
	r.left = int64(binary.BigEndian.Uint16(header[1:])) + 1
	stored := r.left
	if r.coded {
		r.left += int64(control&0x1f) << 16
		stored = int64(binary.BigEndian.Uint16(header[3:])) + 1
	}
	if stored > r.maxStored-r.consumed || r.left > r.maxDecoded-r.decoded {
		return errCorrupt
	}
	r.inputEnd = r.consumed + stored
	r.decoded += r.left
	if !r.coded {
		return nil
	}
	if control >= chunkNewProperties {
		const maxLiteralBits = 4
		if err := r.configure(header[5], maxLiteralBits); err != nil {
			return err
		}
		r.hasProperties = true
	}
	if control >= chunkNewModel {
		r.resetModel()
	}
	return r.startCoder()
}
