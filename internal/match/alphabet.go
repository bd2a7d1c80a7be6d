package match

import "github.com/u16find/u16find/internal/encoding/legible"

// wideReach is how far from a match its wide string is sure to be seen, in bytes.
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
	for _, needle := range p.List {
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
func (p *Pattern) Around(data []byte, hit Hit) (start, end int) {
	lo := max(hit.Start-wideReach, 0)
	data = data[lo:min(hit.End+wideReach, len(data))]
	start, end = p.alphabet().Extent(hit.Encoding.Form(), data, hit.Start-lo, hit.End-lo)
	return lo + start, lo + end
}
