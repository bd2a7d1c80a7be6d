package rival

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// A needle that ignores case has some tens of spellings in the code pages. Beyond maxSpelled
// needles it would take seconds to list them, so the net converts the text instead.
const maxSpelled = 500

// A rivalPage is a page that text is converted from.
type rivalPage struct {
	charset.Encoding
	signs simd.ByteSet // every hit holds one
}

// newRivalPages returns the pages that have some of the needles' letters, less those that
// store them as an earlier one does.
func (p *Plan) newRivalPages() (pages []rivalPage) {
	var letters, firsts []rune
	seen := map[rune]bool{}
	for _, needle := range p.needles {
		for _, r := range needle[codepage.ASCIIPrefix([]byte(needle)):] {
			if !seen[r] {
				seen[r], letters = true, p.Cases(letters, r)
			}
		}
		if r, size := utf8.DecodeRuneInString(needle[codepage.ASCIIPrefix([]byte(needle)):]); size > 1 && !slices.Contains(firsts, r) {
			firsts = p.Cases(firsts, r)
		}
	}
	known := map[string]bool{}
	for _, e := range p.Spec().Pages.Pages() {
		page, key := rivalPage{Encoding: e}, []byte(nil)
		for _, r := range letters {
			code, _ := e.Encode(string(r))
			if key = append(append(key, code...), 0); len(code) > 0 && slices.Contains(firsts, r) {
				page.signs.Add(code[0])
			}
		}
		if !e.Modal() && !known[string(key)] && page.signs != (simd.ByteSet{}) {
			known[string(key)], pages = true, append(pages, page)
		}
	}
	return pages
}

// searchConverted is search for the code pages, where the needles are too many to spell.
func (n *Net) searchConverted(in interval) {
	p, data := n.plan, n.stretch.Window
	if codepage.HoldsShift(data[max(in.lo-p.span-reach, 0):in.hi]) { // which cannot be converted from the middle
		n.searchSpelled(in)
	}
	if n.inConverted == nil {
		n.inConverted = p.finders[text.UTF8]().NewScanner(false)
	}
	for _, page := range p.rivalPages() {
		n.signed = n.near(n.signed[:0], in, func(data []byte, from int) int { return offsetFrom(from, page.signs.Index(data[from:])) })
		for _, area := range n.signed {
			base := max(area.lo-p.span, n.floor)
			n.searchFrom(page.Encoding, base, area)
			if page.MultiByte() {
				n.searchFrom(page.Encoding, base+1, area)
			}
		}
	}
}

// searchFrom judges the hits that have their last byte in area, in a page that is read from base on.
func (n *Net) searchFrom(page charset.Encoding, base int, area interval) {
	stored := n.stretch.Window[base:area.hi]
	n.inPage = page.AppendUTF8(n.inPage[:0], stored)
	n.cursor.Reset(page, stored)
	n.inConverted.Reset(n.inPage)
	for start, end := n.inConverted.Find(0); start >= 0; start, end = n.inConverted.FindOverlapping(start, end) {
		lo := n.cursor.Stored(start)
		for shorter := end; shorter >= 0; shorter = n.inConverted.Shorter(start, shorter) {
			n.hitCursor.Reset(page, stored[lo:])
			h := match.Hit{Start: base + lo, End: base + lo + n.hitCursor.Stored(shorter-start), Encoding: page}
			if h.End > area.lo && h.End-h.Start >= minPageSpelling && codepage.ASCIIPrefix(n.inPage[start:shorter]) < shorter-start {
				n.judge(h)
			}
		}
	}
}
