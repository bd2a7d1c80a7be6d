package deflate64

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/u16find/u16find/internal/input/packed/huffman"
)

var errCorrupt = errors.New("corrupt Deflate64 data")

// bitReader yields bits from the low end of each byte. Past the end of the
// input it yields zeros, and count turns negative.
type bitReader struct {
	in      io.Reader
	inErr   error
	buf     [32 << 10]byte
	unread  []byte
	word    uint64
	count   int
	corrupt bool
}

// refill provides at least 56 bits, if the input has them.
func (b *bitReader) refill() {
	if len(b.unread) >= 8 {
		b.word |= binary.LittleEndian.Uint64(b.unread) << (b.count & 63)
		b.unread = b.unread[(63-b.count)>>3:]
		b.count |= 56
		return
	}
	for b.count < 56 && (len(b.unread) > 0 || b.inErr == nil) {
		if len(b.unread) == 0 {
			var n int
			n, b.inErr = b.in.Read(b.buf[:])
			b.unread = b.buf[:n]
			continue
		}
		b.word |= uint64(b.unread[0]) << b.count
		b.unread = b.unread[1:]
		b.count += 8
	}
}

// take consumes n bits that refill has provided.
func (b *bitReader) take(n int) int {
	value := int(b.word & (1<<(n&63) - 1))
	b.word >>= n & 63
	b.count -= n
	return value
}

func (b *bitReader) read(n int) int {
	if b.count < n {
		b.refill()
	}
	return b.take(n)
}

func (b *bitReader) symbol(code *huffman.Code) int {
	if b.count < huffman.MaxLen {
		b.refill()
	}
	symbol, length := code.QuickLow(b.word)
	if length == 0 {
		symbol, length = code.Slow(b.word)
		b.corrupt = b.corrupt || length == 0
	}
	b.take(length)
	return symbol
}

func (b *bitReader) failed() bool { return b.count < 0 || b.corrupt }

// cause says why the bits read so far cannot be trusted.
func (b *bitReader) cause() error {
	switch {
	case b.count >= 0:
		return errCorrupt
	case errors.Is(b.inErr, io.EOF):
		return io.ErrUnexpectedEOF
	}
	return b.inErr
}
