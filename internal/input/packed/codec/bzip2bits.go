package codec

import (
	"bufio"
	"encoding/binary"
)

// bzip2Bits reads bits from the top of each byte. It works in the buffer of
// its input, and waits for more only when the bits it has are not enough.
type bzip2Bits struct {
	in    *bufio.Reader
	src   []byte // what in has buffered
	at    int    // src[:at] is used up or in held
	held  uint64 // the next bit is at the top
	count uint   // of the bits held
	err   error  // after which all bits are zero
}

// topUp takes whatever is buffered, up to at least 56 bits.
func (b *bzip2Bits) topUp() {
	if b.at+8 <= len(b.src) {
		// The bits beyond count are the true ones, so loading them twice is harmless.
		b.held |= binary.BigEndian.Uint64(b.src[b.at:]) >> (b.count & 63)
		b.at += int(63-b.count) >> 3
		b.count |= 56
		return
	}
	for ; b.count < 56 && b.at < len(b.src); b.at++ {
		b.held |= uint64(b.src[b.at]) << (56 - b.count)
		b.count += 8
	}
}

// more adds at least one bit to those held, which are too few.
func (b *bzip2Bits) more() {
	if b.at == len(b.src) && b.err == nil {
		_, _ = b.in.Discard(b.at) // already buffered
		_, err := b.in.Peek(1)
		b.src, _ = b.in.Peek(b.in.Buffered())
		b.at, b.err = 0, Unexpected(err)
	}
	if b.err != nil {
		b.count = 56
		return
	}
	b.topUp()
}

// read returns the next n bits, at most 48.
func (b *bzip2Bits) read(n uint) uint64 {
	for b.count < n {
		b.more()
	}
	value := b.held >> (64 - n)
	b.held, b.count = b.held<<n, b.count-n
	return value
}

// release leaves the input at the first byte of which no bit has been read.
func (b *bzip2Bits) release() {
	_, _ = b.in.Discard(b.at - int(b.count/8)) // already buffered
	*b = bzip2Bits{in: b.in}
}

const (
	bzip2MaxSymbols = 258
	bzip2MaxCode    = 20 // bits
	// bzip2QuickCode is the longest code that is looked up in one step. Six
	// such tables fit in L1.
	bzip2QuickCode = 10
)

// bzip2Code is a canonical Huffman code.
type bzip2Code struct {
	quick [1 << bzip2QuickCode]uint16 // symbol<<4 | length; zero for a longer code
	// For each length: the first code that is too large for it, and what to
	// add to a code to find its symbol in sorted.
	end, offset [bzip2MaxCode + 1]int
	sorted      [bzip2MaxSymbols]uint16
}

// build takes the length of each symbol's code. If there are more than fit,
// the last symbols get none.
func (c *bzip2Code) build(lengths []uint8) {
	clear(c.quick[:])
	code, placed := 0, 0
	for length := 1; length <= bzip2MaxCode; length++ {
		c.offset[length] = placed - code
		for symbol, own := range lengths {
			if int(own) != length || code == 1<<length {
				continue
			}
			if spare := bzip2QuickCode - length; spare >= 0 {
				for i := range 1 << spare {
					c.quick[code<<spare+i] = uint16(symbol<<4 | length)
				}
			}
			c.sorted[placed] = uint16(symbol)
			code, placed = code+1, placed+1
		}
		c.end[length] = code
		code <<= 1
	}
}

// symbol decodes a symbol, or returns -1 for bits that are no code.
func (b *bzip2Bits) symbol(c *bzip2Code) int {
	if b.count < bzip2MaxCode {
		b.topUp()
	}
	for {
		entry := c.quick[b.held>>(64-bzip2QuickCode)]
		symbol, length := int(entry>>4), uint(entry&15)
		if entry == 0 {
			symbol, length = c.long(b.held)
			if symbol < 0 {
				return symbol
			}
		}
		if length <= b.count {
			b.held, b.count = b.held<<(length&63), b.count-length
			return symbol
		}
		b.more()
	}
}

func (c *bzip2Code) long(bits uint64) (symbol int, length uint) {
	for length = bzip2QuickCode + 1; length <= bzip2MaxCode; length++ {
		if code := int(bits >> (64 - length)); code < c.end[length] {
			return int(c.sorted[code+c.offset[length]]), length
		}
	}
	return -1, 0
}
