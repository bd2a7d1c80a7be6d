// Package text is the vocabulary that every stage shares: the form of a code
// unit, runes, line framing, case folding, and what counts as plain.
//
// Its functions take stored bytes that start on a unit boundary, and use byte offsets.
package text

import (
	"encoding/binary"
	"math/bits"

	"github.com/u16find/u16find/internal/simd"
)

// Form is the size of a code unit and its byte order.
type Form uint8

// The forms. The first three have the values of package kernel's.
const (
	UTF8 Form = iota // 8-bit units, which need not be valid UTF-8
	UTF16LE
	UTF16BE
	UTF32LE
	UTF32BE
)

// Size returns the number of bytes in a code unit: 1, 2 or 4.
func (f Form) Size() int { return 1 << ((f + 1) >> 1 & 3) }

// BigEndian reports whether a unit's high byte is stored first.
func (f Form) BigEndian() bool { return f == UTF16BE || f == UTF32BE }

// Whole rounds a byte count down to whole units.
func (f Form) Whole(n int) int { return n &^ (f.Size() - 1) }

// Unit returns the code unit at the start of data.
func (f Form) Unit(data []byte) uint32 {
	switch f {
	case UTF8:
		return uint32(data[0])
	case UTF16LE:
		return uint32(binary.LittleEndian.Uint16(data))
	case UTF16BE:
		return uint32(binary.BigEndian.Uint16(data))
	case UTF32LE:
		return binary.LittleEndian.Uint32(data)
	}
	return binary.BigEndian.Uint32(data)
}

// stored returns the whole units of data that could equal unit, and unit as a
// little-endian load would see it there.
func (f Form) stored(data []byte, unit uint16) ([]byte, uint16) {
	switch {
	case f == UTF8 && unit > 0xFF:
		return nil, unit
	case f.BigEndian():
		unit = bits.ReverseBytes16(unit)
	}
	return data[:f.Whole(len(data))], unit
}

// Index returns the offset of the first code unit of data that equals unit, or -1.
func (f Form) Index(data []byte, unit uint16) int {
	data, stored := f.stored(data, unit)
	if f < UTF32LE {
		return simd.IndexUnit(data, f.Size(), stored)
	}
	// The 16-bit kernel finds the low half.
	for at := 0; at < len(data); at += 4 {
		i := simd.IndexUnit(data[at:], 2, stored)
		if i < 0 {
			break
		}
		at += f.Whole(i)
		if f.Unit(data[at:]) == uint32(unit) {
			return at
		}
	}
	return -1
}

// LastIndex returns the offset of the last code unit of data that equals unit, or -1.
func (f Form) LastIndex(data []byte, unit uint16) int {
	data, stored := f.stored(data, unit)
	if f < UTF32LE {
		return simd.LastIndexUnit(data, f.Size(), stored)
	}
	for at := len(data) - 4; at >= 0; at -= 4 {
		if f.Unit(data[at:]) == uint32(unit) {
			return at
		}
	}
	return -1
}

// Count returns how many code units of data equal unit.
func (f Form) Count(data []byte, unit uint16) int {
	if f < UTF32LE {
		data, stored := f.stored(data, unit)
		return simd.CountUnit(data, f.Size(), stored)
	}
	n := 0
	for i := f.Index(data, unit); i >= 0; i = f.Index(data, unit) {
		n, data = n+1, data[i+4:]
	}
	return n
}
