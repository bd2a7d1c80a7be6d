package detect

import (
	"encoding/binary"
	"math/bits"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// watch returns the offset of the first place where data, read in state st, may
// stop being in its encoding, or where a BOM or a hole starts a line; -1 if there
// is none. Whether a place counts depends only on its line and on the unit after it.
func (s *Splitter) watch(data []byte, st State) int {
	return s.watchBeyond(plainStart(data, st), data, st)
}

// plainStart returns how far data is plain, as far as that is worth knowing.
func plainStart(data []byte, st State) plainness {
	if st.orderUnproven { // the watch ends soon after the Latin-1, and must not read far beyond
		latin := latinPrefix(data, st.encoding.Framing())
		return plainness{latin, latin}
	}
	return plainnessOf(data, st.encoding)
}

// watchBeyond is watch for data of which the plainStart is known.
func (s *Splitter) watchBeyond(start plainness, data []byte, st State) int {
	e := st.encoding
	switch {
	case e.UnitSize() == 4:
		return s.watch32(data, st)
	case e.UnitSize() == 2 && st.orderUnproven:
		// The first unit beyond Latin-1 may decide the order.
		beyond, low := len(data)&^1, byte(e.Form().Unit([]byte{0xFF, 0}))
		if i := simd.IndexAbove(data[start.latin:beyond], low, ^low); i >= 0 {
			beyond = start.latin + i&^1
		}
		suspect := s.watch16(data[:min(beyond+2, len(data))], start.latin, st)
		if suspect < 0 && beyond+2 <= len(data) {
			suspect = beyond
		}
		return suspect
	case e.UnitSize() == 2:
		return s.watch16(data, start.plain, st)
	case e == UTF8 || e == Raw:
		return s.watch8(data, max(start.plain-3, 0), st)
	}
	return -1
}

// watch8 finds a NUL, or a BOM at the start of a line, from offset from on.
func (s *Splitter) watch8(data []byte, from int, st State) int {
	if !st.midLine && s.heedsBOM8(data, st.encoding) {
		return 0
	}
	for {
		i := simd.Suspect8(data[from:])
		if i < 0 {
			return -1
		}
		at := from + i
		from = at + 1
		if data[at] == 0 && !s.NullData {
			return at
		}
		if (data[at] == 0) == s.NullData && s.heedsBOM8(data[from:], st.encoding) {
			return from
		}
	}
}

// heedsBOM8 reports whether a line in 8-bit text starts with a BOM that matters.
func (s *Splitter) heedsBOM8(line []byte, e Encoding) bool {
	marked := charset.ByBOM(line)
	return marked == UTF8 && s.dropsBOM(e) || marked.UnitSize() > 1 && s.detects()
}

// watch16 watches UTF-16 from offset from on.
func (s *Splitter) watch16(data []byte, from int, st State) int {
	f := s.framing(st.encoding)
	if !s.detects() {
		return s.lineWithBOM(data, from, st)
	}
	var batch simd.Batch
	// Each round looks further, so that little is listed beyond an early suspect.
	for reach := 256; from+2 <= len(data); reach = min(2*reach, longLine) {
		found, next := simd.Suspects16(&batch, data[:min(from+reach, len(data))], from, f.BigEndian())
		for _, offset := range found {
			at := from + int(offset)
			if inEasternText(data, at, f.BigEndian()) {
				continue
			}
			if suspect := s.confirm16(data, at, f, st.midLine); suspect >= 0 {
				return suspect
			}
		}
		from = next
	}
	return -1
}

// confirm16 returns the place that the unit at offset at makes suspect, or -1 if
// it is part of the text after all.
func (s *Splitter) confirm16(data []byte, at int, f text.Framing, midLine bool) int {
	unit, suspect := f.Unit(data[at:]), false
	switch {
	case data[at] == '\n' || data[at+1] == '\n':
		suspect = !partOfText(data, at, f)
	case at == 0 && midLine:
	case unit != 0:
		suspect = true // a BOM
	case !f.BigEndian() && at >= 6 && data[at-3] == 0 && isUTF32Line(data[f.Start(data, 0, at-2):at+2], UTF32LE):
		return at - 2 // the newline is half of one in UTF-32
	default:
		line := firstLine(data[at:], UTF16LE)
		if f.BigEndian() {
			line = firstLine(data[at:], UTF16BE)
		}
		suspect = s.skipsHoles() && mayStartWithHole(line, f) || f.BigEndian() && isUTF32Line(line, UTF32BE) || UTF32BE.HasBOM(line)
	}
	if !suspect {
		return -1
	}
	return at
}

// lineWithBOM finds a line that starts with the BOM of st's encoding.
func (s *Splitter) lineWithBOM(data []byte, from int, st State) int {
	f := s.framing(st.encoding)
	for {
		i := f.Form.Index(data[from:], 0xFEFF)
		if i < 0 {
			return -1
		}
		if startsLine(data, from+i, f, st.midLine) {
			return from + i
		}
		from += i + f.Size()
	}
}

func startsLine(data []byte, at int, f text.Framing, midLine bool) bool {
	return at == 0 && !midLine || f.Terminated(data[:at])
}

// isUTF32Line reports whether line, which is not empty, reads as one in e.
func isUTF32Line(line []byte, e Encoding) bool {
	f := e.Framing()
	return len(line) >= 8 && len(line)%4 == 0 && f.Terminated(line) && f.Unit(line) != 0 && suspect32(line, 0, f) < 0
}

// watch32 watches UTF-32.
func (s *Splitter) watch32(data []byte, st State) int {
	if !s.detects() {
		return s.lineWithBOM(data, 0, st)
	}
	f := s.framing(st.encoding)
	for from := 0; ; {
		at := suspect32(data, from, f)
		if at < 0 {
			return -1
		}
		opens := startsLine(data, at, f, st.midLine)
		if unit := f.Unit(data[at:]); unit > 0xFEFF || opens && (unit != 0 || s.skipsHoles()) {
			return at
		}
		from = at + 4
		from += f.Whole(leadingZeros(data[from:]))
	}
}

// suspect32 finds a unit that is zero, a BOM or beyond Unicode, or a newline in the other order.
func suspect32(text []byte, from int, f text.Framing) int {
	const step, pair = 32, 0x1_0000_0001
	beyondBMP, bom := uint64(0xFFFF_0000*pair), uint64(0xFEFF*pair)
	if f.BigEndian() {
		beyondBMP, bom = bits.ReverseBytes64(beyondBMP), bits.ReverseBytes64(bom)
	}
	bom |= beyondBMP
	byWords := shortcut.On("utf32-words")
	for from+4 <= len(text) {
		if byWords && len(text)-from >= step {
			p, word := text[from:from+step], binary.LittleEndian.Uint64
			a, b, c, d := word(p), word(p[8:]), word(p[16:]), word(p[24:])
			marks := zeroUnits(a^bom) | zeroUnits(b^bom) | zeroUnits(c^bom) | zeroUnits(d^bom)
			zeros := zeroUnits(a^beyondBMP) | zeroUnits(b^beyondBMP) | zeroUnits(c^beyondBMP) | zeroUnits(d^beyondBMP)
			if (a|b|c|d)&beyondBMP|marks|zeros == 0 {
				from += step
				continue
			}
		}
		for end := min(from+step, len(text)); from+4 <= end; from += 4 {
			if unit := f.Unit(text[from:]); unit == 0 || unit == 0xFEFF || unit > 0x323FF {
				return from
			}
		}
	}
	return -1
}
