package match

import (
	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/skim"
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
	inner := skim.New(p.compileFinder(p.skimNeedles(e), kernel.Form(form), p.foldNeedles), form, p.readsPages())
	if inner == nil {
		return nil
	}
	return &Skimmer{inner, e == charset.UTF8 && p.readsPages() && p.mayBeShifted()}
}
