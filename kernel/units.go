package kernel

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// unitsPerCall bounds the bytes given to assembly, which cannot be pre-empted,
// to some tens of microseconds of work.
const unitsPerCall = 256 << 10

// IndexUnit returns the byte offset of the first code unit of text that equals
// unit, or -1.
func IndexUnit(text []byte, form Form, unit uint16) int {
	text, unit = unitsPrepare(text, form, unit)
	if !unitsHaveVector {
		return unitsIndexPortable(text, form, unit)
	}
	for at := 0; at < len(text); {
		part := text[at:][:min(len(text)-at, unitsPerCall)]
		var i int
		if form == UTF8 {
			i = unitsIndex8(part, unit)
		} else {
			i = unitsIndex16(part, unit)
		}
		if i >= 0 {
			return at + i
		}
		at += len(part)
	}
	return -1
}

// LastIndexUnit returns the byte offset of the last code unit of text that
// equals unit, or -1.
func LastIndexUnit(text []byte, form Form, unit uint16) int {
	text, unit = unitsPrepare(text, form, unit)
	if !unitsHaveVector {
		return unitsLastIndexPortable(text, form, unit)
	}
	for len(text) > 0 {
		at := max(len(text)-unitsPerCall, 0)
		var i int
		if form == UTF8 {
			i = unitsLastIndex8(text[at:], unit)
		} else {
			i = unitsLastIndex16(text[at:], unit)
		}
		if i >= 0 {
			return at + i
		}
		text = text[:at]
	}
	return -1
}

// unitsPrepare returns the whole units of text that could equal unit, and unit
// as a little-endian load would see it there.
func unitsPrepare(text []byte, form Form, unit uint16) ([]byte, uint16) {
	if form == UTF8 {
		if unit > 0xFF {
			text = nil
		}
		return text, unit
	}
	if form == UTF16BE {
		unit = bits.ReverseBytes16(unit)
	}
	return text[:len(text)&^1], unit
}

// unitsEqual sets the top bit of each of the first four 16-bit units of text
// that equals unit.
func unitsEqual(text []byte, unit uint16) uint64 {
	const ones = 0x0001_0001_0001_0001
	return unitsZero(binary.LittleEndian.Uint64(text)^uint64(unit)*ones, 0x7FFF*ones)
}

// unitsZero sets the top bit of each lane of word that is zero. The mask low
// holds all the other bits of every lane.
func unitsZero(word, low uint64) uint64 {
	return ^(word&low + low | word | low)
}

func unitsIndexPortable(text []byte, form Form, unit uint16) int {
	if form == UTF8 {
		return bytes.IndexByte(text, byte(unit))
	}
	i := 0
	for ; i <= len(text)-8; i += 8 {
		if hits := unitsEqual(text[i:], unit); hits != 0 {
			return i + bits.TrailingZeros64(hits)/16*2
		}
	}
	for ; i < len(text); i += 2 {
		if binary.LittleEndian.Uint16(text[i:]) == unit {
			return i
		}
	}
	return -1
}

func unitsLastIndexPortable(text []byte, form Form, unit uint16) int {
	end := len(text)
	if form == UTF8 {
		const ones = 0x0101_0101_0101_0101
		for end >= 8 && unitsZero(binary.LittleEndian.Uint64(text[end-8:])^uint64(unit)*ones, 0x7F*ones) == 0 {
			end -= 8
		}
		return bytes.LastIndexByte(text[:end], byte(unit))
	}
	for end >= 8 && unitsEqual(text[end-8:], unit) == 0 {
		end -= 8
	}
	for ; end >= 2; end -= 2 {
		if binary.LittleEndian.Uint16(text[end-2:]) == unit {
			return end - 2
		}
	}
	return -1
}
