package text

import "bytes"

// Framing says what a code unit is and which one ends a line.
type Framing struct {
	Form
	Terminator byte
	Second     byte // if not 0, a byte that ends a line too, as in EBCDIC; 8-bit text only
	AtNUL      bool // a NUL byte ends a line too, as in grep's binary files; 8-bit text only
}

// hasOther reports whether Second, which with AtNUL is NUL, ends a line too.
func (f Framing) hasOther() bool { return f.AtNUL || f.Second != 0 }

// Index returns the offset of the first terminator in text, or -1.
func (f Framing) Index(text []byte) int {
	switch {
	case f.Form != UTF8:
		return f.Form.Index(text, uint16(f.Terminator))
	case f.hasOther():
		return f.indexEither(text)
	}
	return bytes.IndexByte(text, f.Terminator)
}

// eitherStep bounds the search for one of two terminators, so that a far one
// costs little when the other is near.
const eitherStep = 512

func (f Framing) indexEither(text []byte) int {
	for at := 0; at < len(text); at += eitherStep {
		piece := text[at:min(at+eitherStep, len(text))]
		other := bytes.IndexByte(piece, f.Second)
		if other >= 0 {
			piece = piece[:other]
		}
		if i := bytes.IndexByte(piece, f.Terminator); i >= 0 {
			return at + i
		}
		if other >= 0 {
			return at + other
		}
	}
	return -1
}

// LastIndex returns the offset of the last terminator in text, or -1.
func (f Framing) LastIndex(text []byte) int {
	if !f.hasOther() {
		return f.Form.LastIndex(text, uint16(f.Terminator))
	}
	for at := f.Whole(len(text)) - f.Size(); at >= 0; at -= f.Size() {
		if f.Ends(f.Unit(text[at:])) {
			return at
		}
	}
	return -1
}

// Ends reports whether unit ends a line.
func (f Framing) Ends(unit uint32) bool {
	return unit == uint32(f.Terminator) || f.hasOther() && unit == uint32(f.Second)
}

// Start returns where the line that holds text[at] starts, looking no further
// back than floor.
func (f Framing) Start(text []byte, floor, at int) int {
	if i := f.LastIndex(text[floor:at]); i >= 0 {
		return floor + i + f.Size()
	}
	return floor
}

// End returns the offset just past the line that holds text[at].
func (f Framing) End(text []byte, at int) int {
	if i := f.Index(text[at:]); i >= 0 {
		return at + i + f.Size()
	}
	return len(text)
}

// Count returns the number of terminators in text.
func (f Framing) Count(text []byte) int {
	n := f.Form.Count(text, uint16(f.Terminator))
	if f.hasOther() {
		n += f.Form.Count(text, uint16(f.Second))
	}
	return n
}

// Terminated reports whether text ends with a terminator.
func (f Framing) Terminated(text []byte) bool {
	return len(text) >= f.Size() && f.Ends(f.Unit(text[len(text)-f.Size():]))
}

// Trim returns line without its terminator and, with crlf, without the CRs before an LF.
func (f Framing) Trim(line []byte, crlf bool) []byte {
	if !f.Terminated(line) {
		return line
	}
	end := len(line) - f.Size()
	if crlf && (f.Unit(line[end:]) == '\n' || f.Second != 0) {
		for end >= f.Size() && f.Unit(line[end-f.Size():]) == '\r' {
			end -= f.Size()
		}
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
		from += i + f.Size()
	}
	return -1
}
