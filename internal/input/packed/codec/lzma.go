package codec

import (
	"bufio"
	"encoding/binary"
	"io"
	"math"
)

// UnknownSize stands for a size that the container does not give.
const UnknownSize = -1

// minLZMAWindow is what any smaller dictionary counts as.
const minLZMAWindow = 4 << 10

// lzmaWindow returns the size of a dictionary, which need be no larger than the data.
func lzmaWindow(declared uint32, size int64) uint64 {
	window := uint64(declared)
	if size >= 0 {
		window = min(window, uint64(size))
	}
	return max(window, minLZMAWindow)
}

// open readies d for a stream.
func (d *lzmaDecoder) open(in *bufio.Reader, window uint64) {
	d.in, d.consumed, d.inputEnd = in, 0, math.MaxInt64
	d.window.open(int(window))
}

// lzmaDecoder returns the kit's decoder, open on in, for a window that is reserved.
func (k *Kit) lzmaDecoder(in *bufio.Reader, window uint64) *lzmaDecoder {
	if k.lzma == nil || cap(k.lzma.ring) > max(int(window)+windowSpare, keptWindow) {
		k.lzma = new(lzmaDecoder)
	}
	k.lzma.open(in, window)
	return k.lzma
}

// LZMA decodes a raw LZMA stream, given its five property bytes. A stream of
// UnknownSize must have an end mark; any other is read no further than its data.
func (k *Kit) LZMA(in *bufio.Reader, props []byte, size int64) (io.Reader, error) {
	if len(props) != 5 {
		return nil, errLZMAProperties
	}
	return k.lzmaStream(in, props[0], binary.LittleEndian.Uint32(props[1:]), size)
}

// LZMAAlone decodes a .lzma file.
func (k *Kit) LZMAAlone(in *bufio.Reader) (io.Reader, error) {
	var header [13]byte
	if err := ReadFull(in, header[:]); err != nil {
		return nil, err
	}
	size := int64(binary.LittleEndian.Uint64(header[5:]))
	if size < UnknownSize {
		return nil, errHeader
	}
	r, err := k.lzmaStream(in, header[0], binary.LittleEndian.Uint32(header[1:]), size)
	if err != nil {
		return nil, err
	}
	r.checkEnd = true
	return r, nil
}

func (k *Kit) lzmaStream(in *bufio.Reader, properties byte, dictionary uint32, size int64) (*lzmaReader, error) {
	const maxLiteralBits = 8 + 4
	window := lzmaWindow(dictionary, size)
	if err := k.reserve(window); err != nil {
		return nil, err
	}
	d := k.lzmaDecoder(in, window)
	if err := d.configure(properties, maxLiteralBits); err != nil {
		return nil, err
	}
	d.resetModel()
	return &lzmaReader{lzmaDecoder: d, size: size}, d.startCoder()
}

type lzmaReader struct {
	*lzmaDecoder
	size     int64
	checkEnd bool // also where the size is known
	err      error
}

func (r *lzmaReader) Read(p []byte) (int, error) {
	for !r.waiting() {
		if r.err != nil {
			return 0, r.err
		}
		r.err = r.step()
	}
	return r.deliver(p), nil
}

func (r *lzmaReader) step() error {
	switch {
	case r.size == UnknownSize && r.ended:
		return io.EOF
	case r.size == UnknownSize:
		return r.decode(r.room(decodeStep))
	case r.ended:
		return errCorrupt
	case r.history() < r.size:
		return r.decode(r.room(r.size - r.history()))
	case !r.checkEnd || r.flushed():
		return io.EOF
	}
	// Only an end mark may follow the last byte.
	err := r.decode(r.room(1))
	r.delivered = r.pos
	switch {
	case err != nil:
		return err
	case r.ended:
		return io.EOF
	}
	return errCorrupt
}
