// Package lzw decodes the .Z files of Unix compress. The standard library's
// LZW is GIF's, which stops at 12 bits and has no padding between code widths.
package lzw

import (
	"bufio"
	"errors"
	"io"
)

const (
	literals  = 256
	clearCode = 256
	minWidth  = 9
	maxWidth  = 16
	maxCodes  = 1 << maxWidth
	// groupLen codes of one width fill a whole number of bytes. The writer
	// completes the group with padding when the width changes.
	groupLen = 8
)

var errCorrupt = errors.New("corrupt data")

// An entry is a string: that of an earlier code, and one more byte.
type entry struct {
	prefix      uint16
	length      uint16
	first, last byte
}

type reader struct {
	in       *bufio.Reader
	limit    uint // the table holds 1<<limit codes
	canClear bool

	width    uint
	group    [groupLen]uint16
	codes    []uint16 // what is left of group
	next     int      // the code that is defined next
	previous int      // negative at the start, and after a clear code
	table    [maxCodes]entry

	spill   [maxCodes]byte // for a string that does not fit the caller's buffer
	pending []byte
	err     error // follows codes
}

// NewReader decodes all of in, from its three-byte header. The format has no
// end mark and no checksum, so a cut is only noticed inside a code.
func NewReader(in *bufio.Reader) (io.Reader, error) {
	var header [3]byte
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return nil, err
	}
	r := &reader{in: in, limit: uint(header[2] & 0x1f), canClear: header[2]&0x80 != 0}
	if r.limit < minWidth || r.limit > maxWidth {
		return nil, errCorrupt
	}
	for c := range literals {
		r.table[c] = entry{length: 1, first: byte(c), last: byte(c)}
	}
	r.restart()
	return r, nil
}

func (r *reader) restart() {
	r.width, r.next, r.previous, r.codes = minWidth, literals, -1, nil
	if r.canClear {
		r.next++
	}
}

func (r *reader) Read(p []byte) (n int, err error) {
	for n < len(p) {
		switch {
		case len(r.pending) > 0:
			copied := copy(p[n:], r.pending)
			r.pending = r.pending[copied:]
			n += copied
		case len(r.codes) > 0:
			n += r.decode(p[n:])
		case r.err != nil:
			return n, r.err
		case n > 0 && r.in.Buffered() < int(r.width):
			return n, nil
		default:
			r.readGroup()
		}
	}
	return n, nil
}

func (r *reader) readGroup() {
	var stored [maxWidth + 2]byte
	peeked, err := r.in.Peek(int(r.width))
	size, _ := r.in.Discard(copy(stored[:], peeked)) // already buffered
	r.codes, r.err = r.group[:uint(size)*8/r.width], err
	for i := range r.codes {
		bit := uint(i) * r.width
		b := stored[bit/8:]
		r.codes[i] = uint16((uint(b[0]) | uint(b[1])<<8 | uint(b[2])<<16) >> (bit % 8) & (1<<r.width - 1))
	}
	if errors.Is(err, io.EOF) && uint(size)*8%r.width >= 8 {
		r.err = io.ErrUnexpectedEOF
	}
}

// decode takes one code, and puts its string in p or else in pending.
func (r *reader) decode(p []byte) int {
	code := int(r.codes[0])
	r.codes = r.codes[1:]
	switch {
	case code == clearCode && r.canClear:
		r.restart()
		return 0
	case code > r.next || code == r.next && (r.previous < 0 || code == 1<<r.limit):
		r.codes, r.err = nil, errCorrupt
		return 0
	case r.previous >= 0 && r.next < 1<<r.limit:
		r.define(code)
	}
	r.previous = code

	n := int(r.table[code].length)
	out := p[:min(n, len(p))]
	if n > len(p) {
		out, n = r.spill[:n], 0
		r.pending = out
	}
	for i := len(out) - 1; i >= 0; i-- {
		e := &r.table[uint16(code)]
		out[i], code = e.last, int(e.prefix)
	}
	return n
}

// define adds the previous string followed by the first byte of code's, which
// may be the very string that is being added.
func (r *reader) define(code int) {
	before := r.table[r.previous]
	added := &r.table[r.next]
	*added = entry{prefix: uint16(r.previous), length: before.length + 1, first: before.first}
	added.last = r.table[code].first
	r.next++
	// Even with a limit of 9 bits, the original program goes on to write 10.
	if r.next == 1<<r.width && r.width < max(r.limit, minWidth+1) {
		r.width++
		r.codes = nil
	}
}
