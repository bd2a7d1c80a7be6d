package simd

import (
	"bytes"
	"encoding/binary"
	"math/bits"
)

// The routines here take whole units of size 1 or 2, and a unit as a
// little-endian load would see it there.

// CountUnit returns how many code units of text equal unit.
func CountUnit(text []byte, size int, unit uint16) int {
	if !haveKernels {
		return countPortable(text, size, unit)
	}
	total := 0
	for {
		part := text[:min(len(text), perCall)]
		if size == 1 {
			total += unitsCount8(part, unit)
		} else {
			total += unitsCount16(part, unit)
		}
		if len(part) == len(text) {
			return total
		}
		text = text[len(part):]
	}
}

func countPortable(text []byte, size int, unit uint16) int {
	if size == 1 {
		return bytes.Count(text, []byte{byte(unit)})
	}
	total := 0
	for ; len(text) >= 8; text = text[8:] {
		total += bits.OnesCount64(unitsEqual(text, unit))
	}
	for ; len(text) >= 2; text = text[2:] {
		if binary.LittleEndian.Uint16(text) == unit {
			total++
		}
	}
	return total
}

// IndexUnit returns the byte offset of the first code unit of text that equals
// unit, or -1.
func IndexUnit(text []byte, size int, unit uint16) int {
	if !haveKernels {
		return unitsIndexPortable(text, size, unit)
	}
	for at := 0; at < len(text); {
		part := text[at:][:min(len(text)-at, perCall)]
		var i int
		if size == 1 {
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
func LastIndexUnit(text []byte, size int, unit uint16) int {
	if !haveKernels {
		return unitsLastIndexPortable(text, size, unit)
	}
	for len(text) > 0 {
		at := max(len(text)-perCall, 0)
		var i int
		if size == 1 {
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

func unitsIndexPortable(text []byte, size int, unit uint16) int {
	if size == 1 {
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

func unitsLastIndexPortable(text []byte, size int, unit uint16) int {
	end := len(text)
	if size == 1 {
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
