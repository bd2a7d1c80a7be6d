package codepage

import (
	"bytes"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/literal"
)

// Shift starts the escape sequences by which ISO-2022-JP enters its two-byte sets.
// Those that leave them are no sign of it, since terminals use them too.
const Shift = "\x1B$"

// Shifted returns ISO-2022-JP if that is among the choices and line is in it, or else Auto.
func (c *Context) Shifted(line []byte) charset.Encoding {
	_, set, found := bytes.Cut(line, []byte(Shift))
	if found && len(set) > 0 && bytes.IndexByte([]byte("B@("), set[0]) >= 0 && ASCIIPrefix(line) == len(line) {
		return c.modal
	}
	return charset.Auto
}

// shiftsBack reports whether text, which starts with a Shift, returns from it as ISO-2022-JP
// does. In binary data, a Shift alone is likelier chance.
func shiftsBack(text []byte) bool {
	codes, _, found := bytes.Cut(text, []byte("\x1B("))
	return found && len(codes) >= len("\x1B$Bxx") && !holdsControl(codes)
}

// HoldsShift reports whether some of text may be in ISO-2022-JP.
func HoldsShift(text []byte) bool { return indexShift(text) >= 0 }

// MoveShift is for text that is to be dropped up to an offset, well before its end. If it ends
// in two-byte codes of ISO-2022-JP whose escape sequence would go, that is written over
// the first codes that stay, so that what follows can still be read.
func MoveShift(text []byte, from int) {
	start := bytes.LastIndexAny(text, Shift[:1]+"\n")
	if start < 0 || start >= from || !bytes.HasPrefix(text[start:], []byte(Shift)) {
		return
	}
	length := len(Shift) + 1
	if text[start+len(Shift)] == '(' {
		length++
	}
	copy(text[from+(from-start)&1:], text[start:start+length])
}

func untilShift(text []byte) int {
	if at := indexShift(text); at >= 0 {
		return at
	}
	return len(text)
}

func indexShift(text []byte) int {
	first := bytes.IndexByte(text, Shift[0])
	if first < 0 {
		return -1
	}
	// A coloured log has an escape on every line, so look for both bytes at once.
	at := literal.Index(text[first:], []byte(Shift))
	if at < 0 {
		return -1
	}
	return first + at
}
