package legible

import (
	"encoding/binary"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// maxStray is the most units of noise that are likely to pass for letters in a row.
const maxStray = 2

// unitSet is a set of UTF-16 code units.
type unitSet [1 << 16 / 64]uint64

func (s *unitSet) add(unit rune)      { s[uint16(unit)/64] |= 1 << (unit & 63) }
func (s *unitSet) has(unit rune) bool { return s[uint16(unit)/64]>>(unit&63)&1 != 0 }

// An Alphabet says which units a UTF-16 string in binary data may hold. Most pairs of
// bytes are some character, so it must be small: the everyday characters of Europe
// and the Middle East, which 8-bit text never looks like, and those that a search is
// about. Once they are named, goroutines may share it.
type Alphabet struct {
	units, named unitSet
	blocks       [256]bool    // by high byte, those that have been added
	highs        simd.ByteSet // the high bytes of the units, but for zero
	latin1       simd.ByteSet // the units that are below 256
}

// NewAlphabet returns the Alphabet of a search that names no character.
func NewAlphabet() *Alphabet {
	a := &Alphabet{}
	a.addBlocks(0, 0x07FF)
	a.addBlocks(0x1E00, 0x1EFF)
	for unit := rune(0x2010); unit < 0x2020; unit++ { // dashes and quotation marks
		a.add(unit)
	}
	return a
}

func (a *Alphabet) add(unit rune) {
	if unit < ' ' && unit != '\t' || unit >= 0x7F && unit < 0xA0 || unit >= 0xFFFE {
		return
	}
	a.units.add(unit)
	if unit < 0x100 {
		a.latin1.Add(byte(unit))
	} else {
		a.highs.Add(byte(unit >> 8))
	}
}

// addBlocks adds the everyday characters that share a high byte with any from lo to hi.
func (a *Alphabet) addBlocks(lo, hi rune) {
	for high := lo >> 8; high <= hi>>8; high++ {
		for unit := high << 8; !a.blocks[high] && unit>>8 == high; unit++ {
			if utf16.IsSurrogate(unit) || Classify(unit).Grade == Everyday {
				a.add(unit)
			}
		}
		a.blocks[high] = true
	}
}

// Name adds the characters from lo to hi, and those that are written with them.
func (a *Alphabet) Name(lo, hi rune) {
	const last = 0xFFFF
	if lo == hi && lo <= last && a.named.has(lo) {
		return
	}
	for unit := lo; unit <= min(hi, last); unit++ {
		a.add(unit)
		a.named.add(unit)
	}
	if lo <= last {
		a.addBlocks(lo, min(hi, last))
	}
	if hi > last {
		a.addBlocks(0xD800, 0xDFFF)
	}
	if lo < 0xA000 && hi >= 0x3000 { // kana, Han and their punctuation
		a.addBlocks(0x3000, 0x30FF)
		a.addBlocks(0x4E00, 0x9FFF)
		for unit := rune(0xFF01); unit < 0xFF20; unit++ {
			a.add(unit)
		}
	}
	if lo < 0xD7A4 && hi >= 0xAC00 {
		a.addBlocks(0xAC00, 0xD7A3)
	}
}

// Has reports whether r is a unit of the alphabet.
func (a *Alphabet) Has(r rune) bool { return r <= 0xFFFF && a.units.has(r) }

// unitAt returns the UTF-16 unit at an offset, or zero if data has none there.
func unitAt(form text.Form, data []byte, at int) rune {
	switch {
	case at < 0 || at+2 > len(data):
		return 0
	case form == text.UTF16BE:
		return rune(binary.BigEndian.Uint16(data[at:]))
	}
	return rune(binary.LittleEndian.Uint16(data[at:]))
}

// Extent widens data[start:end], some units of UTF-16, to the whole string around it.
func (a *Alphabet) Extent(form text.Form, data []byte, start, end int) (int, int) {
	for right := unitAt(form, data, start); ; start -= 2 {
		left := unitAt(form, data, start-2)
		if !a.units.has(left) || mayBreak(left, right) && a.breaks(form, data, start) {
			return start, a.End(form, data, end)
		}
		right = left
	}
}

// End returns where the string ends that has reached offset at of data.
func (a *Alphabet) End(form text.Form, data []byte, at int) int {
	for left := unitAt(form, data, at-2); ; at += 2 {
		right := unitAt(form, data, at)
		if !a.units.has(right) || mayBreak(left, right) && a.breaks(form, data, at) {
			return at
		}
		left = right
	}
}

// mayBreak quickly clears most pairs: ASCII, anything beside a space or a digit, and
// letters of one script that is not Latin.
func mayBreak(left, right rune) bool {
	return left|right >= utf8.RuneSelf && min(left, right) >= 'A' && (left^right > 0xFF || left < 0x300)
}

// breaks reports whether a string ends at an offset although both neighbours are in
// the alphabet: they do not belong in one word, and one is noise by all appearances.
func (a *Alphabet) breaks(form text.Form, data []byte, at int) bool {
	return misfits(unitAt(form, data, at-4), unitAt(form, data, at-2), unitAt(form, data, at)) &&
		(a.isStray(form, data, at, 2) || a.isStray(form, data, at-2, -2))
}

// misfits reports whether a word would hardly go on with right after the other two.
func misfits(before, left, right rune) bool {
	switch {
	case Classify(left).Script.Clashes(Classify(right).Script):
		return true
	case left|right < utf8.RuneSelf:
		return false // camelCase
	case unicode.IsLower(left):
		return unicode.IsUpper(right)
	}
	return right >= utf8.RuneSelf && right != 'ß' && unicode.IsLower(right) && unicode.IsUpper(left) && unicode.IsUpper(before)
}

// isStray reports whether the units from at on, in the direction of step, soon leave
// the alphabet, and the search is about none of them.
func (a *Alphabet) isStray(form text.Form, data []byte, at, step int) bool {
	for i := range maxStray + 1 {
		unit := unitAt(form, data, at+i*step)
		if !a.units.has(unit) {
			return true
		}
		if a.named.has(unit) {
			break
		}
	}
	return false
}

// Awkwardness tells a UTF-16 string from its twin in the other byte order, one byte
// on, where the ends of words turn into signs or into letters that do not fit. The
// lower is the likelier.
func Awkwardness(form text.Form, data []byte) int {
	const sample, misfit = 128, 3
	total := 0
	var before, left rune
	for at := 0; at+2 <= min(len(data), sample); at += 2 {
		right := unitAt(form, data, at)
		class := Classify(right)
		switch {
		case class.Grade != Everyday, left|right >= utf8.RuneSelf && misfits(before, left, right):
			total += misfit
		case class.Script == Neutral && right != ' ':
			total++
		}
		before, left = left, right
	}
	return total
}
