package match

import (
	"unicode/utf16"

	"github.com/u16find/u16find/internal/text"
)

// wideReach is how far from a match its wide string is sure to be seen, in bytes.
const wideReach = 8 << 10

// An alphabet says, by high byte, which units a wide string in binary data may
// hold: the European and Middle Eastern scripts, whose high bytes are never
// 8-bit text, and whatever else the patterns name. A nil alphabet holds all.
type alphabet [256]bool

func (p *Pattern) newAlphabet() *alphabet {
	a := &alphabet{}
	a.allow(0, 0x7FF)
	if p.regexp != nil {
		for _, span := range p.regexp.Named() {
			a.allow(span[0], span[1])
		}
	}
	for i := 0; p.nonASCII && i < len(p.needles); i++ {
		for _, r := range p.needles[i] {
			a.allow(r, r)
			if p.foldNeedles && r > 0x7FF {
				for _, other := range text.Orbit(nil, r) {
					a.allow(other, other)
				}
			}
		}
	}
	return a
}

// allow adds the characters from lo to hi, and those that are written with them.
func (a *alphabet) allow(lo, hi rune) {
	set := func(lo, hi rune) {
		for high := lo >> 8; high <= min(hi>>8, 0xFF); high++ {
			a[high] = true
		}
	}
	if lo == hi && lo <= 0xFFFF && a[lo>>8] {
		return
	}
	set(lo, hi)
	if utf16.RuneLen(hi) == 2 {
		set(0xD800, 0xDFFF)
	}
	if lo < 0xA000 && hi >= 0x3000 { // kana, Han and their punctuation
		set(0x3000, 0x30FF)
		set(0x4E00, 0x9FFF)
	}
	if lo < 0xD7A4 && hi >= 0xAC00 {
		set(0xAC00, 0xD7A3)
	}
}

func (a *alphabet) has(unit uint32) bool {
	if unit < 0xA0 {
		return unit >= ' ' && unit < 0x7F || unit == '\t'
	}
	return unit < 0xFFFE && (a == nil || a[unit>>8])
}

// extent widens data[start:end] to the whole string around it.
func (a *alphabet) extent(data []byte, start, end int, f text.Framing) (int, int) {
	for start >= 2 && a.has(f.Unit(data[start-2:])) {
		start -= 2
	}
	for end+2 <= len(data) && a.has(f.Unit(data[end:])) {
		end += 2
	}
	return start, end
}

// Around returns the bounds of the wide string that holds hit, a UTF-16 match in
// binary data, as far as that is sure to be seen.
func (p *Pattern) Around(data []byte, hit Hit) (start, end int) {
	lo := max(hit.Start-wideReach, 0)
	data = data[lo:min(hit.End+wideReach, len(data))]
	start, end = p.alphabet().extent(data, hit.Start-lo, hit.End-lo, p.Framing(hit.Encoding))
	return lo + start, lo + end
}
