// Package lines finds and counts line boundaries in stored text.
package lines

import (
	"bytes"
	"encoding/binary"

	"github.com/u16find/u16find/kernel"
)

// Framing says what a code unit is and which one ends a line. Its methods take
// text that starts on a unit boundary, and use byte offsets.
type Framing struct {
	Size       int // bytes in a code unit: 1, 2 or 4
	BigEndian  bool
	Terminator byte
	AtNUL      bool // a NUL byte ends a line too, as in grep's binary files; 8-bit text only
}

// Form returns the kernels' name for 8- and 16-bit units.
func (f Framing) Form() kernel.Form {
	switch {
	case f.Size == 1:
		return kernel.UTF8
	case f.BigEndian:
		return kernel.UTF16BE
	}
	return kernel.UTF16LE
}

// Unit returns the code unit at the start of text.
func (f Framing) Unit(text []byte) uint32 {
	switch {
	case f.Size == 1:
		return uint32(text[0])
	case f.Size == 2 && f.BigEndian:
		return uint32(binary.BigEndian.Uint16(text))
	case f.Size == 2:
		return uint32(binary.LittleEndian.Uint16(text))
	case f.BigEndian:
		return binary.BigEndian.Uint32(text)
	}
	return binary.LittleEndian.Uint32(text)
}

// Whole rounds a byte count down to whole units.
func (f Framing) Whole(n int) int { return n &^ (f.Size - 1) }

// Index returns the offset of the first terminator in text, or -1.
func (f Framing) Index(text []byte) int {
	switch {
	case f.Size == 2:
		return kernel.IndexUnit(text, f.Form(), uint16(f.Terminator))
	case f.Size == 4:
		return f.index32(text)
	case f.AtNUL:
		return f.indexEither(text)
	}
	return bytes.IndexByte(text, f.Terminator)
}

// index32 looks for the low half of a terminator with the 16-bit kernel.
func (f Framing) index32(text []byte) int {
	text = text[:f.Whole(len(text))]
	for at := 0; at < len(text); at += 4 {
		i := kernel.IndexUnit(text[at:], f.Form(), uint16(f.Terminator))
		if i < 0 {
			break
		}
		if at += f.Whole(i); f.Unit(text[at:]) == uint32(f.Terminator) {
			return at
		}
	}
	return -1
}

// eitherStep bounds the search for one of two terminators, so that a far one
// costs little when the other is near.
const eitherStep = 512

func (f Framing) indexEither(text []byte) int {
	for at := 0; at < len(text); at += eitherStep {
		piece := text[at:min(at+eitherStep, len(text))]
		nul := bytes.IndexByte(piece, 0)
		if nul >= 0 {
			piece = piece[:nul]
		}
		if i := bytes.IndexByte(piece, f.Terminator); i >= 0 {
			return at + i
		}
		if nul >= 0 {
			return at + nul
		}
	}
	return -1
}

// LastIndex returns the offset of the last terminator in text, or -1.
func (f Framing) LastIndex(text []byte) int {
	if f.Size < 4 && !f.AtNUL {
		return kernel.LastIndexUnit(text, f.Form(), uint16(f.Terminator))
	}
	for at := f.Whole(len(text)) - f.Size; at >= 0; at -= f.Size {
		if f.Ends(f.Unit(text[at:])) {
			return at
		}
	}
	return -1
}

// Ends reports whether unit ends a line.
func (f Framing) Ends(unit uint32) bool {
	return unit == uint32(f.Terminator) || f.AtNUL && unit == 0
}

// Start returns where the line that holds text[at] starts, looking no further
// back than floor.
func (f Framing) Start(text []byte, floor, at int) int {
	if i := f.LastIndex(text[floor:at]); i >= 0 {
		return floor + i + f.Size
	}
	return floor
}

// End returns the offset just past the line that holds text[at].
func (f Framing) End(text []byte, at int) int {
	if i := f.Index(text[at:]); i >= 0 {
		return at + i + f.Size
	}
	return len(text)
}

// Count returns the number of terminators in text.
func (f Framing) Count(text []byte) int {
	if f.Size < 4 {
		n := kernel.Count(text, f.Form(), uint16(f.Terminator))
		if f.AtNUL {
			n += kernel.Count(text, kernel.UTF8, 0)
		}
		return n
	}
	n := 0
	for i := f.index32(text); i >= 0; i = f.index32(text) {
		n, text = n+1, text[i+4:]
	}
	return n
}

// Terminated reports whether text ends with a terminator.
func (f Framing) Terminated(text []byte) bool {
	return len(text) >= f.Size && f.Ends(f.Unit(text[len(text)-f.Size:]))
}

// Trim returns line without its terminator and, with crlf, without a CR before an LF.
func (f Framing) Trim(line []byte, crlf bool) []byte {
	if !f.Terminated(line) {
		return line
	}
	end := len(line) - f.Size
	if crlf && end >= f.Size && f.Unit(line[end:]) == '\n' && f.Unit(line[end-f.Size:]) == '\r' {
		end -= f.Size
	}
	return line[:end]
}

// FirstLong returns the start of the first line at or after from that is longer
// than limit bytes with its terminator, or -1. From must be a line start. It
// reads only the last line of every limit bytes.
func (f Framing) FirstLong(text []byte, from, limit int) int {
	for len(text)-from > limit {
		i := f.LastIndex(text[from : from+limit])
		if i < 0 {
			return from
		}
		from += i + f.Size
	}
	return -1
}
