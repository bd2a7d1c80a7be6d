package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// Filter is a reversible transform that xz and 7z apply before compression,
// numbered as in xz. Most turn the relative branches of one processor into
// absolute ones, and 7z picks them unasked when it stores a program.
type Filter uint64

// The supported filters.
const (
	Delta   Filter = 3
	X86     Filter = 4
	PowerPC Filter = 5
	ARM     Filter = 7
	Thumb   Filter = 8
	SPARC   Filter = 9
	ARM64   Filter = 10
)

// A converter restores b, which starts at pos, in place. It returns how many
// bytes are final; the rest may begin an instruction and are offered again.
type converter func(b []byte, pos uint32) int

// Unfilter undoes a filter on the bytes of r.
func Unfilter(r io.Reader, filter Filter, props []byte) (io.Reader, error) {
	f := &filterReader{r: r, buf: make([]byte, 0, bufferSize)}
	switch filter {
	case Delta:
		if len(props) != 1 {
			return nil, errors.New("bad delta properties")
		}
		f.convert = delta(props[0])
	case X86:
		f.convert = new(x86).convert
	case PowerPC:
		f.convert = words(binary.BigEndian, powerPC)
	case ARM:
		f.convert = words(binary.LittleEndian, arm)
	case Thumb:
		f.convert = thumb
	case SPARC:
		f.convert = words(binary.BigEndian, sparc)
	case ARM64:
		f.convert = words(binary.LittleEndian, arm64)
	default:
		return nil, fmt.Errorf("unsupported filter %#x", uint64(filter))
	}
	if len(props) == 4 {
		f.pos = binary.LittleEndian.Uint32(props)
	}
	return f, nil
}

type filterReader struct {
	r           io.Reader
	convert     converter
	buf         []byte
	next, final int // buf[next:final] is ready to deliver
	pos         uint32
	err         error
}

func (f *filterReader) Read(p []byte) (int, error) {
	for f.next == f.final {
		if f.err != nil {
			return 0, f.err
		}
		kept := copy(f.buf, f.buf[f.final:])
		var n int
		n, f.err = f.r.Read(f.buf[kept:cap(f.buf)])
		f.buf = f.buf[:kept+n]
		f.next, f.final = 0, f.convert(f.buf, f.pos)
		f.pos += uint32(f.final)
		if f.err != nil {
			f.final = len(f.buf)
		}
	}
	n := copy(p, f.buf[f.next:f.final])
	f.next += n
	return n, nil
}

func delta(distanceLessOne byte) converter {
	var history [256]byte
	return func(b []byte, pos uint32) int {
		for i := range b {
			at := byte(pos) + byte(i)
			b[i] += history[at-distanceLessOne-1]
			history[at] = b[i]
		}
		return len(b)
	}
}

// words makes a converter for a processor whose instructions are 32 bits.
func words(order binary.ByteOrder, restore func(word, pos uint32) uint32) converter {
	return func(b []byte, pos uint32) int {
		n := len(b) &^ 3
		for i := 0; i < n; i += 4 {
			order.PutUint32(b[i:], restore(order.Uint32(b[i:]), pos+uint32(i)))
		}
		return n
	}
}

func powerPC(word, pos uint32) uint32 {
	if word&0xfc000003 != 0x48000001 {
		return word
	}
	return 0x48000001 | (word&0x03fffffc-pos)&0x03fffffc
}

func arm(word, pos uint32) uint32 {
	if word>>24 != 0xeb {
		return word
	}
	return 0xeb000000 | (word-(pos+8)>>2)&0x00ffffff
}

func sparc(word, pos uint32) uint32 {
	if top := word >> 22; top != 0x100 && top != 0x1ff {
		return word
	}
	target := (word<<2 - pos) >> 2
	return 0x40000000 | uint32(int32(target<<9)>>9)&0x3fffffff
}

func arm64(word, pos uint32) uint32 {
	if word>>26 == 0x25 { // BL
		return 0x94000000 | (word-pos>>2)&0x03ffffff
	}
	page := word>>29&3 | word>>3&0x001ffffc
	if word&0x9f000000 != 0x90000000 || (page+0x00020000)&0x001c0000 != 0 { // no ADRP within 512 MiB
		return word
	}
	page = uint32(int32((page-pos>>12)<<14) >> 14)
	return word&0x9000001f | page&3<<29 | page&0x001ffffc<<3
}

func thumb(b []byte, pos uint32) int {
	le := binary.LittleEndian
	i := 0
	for ; i+4 <= len(b); i += 2 {
		high, low := uint32(le.Uint16(b[i:])), uint32(le.Uint16(b[i+2:]))
		if high&0xf800 != 0xf000 || low&0xf800 != 0xf800 {
			continue
		}
		target := (high&0x7ff<<11 | low&0x7ff) - (pos+uint32(i)+4)>>1
		le.PutUint16(b[i:], uint16(0xf000|target>>11&0x7ff))
		le.PutUint16(b[i+2:], uint16(0xf800|target&0x7ff))
		i += 2
	}
	return i
}

// x86 restores the operands of CALL and JMP. Their opcodes also occur as
// data, so the encoder's choice depends on those it passed over just before.
type x86 struct {
	passed uint32 // bit k: an unconverted opcode lies k+1 bytes back
	near   uint32 // bit k: and its operand looked like a near target
}

func (x *x86) convert(b []byte, pos uint32) int {
	isNear := func(top byte) bool { return top == 0 || top == 0xff }
	i := 0
	for i+5 <= len(b) {
		passed, near := x.passed&7, x.near&7
		x.passed, x.near = passed<<1, near<<1
		if b[i]&0xfe != 0xe8 {
			i++
			continue
		}
		if !isNear(b[i+4]) || near != 0 || passed&(passed-1) != 0 {
			x.passed |= 1
			if isNear(b[i+4]) {
				x.near |= 1
			}
			i++
			continue
		}
		next := pos + uint32(i) + 5
		target := binary.LittleEndian.Uint32(b[i+1:]) - next
		if passed != 0 {
			// The byte that ends the overlapping operand must not look near.
			shift := 16 - 8*(passed>>1)
			if isNear(byte(target >> shift)) {
				target = target ^ (1<<(shift+8) - 1) - next
			}
		}
		binary.LittleEndian.PutUint32(b[i+1:], uint32(int32(target<<7)>>7))
		*x = x86{}
		i += 5
	}
	return i
}
