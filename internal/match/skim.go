package match

import (
	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/skim"
	"github.com/u16find/u16find/kernel"
)

// NewSkimmer returns a Skimmer whose prefixes hold no matching line in text of
// encoding e, or nil if the patterns or the encoding allow none.
func (p *Pattern) NewSkimmer(e charset.Encoding) *skim.Skimmer {
	scalar := p.spec.Algorithm != kernel.Auto && p.spec.Algorithm != kernel.SIMD
	if len(p.needles) != 1 || scalar || p.spec.Multiline || e != charset.UTF8 && e.UnitSize() != 2 {
		return nil
	}
	form := kernel.Form(p.Framing(e).Form)
	return skim.New(p.needles[0], p.finders[form](), kernel.Options{Form: form, Fold: p.foldNeedles}, p.readsPages())
}
