package match

import (
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
)

// wideReach is how far beyond a text a wide string is sure to be seen, in bytes.
const wideReach = 8 << 10

type alphabet = legible.Alphabet

// Alphabet returns the characters of which wide strings in binary data are made, for
// the purposes of this search.
func (p *Pattern) Alphabet() *legible.Alphabet { return p.alphabet() }

func (p *Pattern) newAlphabet() *alphabet {
	a := legible.NewAlphabet()
	if p.regexp != nil {
		for _, span := range p.regexp.Named() {
			a.Name(span[0], span[1])
		}
	}
	var cases []rune
	for _, needle := range slices.Concat(p.List, p.Likely) {
		for _, r := range needle {
			cases = p.Cases(cases[:0], r)
			for _, c := range cases {
				a.Name(c, c)
			}
		}
	}
	return a
}

// Around returns the bounds of the wide string that holds hit, a UTF-16 match in
// binary data, as far as that is sure to be seen.
func (p *Pattern) Around(t *Text, hit Hit) (start, end int) {
	lo := max(min(t.Lo, hit.Start)-wideReach, 0)
	data := t.Data[lo:min(max(t.Hi, hit.End)+wideReach, len(t.Data))]
	start, end = p.alphabet().Extent(hit.Encoding.Form(), data, hit.Start-lo, hit.End-lo)
	return lo + start, lo + end
}

// LongestString is the size of the longest wide string that is kept within one block.
const LongestString = 4 << 20

// WholeString is Around, but looks beyond the margins of t, as far as its window goes. So the
// bounds may lie outside t.Data.
func (p *Pattern) WholeString(t *Text, hit Hit) (start, end int) {
	if t.Origin == nil {
		return p.Around(t, hit)
	}
	lo := max(t.At+hit.Start-LongestString, 0)
	data := t.Origin.Window[lo:min(t.At+hit.End+LongestString, len(t.Origin.Window))]
	shift := t.At - lo
	start, end = p.alphabet().Extent(hit.Encoding.Form(), data, hit.Start+shift, hit.End+shift)
	return start - shift, end - shift
}

// LongString returns the bounds of a wide string that a cut at an offset of binary data would
// spoil, since margins may not show all of it. Both bounds are that offset if there is none.
func (p *Pattern) LongString(data []byte, at int) (start, end int) {
	start, end = at, at
	for i := 0; i < 4 && p.seeksWide(); i++ {
		unit := max(at-i%2, 0)
		lo, hi := p.alphabet().Extent((charset.UTF16LE + charset.Encoding(i/2)).Form(), data, unit, unit)
		if hi-lo > wideReach/2 {
			start, end = min(start, lo), max(end, hi)
		}
	}
	return start, end
}
