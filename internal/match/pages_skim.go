package match

import (
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/skim"
	"github.com/u16find/u16find/kernel"
)

// A Skimmer is a skim.Skimmer that can also stop at ISO-2022-JP, which would pass for plain ASCII.
type Skimmer struct {
	Plain bool // it passes only plain text, as opposed to prose

	inner        *skim.Skimmer
	stopsAtShift bool
}

// Prefix is like that of skim.Skimmer.
func (s *Skimmer) Prefix(st *kernel.State, data []byte, limit int) int {
	n := s.inner.Prefix(st, data, limit)
	if s.stopsAtShift {
		return untilShift(data[:n])
	}
	return n
}

// mayBeShifted reports whether a needle can be stored in ISO-2022-JP, if that is a choice.
func (p *Pattern) mayBeShifted() bool {
	return !p.spec.Pages.NoDetection && slices.ContainsFunc(p.pageChoices(), func(e charset.Encoding) bool {
		if !e.Modal() {
			return false
		}
		spellings, ok := p.allSpellings([]charset.Encoding{e})
		return !ok || len(spellings) > 0
	})
}
