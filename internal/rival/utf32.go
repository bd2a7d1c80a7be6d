package rival

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/text"
)

// Binary data may hold UTF-32LE, as the wide strings of Unix programs are. That is too rare
// for the search proper to give it a view at each of four alignments.

// newUTF32Finder returns a finder for the needles' bytes in UTF-32LE, or nil if none is sought.
func (p *Plan) newUTF32Finder() *literal.Finder {
	if len(p.needles) > match.MaxSpaced || p.Spec().Pages.NoDetection {
		return nil
	}
	var spellings []string
	for _, needle := range p.needles {
		if !utf8.ValidString(needle) || mayBeTable([]rune(needle)) {
			continue
		}
		casings := []string{needle}
		if p.NonASCII {
			casings = p.casings(needle)
		}
		for _, casing := range casings {
			stored, _ := charset.UTF32LE.Encode(casing)
			spellings = append(spellings, string(stored))
		}
	}
	if spellings == nil {
		return nil
	}
	return p.Filter(spellings, text.UTF8)
}

// mayBeTable reports whether a table of integers could well hold a needle's code points: it
// is short, or they count on in equal steps.
func mayBeTable(needle []rune) bool {
	const fewestSmall, firstLarge = 4, 0x800
	switch {
	case len(needle) < 2:
		return true
	case len(needle) < fewestSmall:
		return slices.Min(needle) < firstLarge
	}
	for i := 2; i < len(needle); i++ {
		if needle[i]-needle[i-1] != needle[1]-needle[0] {
			return false
		}
	}
	return true
}

// searchUTF32 judges the hits that end in Runs[i], which is binary data.
func (n *Net) searchUTF32(i int) {
	if n.utf32 == nil {
		finder := n.plan.utf32Finder()
		if finder == nil {
			return
		}
		n.utf32 = finder.NewScanner(false)
	}
	data := n.stretch.Window
	lo, hi := n.stretch.bounds(&n.stretch.Runs[i])
	n.eachHit(n.utf32, max(lo-2*n.plan.span, n.floor), interval{lo, hi}, func(start, end int) {
		h := match.Hit{Start: start, End: end, Encoding: charset.UTF32LE}
		s := candidate{Hit: h, data: data[:min(end+reach, len(data))], floor: max(start-reach, n.floor)}
		if n.improves(h) && n.confirms(&s) && !n.lineIsSelected(h, i) {
			n.caught = h
		}
	})
}

// utf32String returns the bounds of the string around a hit in UTF-32.
func (s *candidate) utf32String() (start, end int) {
	const size = 4
	printable := func(at int) bool {
		unit := s.Encoding.Form().Unit(s.data[at:])
		return unit >= ' ' && unit <= utf8.MaxRune || unit == '\t'
	}
	start, end = s.Start, s.End
	for start-size >= s.floor && printable(start-size) {
		start -= size
	}
	for end+size <= len(s.data) && printable(end) {
		end += size
	}
	return start, end
}
