package kernel

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/u16find/u16find/internal/vector"
)

// Count returns how many code units of text equal unit.
func Count(text []byte, form Form, unit uint16) int {
	text, unit = unitsPrepare(text, form, unit)
	if !unitsHaveVector {
		return countPortable(text, form, unit)
	}
	total := 0
	for {
		part := text[:min(len(text), unitsPerCall)]
		if form == UTF8 {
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

func countPortable(text []byte, form Form, unit uint16) int {
	if form == UTF8 {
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

// UTF16Len returns how many UTF-16 code units the UTF-8 text takes. Each byte
// that is not part of a valid sequence counts as one.
func UTF16Len(text []byte) int {
	return vector.UTF16Len(text)
}
