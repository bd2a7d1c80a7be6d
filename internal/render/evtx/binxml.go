package evtx

import "errors"

// The tokens of binary XML. Some may carry tokenMore, which tells of what follows.
const (
	tokenEnd          = 0x00
	tokenOpenStart    = 0x01
	tokenCloseStart   = 0x02
	tokenCloseEmpty   = 0x03
	tokenEndElement   = 0x04
	tokenText         = 0x05
	tokenAttribute    = 0x06
	tokenCDATA        = 0x07
	tokenCharRef      = 0x08
	tokenEntityRef    = 0x09
	tokenPITarget     = 0x0A
	tokenPIData       = 0x0B
	tokenTemplate     = 0x0C
	tokenSubstitution = 0x0D
	tokenOptional     = 0x0E
	tokenFragment     = 0x0F

	tokenMore = 0x40
)

var (
	errOverrun = errors.New("its XML runs past its end")
	errToken   = errors.New("its XML is malformed")
	errOffset  = errors.New("it points outside its chunk")
	errDepth   = errors.New("its XML is nested too deep")
)

// A cursor reads binary XML. After an error it stays at its end, and yields zeros.
type cursor struct {
	data    []byte // the chunk, to which all offsets refer
	at, end int
	err     error
}

func (r *cursor) fail(err error) {
	if r.err == nil {
		r.err = err
	}
	r.at = r.end
}

// skip passes n bytes, and reports whether they are there.
func (r *cursor) skip(n int) bool {
	if n > r.end-r.at {
		r.fail(errOverrun)
		return false
	}
	r.at += n
	return true
}

// peek returns the next token without tokenMore.
func (r *cursor) peek() byte {
	if r.at >= r.end {
		return tokenEnd
	}
	return r.data[r.at] &^ tokenMore
}

func (r *cursor) u8() byte {
	if !r.skip(1) {
		return 0
	}
	return r.data[r.at-1]
}

func (r *cursor) u16() int {
	if !r.skip(2) {
		return 0
	}
	return int(u16(r.data[r.at-2:]))
}

// u32 reads a size or an offset. Any that no chunk could hold becomes one that cannot overflow.
func (r *cursor) u32() int {
	if !r.skip(4) {
		return 0
	}
	return int(min(u32(r.data[r.at-4:]), 2*chunkLen))
}

// units reads n units of UTF-16.
func (r *cursor) units(n int) value {
	if !r.skip(2 * n) {
		return value{}
	}
	return value{at: int32(r.at - 2*n), size: int32(2 * n), kind: kindString}
}

// name reads the offset of a name, and passes the name if this is where it is stored.
func (r *cursor) name() value {
	const link, hash = 4, 2
	offset := r.u32()
	stored := cursor{data: r.data, at: min(offset, len(r.data)), end: len(r.data)}
	stored.skip(link + hash)
	name := stored.units(stored.u16())
	switch {
	case stored.err != nil:
		r.fail(errOffset)
	case offset == r.at:
		r.skip(stored.at - offset + 2)
	}
	return name
}

// skipProlog passes fragment headers and processing instructions.
func (r *cursor) skipProlog() {
	for {
		switch r.peek() {
		case tokenFragment:
			r.skip(4)
		case tokenPITarget:
			r.skip(1)
			r.name()
		case tokenPIData:
			r.skip(1)
			r.units(r.u16())
		default:
			return
		}
	}
}

// openElement reads the start of an element up to its attributes, and returns its name.
func (r *cursor) openElement() value {
	hasAttributes := r.u8()&tokenMore != 0
	// Elements in templates have two bytes more before their size, and others may. A size
	// is from 1 to 65,535, so its upper half is zero and its lower half is not.
	if r.end-r.at >= 4 && u16(r.data[r.at+2:]) != 0 {
		r.skip(2)
	}
	r.skip(4)
	name := r.name()
	if hasAttributes {
		r.skip(4)
	}
	return name
}

// text reads the next part of some text, if one follows.
func (r *cursor) text() (part value, ok bool) {
	switch token := r.peek(); token {
	case tokenText:
		if r.skip(1); r.u8() != byte(kindString) {
			r.fail(errToken)
		}
		part = r.units(r.u16())
	case tokenCDATA:
		r.skip(1)
		part = r.units(r.u16())
	case tokenCharRef:
		r.skip(1)
		part = r.units(1)
	case tokenEntityRef:
		r.skip(1)
		part = r.name()
		part.kind = kindEntity
	case tokenSubstitution, tokenOptional:
		r.skip(1)
		part = value{at: int32(r.u16()), kind: kindSubstitution, optional: token == tokenOptional}
		r.skip(1) // a type, but the value's own counts
	default:
		return value{}, false
	}
	return part, r.err == nil
}
