package detect

import (
	"bytes"
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// Mended is the text that a damaged run had, in the run's encoding, with LF
// ending its lines.
type Mended struct {
	Text   []byte
	shifts []shift
}

// A shift says where the text from an offset on, up to the next shift, is stored.
type shift struct{ mended, stored int }

// Mend makes m the text of run, whose bytes are stored. It reuses m's memory.
func (m *Mended) Mend(run Run, stored []byte) {
	f := run.Encoding.Framing()
	m.Text, m.shifts = m.Text[:0], m.shifts[:0]
	switch {
	case run.Damage == 0:
		m.Text = append(m.Text, stored...)
	case run.Damage == CREndings && f.Size() == 1 && bytes.IndexByte(stored, '\n') < 0:
		m.Text = slices.Grow(m.Text, len(stored))[:len(stored)]
		simd.Replace(m.Text, stored, '\r', '\n')
	default:
		m.Text, m.shifts = run.Damage.appendMended(m.Text, stored, f, m.shifts, true)
	}
}

// ReplaceInvalid makes m the UTF-8 in stored, with U+FFFD for each bad byte or cut-off character.
func (m *Mended) ReplaceInvalid(stored []byte) {
	m.Text, m.shifts = m.Text[:0], m.shifts[:0]
	for at := 0; ; {
		n := simd.ValidPrefix(stored[at:])
		m.Text, at = append(m.Text, stored[at:at+n]...), at+n
		if at == len(stored) {
			return
		}
		for n = 1; at+n < len(stored) && !utf8.FullRune(stored[at:at+n+1]); {
			n++
		}
		m.Text, at = utf8.AppendRune(m.Text, utf8.RuneError), at+n
		m.shifts = append(m.shifts, shift{len(m.Text), at})
	}
}

// Stored returns the offset in the stored bytes of an offset in m.Text, or of its end.
func (m *Mended) Stored(at int) int {
	after, _ := slices.BinarySearchFunc(m.shifts, at+1, func(s shift, at int) int { return cmp.Compare(s.mended, at) })
	if after == 0 {
		return at
	}
	s := m.shifts[after-1]
	return s.stored + at - s.mended
}

// appendMended appends the whole units that stored had to dst and, if mapped,
// their shifts to shifts.
func (d Damage) appendMended(dst, stored []byte, f text.Framing, shifts []shift, mapped bool) ([]byte, []shift) {
	start := len(dst)
	for at := 0; ; {
		s := d.nextSpot(stored[at:], len(stored)-at, f)
		if s.at < 0 {
			dst = append(dst, stored[at:]...)
			return dst[:start+f.Whole(len(dst)-start)], shifts
		}
		dst = append(dst, stored[at:][:s.at]...)
		at += s.at
		before := len(dst)
		dst = d.appendRepair(dst, stored[at:][:s.len], s.misfit, f)
		if mapped && d == NarrowCRLF && !s.misfit { // the LF has a byte of its own
			shifts = append(shifts, shift{before - start + 2, at + 1})
		}
		at += s.len
		if mapped && len(dst)-before != s.len {
			shifts = append(shifts, shift{len(dst) - start, at})
		}
	}
}

// appendRepair appends what the bytes of a spot were.
func (d Damage) appendRepair(dst, stored []byte, misfit bool, f text.Framing) []byte {
	switch {
	case misfit, d == CREndings && len(stored) > f.Size():
		return append(dst, stored...)
	case d == CRBeforeLF:
		for i, b := range stored {
			if b != '\r' || i+1 == len(stored) || stored[i+1] != '\n' {
				dst = append(dst, b)
			}
		}
		return dst
	case d == NarrowCRLF:
		dst = appendUnit(dst, '\r', f)
	}
	return appendUnit(dst, '\n', f)
}

func appendUnit(dst []byte, ascii byte, f text.Framing) []byte {
	var unit [4]byte
	if f.BigEndian() {
		unit[f.Size()-1] = ascii
	} else {
		unit[0] = ascii
	}
	return append(dst, unit[:f.Size()]...)
}
