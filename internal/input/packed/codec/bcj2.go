package codec

import (
	"bufio"
	"encoding/binary"
	"io"
)

// BCJ2 undoes the x86 filter that 7z uses at its highest levels. The targets
// of calls and of jumps come from streams of their own, and a range-coded
// flag for each branch opcode says whether its target was moved there. The
// caller knows the size of the data, and must not read beyond it.
func BCJ2(code, calls, jumps, flags io.Reader) io.Reader {
	r := &bcj2Reader{
		code: bufio.NewReader(code), calls: bufio.NewReader(calls),
		jumps: bufio.NewReader(jumps), flags: bufio.NewReader(flags),
	}
	for i := range r.odds {
		r.odds[i] = certainty / 2
	}
	return r
}

type bcj2Reader struct {
	code, calls, jumps, flags *bufio.Reader

	odds        [258]uint16 // a call's by the byte before it, then JMP's and Jcc's
	span, value uint32      // the range decoder; span is zero until it starts
	context     *uint16     // set when the last byte was a branch opcode
	source      *bufio.Reader
	previous    byte
	pos         uint32
	target      [4]byte
	pending     []byte // of target
}

func (r *bcj2Reader) Read(p []byte) (n int, err error) {
	for ; n < len(p); n++ {
		if r.context != nil {
			if err := r.branch(); err != nil {
				return n, Unexpected(err)
			}
		}
		if len(r.pending) > 0 {
			p[n], r.pending = r.pending[0], r.pending[1:]
		} else if p[n], err = r.code.ReadByte(); err != nil {
			return n, err
		} else {
			r.classify(p[n])
		}
		r.previous = p[n]
		r.pos++
	}
	return n, nil
}

func (r *bcj2Reader) classify(c byte) {
	switch {
	case c == 0xe8:
		r.context, r.source = &r.odds[r.previous], r.calls
	case c == 0xe9:
		r.context, r.source = &r.odds[256], r.jumps
	case r.previous == 0x0f && c&0xf0 == 0x80:
		r.context, r.source = &r.odds[257], r.jumps
	}
}

// branch decodes the flag of the last opcode and, if it is set, the target.
func (r *bcj2Reader) branch() error {
	if r.span == 0 {
		var first [5]byte
		if err := ReadFull(r.flags, first[:]); err != nil {
			return err
		}
		r.span, r.value = 1<<32-1, binary.BigEndian.Uint32(first[1:])
	}
	if r.span < narrowSpan {
		c, err := r.flags.ReadByte()
		if err != nil {
			return err
		}
		r.span, r.value = r.span<<8, r.value<<8|uint32(c)
	}
	odds := r.context
	r.context = nil
	bound := r.span >> probabilityBits * uint32(*odds)
	if r.value < bound {
		r.span = bound
		*odds += (certainty - *odds) >> adaptShift
		return nil
	}
	r.span, r.value = r.span-bound, r.value-bound
	*odds -= *odds >> adaptShift
	if err := ReadFull(r.source, r.target[:]); err != nil {
		return err
	}
	binary.LittleEndian.PutUint32(r.target[:], binary.BigEndian.Uint32(r.target[:])-r.pos-4)
	r.pending = r.target[:]
	return nil
}
