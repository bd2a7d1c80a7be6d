// Package deflate64 decodes zip's method 9, which Windows Explorer uses for
// large files. It is Deflate (RFC 1951) with three changes: the window is
// 64 KiB, distance codes 30 and 31 are in use, and length code 285 has 16
// extra bits.
package deflate64

import (
	"io"

	"github.com/u16find/u16find/internal/input/packed/huffman"
)

const (
	windowSize    = 64 << 10
	maxMatch      = 3 + 1<<16 - 1
	batchSize     = 256 << 10 // decoded between two moves of the window
	endOfBlock    = 256
	longLength    = 285
	literalCodes  = 288
	distanceCodes = 32
)

type reader struct {
	bitReader
	literals, distances huffman.Code

	last   bool // the current block ends the stream
	coded  bool // a block of symbols is under way
	stored int  // bytes left of a stored block
	err    error

	out       []byte // the window, then what has not been delivered
	delivered int
}

// NewReader decodes one stream, and may read past its end.
func NewReader(in io.Reader) io.Reader {
	r := &reader{out: make([]byte, 0, windowSize+batchSize+maxMatch)}
	r.in = in
	return r
}

func (r *reader) Read(p []byte) (int, error) {
	for r.delivered == len(r.out) {
		if r.err != nil {
			return 0, r.err
		}
		if !r.hasRoom() {
			r.out = append(r.out[:0], r.out[len(r.out)-windowSize:]...)
			r.delivered = windowSize
		}
		r.step()
	}
	n := copy(p, r.out[r.delivered:])
	r.delivered += n
	return n, nil
}

func (r *reader) hasRoom() bool { return len(r.out) < windowSize+batchSize }

func (r *reader) step() {
	switch {
	case r.coded:
		r.decodeSymbols()
	case r.stored > 0:
		r.copyStored()
	case r.last:
		r.err = io.EOF
	default:
		r.startBlock()
	}
	if r.failed() {
		r.err = r.cause()
	}
}

func (r *reader) startBlock() {
	const stored, fixed, dynamic = 0, 1, 2
	r.last = r.read(1) == 1
	switch r.read(2) {
	case stored:
		r.take(r.count & 7)
		r.stored = r.read(16)
		r.corrupt = r.read(16) != r.stored^0xffff
	case fixed:
		r.useCodes(fixedLengths(), literalCodes)
	case dynamic:
		r.useCodes(r.readLengths())
	default:
		r.corrupt = true
	}
}

func (r *reader) useCodes(lengths []uint8, literals int) {
	r.coded = !r.corrupt && r.literals.Build(lengths[:literals], huffman.LowFirst) && r.distances.Build(lengths[literals:], huffman.LowFirst)
	r.corrupt = !r.coded
}

func fixedLengths() []uint8 {
	lengths := make([]uint8, 0, literalCodes+distanceCodes)
	for _, run := range [...]struct {
		end    int
		length uint8
	}{{144, 8}, {256, 9}, {280, 7}, {literalCodes, 8}, {literalCodes + distanceCodes, 5}} {
		for len(lengths) < run.end {
			lengths = append(lengths, run.length)
		}
	}
	return lengths
}

// readLengths reads the lengths of both codes, which have a code of their own.
func (r *reader) readLengths() (lengths []uint8, literals int) {
	const order = "\x10\x11\x12\x00\x08\x07\x09\x06\x0a\x05\x0b\x04\x0c\x03\x0d\x02\x0e\x01\x0f"
	const repeat, fewZeros, manyZeros = 16, 17, 18
	literals = 257 + r.read(5)
	total := literals + 1 + r.read(5)
	var own [len(order)]uint8
	for i := range 4 + r.read(4) {
		own[order[i]] = uint8(r.read(3))
	}
	code := &r.literals // free until the lengths are known
	r.corrupt = !code.Build(own[:], huffman.LowFirst)
	lengths = make([]uint8, total)
	for i := 0; i < total && !r.failed(); {
		var length uint8
		run := 1
		switch symbol := r.symbol(code); {
		case symbol == fewZeros:
			run = 3 + r.read(3)
		case symbol == manyZeros:
			run = 11 + r.read(7)
		case symbol != repeat:
			length = uint8(symbol)
		case i > 0:
			length, run = lengths[i-1], 3+r.read(2)
		default:
			r.corrupt = true
		}
		r.corrupt = r.corrupt || i+run > total
		for end := min(i+run, total); i < end; i++ {
			lengths[i] = length
		}
	}
	return lengths, literals
}

func (r *reader) copyStored() {
	for ; r.stored > 0 && r.hasRoom(); r.stored-- {
		c := byte(r.read(8))
		if r.failed() {
			return
		}
		r.out = append(r.out, c)
	}
}

func (r *reader) decodeSymbols() {
	for r.hasRoom() {
		switch symbol := r.symbol(&r.literals); {
		case r.failed():
			return
		case symbol < endOfBlock:
			r.out = append(r.out, byte(symbol))
		case symbol == endOfBlock:
			r.coded = false
			return
		default:
			length, distance := r.length(symbol), r.distance()
			r.corrupt = r.corrupt || symbol > longLength || distance > len(r.out)
			if r.failed() {
				return
			}
			// A match that overlaps itself doubles what can be copied each time.
			for from := len(r.out) - distance; length > 0; {
				n := min(length, len(r.out)-from)
				r.out = append(r.out, r.out[from:from+n]...)
				length -= n
			}
		}
	}
}

func (r *reader) length(symbol int) int {
	slot := symbol - endOfBlock - 1
	switch {
	case slot < 8:
		return 3 + slot
	case symbol == longLength:
		return 3 + r.read(16)
	}
	extra := slot/4 - 1
	return 3 + (4+slot%4)<<extra + r.read(extra)
}

func (r *reader) distance() int {
	slot := r.symbol(&r.distances)
	if slot < 4 {
		return 1 + slot
	}
	extra := slot/2 - 1
	return 1 + (2+slot%2)<<extra + r.read(extra)
}
