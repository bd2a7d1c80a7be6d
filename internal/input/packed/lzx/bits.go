package lzx

import (
	"encoding/binary"

	"github.com/u16find/u16find/internal/input/packed/huffman"
)

// bitReader yields bits from the high end of each little-endian 16-bit word.
// Past the end of the input it yields zeros, and count turns negative.
type bitReader struct {
	in      []byte
	pos     int // of the next byte that is not in word
	word    uint64
	count   int
	corrupt bool
}

func (b *bitReader) refill() {
	for b.count <= 48 && len(b.in)-b.pos >= 2 {
		b.word |= uint64(binary.LittleEndian.Uint16(b.in[b.pos:])) << (48 - b.count)
		b.pos += 2
		b.count += 16
	}
}

func (b *bitReader) read(n int) int {
	if b.count < n {
		b.refill()
	}
	value := int(b.word >> (64 - n))
	b.word <<= n
	b.count -= n
	return value
}

func (b *bitReader) symbol(code *huffman.Code) int {
	if b.count < huffman.MaxLen {
		b.refill()
	}
	symbol, length := code.QuickHigh(b.word)
	if length == 0 {
		symbol, length = code.Slow(b.word)
		b.corrupt = b.corrupt || length == 0
	}
	b.word <<= length & 63
	b.count -= length
	return symbol
}

// align drops the rest of the current word, and puts back those read ahead.
func (b *bitReader) align() {
	if b.count >= 0 {
		b.pos -= b.count / 16 * 2
		b.word, b.count = 0, 0
	}
}

// bytes consumes n bytes of aligned input, or fails after those that there are.
func (b *bitReader) bytes(n int) []byte {
	taken := b.in[b.pos:min(b.pos+n, len(b.in))]
	b.pos += len(taken)
	if len(taken) < n {
		b.count = -1
	}
	return taken
}

func (b *bitReader) failed() bool { return b.count < 0 || b.corrupt }
