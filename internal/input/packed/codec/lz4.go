package codec

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/pierrec/lz4/v4"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

// The flags of an lz4 frame.
const (
	lz4Dictionary      = 0x01
	lz4ContentChecksum = 0x04
	lz4ContentSize     = 0x08
	lz4BlockChecksum   = 0x10
	lz4Independent     = 0x20
)

const (
	lz4History     = 64 << 10 // how far a match can reach back
	lz4LegacyMagic = 0x184c2102
	lz4LegacyBlock = 8 << 20
)

var errLz4Corrupt = errors.New("corrupt block")

type lz4Buffers struct{ stored, block, history []byte }

// Lz4 decodes one lz4 frame. The framing is read here because the library's
// reader runs on past a frame's end and holds data back to fill a buffer.
func (k *Kit) Lz4(in *bufio.Reader) (io.Reader, error) {
	r := &lz4Reader{in: in, lz4Buffers: &k.lz4}
	r.history = r.history[:0]
	signature, err := readWord(in)
	if err != nil {
		return nil, err
	}
	if signature == lz4LegacyMagic {
		r.legacy, r.flags, r.blockSize = true, lz4Independent, lz4LegacyBlock
	} else if err := r.readDescriptor(); err != nil {
		return nil, err
	}
	return r, k.reserve(uint64(r.blockSize))
}

type lz4Reader struct {
	*lz4Buffers
	in        *bufio.Reader
	legacy    bool
	short     bool // the last block was not full
	flags     byte
	blockSize int
	sum       xxh32
	ready     []byte
	err       error
}

func (r *lz4Reader) readDescriptor() error {
	first, err := r.in.Peek(1)
	if err != nil {
		return Unexpected(err)
	}
	r.flags = first[0]
	size := 2 + int(r.flags&lz4ContentSize) + 4*int(r.flags&lz4Dictionary)
	fields := make([]byte, size+1)
	if err := ReadFull(r.in, fields); err != nil {
		return err
	}
	switch {
	case r.flags>>6 != 1 || fields[1]&0xcf != 0x40 || byte(sumXXH32(fields[:size])>>8) != fields[size]:
		return errHeader
	case r.flags&lz4Dictionary != 0:
		return errors.New("dictionaries are not supported")
	}
	r.blockSize = 1 << (8 + 2*(fields[1]>>4))
	return nil
}

func (r *lz4Reader) Read(p []byte) (int, error) {
	for len(r.ready) == 0 {
		if r.err != nil {
			return 0, r.err
		}
		r.err = r.nextBlock()
	}
	n := copy(p, r.ready)
	r.ready = r.ready[n:]
	return n, nil
}

// nextBlock may leave data ready even when it fails.
func (r *lz4Reader) nextBlock() error {
	limit := uint32(lz4.CompressBlockBound(r.blockSize))
	if r.legacy {
		// A legacy frame has no end mark. It ends where no block can start, or
		// where a block that was not full is followed by another format.
		next, err := r.in.Peek(4)
		if len(next) == 0 {
			return err
		}
		_, verdict := Detect(next)
		if err == nil && binary.LittleEndian.Uint32(next)-1 >= limit || r.short && verdict == magic.Yes {
			return io.EOF
		}
	}
	size, err := readWord(r.in)
	if err != nil {
		return err
	}
	if size == 0 {
		return r.end()
	}
	raw := size>>31 != 0
	size &= 1<<31 - 1
	if size > limit {
		return errLz4Corrupt
	}
	r.stored = slices.Grow(r.stored[:0], int(size))[:size]
	n, cut := io.ReadFull(r.in, r.stored)
	if cut != nil {
		r.stored = r.stored[:n]
		if !raw {
			r.stored = wholeLz4Sequences(r.stored)
		}
	}
	err = r.decode(raw)
	if cut != nil {
		return Unexpected(cut)
	}
	if err != nil || r.flags&lz4BlockChecksum == 0 {
		return err
	}
	return verify(r.in, sumXXH32(r.stored))
}

func (r *lz4Reader) decode(raw bool) error {
	r.ready = r.stored
	if !raw {
		r.block = slices.Grow(r.block[:0], r.blockSize)[:r.blockSize]
		n, err := lz4.UncompressBlockWithDict(r.stored, r.block, r.history)
		if err != nil {
			r.ready = nil
			return errLz4Corrupt
		}
		r.ready, r.short = r.block[:n], n < r.blockSize
	}
	if r.flags&lz4ContentChecksum != 0 {
		r.sum.write(r.ready)
	}
	if r.flags&lz4Independent == 0 {
		fresh := r.ready[max(len(r.ready)-lz4History, 0):]
		kept := r.history[max(len(r.history)+len(fresh)-lz4History, 0):]
		r.history = append(append(r.history[:0], kept...), fresh...)
	}
	return nil
}

func (r *lz4Reader) end() error {
	if r.flags&lz4ContentChecksum != 0 {
		if err := verify(r.in, r.sum.sum()); err != nil {
			return err
		}
	}
	return io.EOF
}

// wholeLz4Sequences turns the start of a block that was cut short into a
// valid block, which ends with the last run of literals that is complete.
func wholeLz4Sequences(b []byte) []byte {
	at, end, lastToken := 0, 0, 0
	length := func(n int) int {
		for more := n == 15; more && at < len(b); at++ {
			n += int(b[at])
			more = b[at] == 255
		}
		return n
	}
	for at < len(b) {
		token := at
		at++
		literals := length(int(b[token] >> 4))
		if literals > len(b)-at {
			break
		}
		end, lastToken = at+literals, token
		at = end + 2 // the match offset
		length(int(b[token] & 15))
	}
	if end > 0 {
		b[lastToken] &= 0xf0
	}
	return b[:end]
}
