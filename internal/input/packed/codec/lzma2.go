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

const maxChunkHeader = 6

// chunkHeaderSize returns 0 if no chunk of data starts with control.
func chunkHeaderSize(control byte) int {
	switch {
	case control >= chunkNewProperties:
		return maxChunkHeader
	case control >= chunkCoded:
		return 5
	case control == chunkStoredFirst, control == chunkStored:
		return 3
	}
	return 0
}

// chunkSizes returns how many bytes follow a chunk's header, and what they decode to.
func chunkSizes(header [maxChunkHeader]byte) (stored, decoded int64) {
	decoded = int64(binary.BigEndian.Uint16(header[1:])) + 1
	if header[0] < chunkCoded {
		return decoded, decoded
	}
	return int64(binary.BigEndian.Uint16(header[3:])) + 1, int64(header[0]&0x1f)<<16 + decoded
}

func emptiesWindow(control byte) bool {
	return control == chunkStoredFirst || control >= chunkNewWindow
}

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
// size and, if it is known, its decoded size. It may read past the stream's end.
func (k *Kit) LZMA2(in *bufio.Reader, props []byte, size int64) (io.Reader, error) {
	window, err := lzma2Window(props, size)
	if err != nil {
		return nil, err
	}
	if err := k.reserve(window); err != nil {
		return nil, err
	}
	if size > segmentSize(window) {
		s := &lzma2Segments{in: in, window: window, left: size}
		s.relay = k.newRelay(s.next)
		if s.relay.share(segmentSize(window)) {
			return s.relay, nil
		}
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
		r.step()
	}
	return r.deliver(p), nil
}

// advanceHolding is a piece's advance, for a stream of no more than size bytes.
func (r *lzma2Reader) advanceHolding(size int64) bool {
	if len(r.ring) == 0 {
		r.hold(int(size))
	}
	return r.step()
}

// step decodes a little into the window, and reports whether there is more.
func (r *lzma2Reader) step() bool {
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
	var header [maxChunkHeader]byte
	if err := r.take(header[:1]); err != nil {
		return err
	}
	control := header[0]
	if emptiesWindow(control) {
		r.forget()
		r.hasWindow, r.hasProperties = true, false
	}
	size := chunkHeaderSize(control)
	switch {
	case control == chunkEnd:
		return io.EOF
	case size == 0, !r.hasWindow, !r.hasProperties && control >= chunkCoded && control < chunkNewProperties:
		return errCorrupt
	}
	if err := r.take(header[1:size]); err != nil {
		return err
	}
	return r.startChunk(header)
}

func (r *lzma2Reader) startChunk(header [maxChunkHeader]byte) error {
	control := header[0]
	stored, decoded := chunkSizes(header)
	r.coded, r.left = control >= chunkCoded, decoded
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
