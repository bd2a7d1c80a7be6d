package match

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/skim"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// NewSkimmer returns a Skimmer whose prefixes hold no matching line in text of
// encoding e, or nil if the patterns or the encoding allow none.
func (p *Pattern) NewSkimmer(e charset.Encoding) *Skimmer {
	p = p.forEncoding(e)
	if len(p.needles) != 1 || p.spec.Multiline || e != charset.UTF8 && e.UnitSize() != 2 {
		return nil
	}
	form := p.Framing(e).Form
	scope := skim.Plain
	switch {
	case e == charset.UTF8 && p.readsPages():
		scope = skim.ASCII
	case e == charset.UTF16LE && p.proseHidesNothing():
		scope = skim.Prose
	}
	inner := skim.New(p.compileFinder(p.skimNeedles(e), kernel.Form(form), p.foldNeedles), form, scope)
	if inner == nil {
		return nil
	}
	return &Skimmer{inner: inner, Plain: scope != skim.Prose, stopsAtShift: scope == skim.ASCII && p.mayBeShifted()}
}

// proseHidesNothing reports whether prose without the needles' cores holds no hit that
// the net would count. Their twins must then lie in plain units, and every other
// spelling must have a byte that is too large for the high byte it would fall on.
func (p *Pattern) proseHidesNothing() bool {
	if !p.net.on {
		return true
	}
	if p.cores(charset.UTF16LE) == nil {
		return false
	}
	var room [4]rune
	for _, needle := range p.needles {
		isLarge := func(r rune) bool {
			return slices.Max(p.casesOf(room[:0], r)) >= text.ProseShift || r > text.MaxPlainUnit
		}
		if 2*utf8.RuneCountInString(needle) < beyondChance || strings.ContainsFunc(needle, isLarge) {
			return false
		}
	}
	w := witnesses{highOnly: true}
	for b := range text.MaxProseUnit>>8 + 1 {
		w.costs[b] = common
	}
	return len(w.coverAll(p, common)) == 0 && !w.looseNarrow && !w.looseWide
}
