package reading

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/text/window"
)

// rules is what a query has to say about readings.
type rules struct {
	main   *match.Pattern
	policy codepage.Policy
	probes []probe // the patterns that can tell readings apart, the weightiest first

	keepsStored  bool // the bytes as they are stored are a candidate for every line
	unmistakable bool // no match is there by chance
}

// A probe tries a pattern in one reading at a time.
type probe struct {
	*match.Matchers
	*match.Needles
}

func newRules(patterns []*match.Pattern) rules {
	r := rules{main: patterns[0], policy: patterns[0].Spec().Pages, unmistakable: true}
	namesBytes := func(s string) bool { return !utf8.ValidString(s) || strings.Contains(s, codepage.Shift[:1]) }
	for _, p := range patterns {
		if !p.DependsOnPage() {
			continue
		}
		r.probes = append(r.probes, probe{p.NewMatchers(nil), &p.Needles})
		// A line may hold only a part of a match.
		if p.Spec().Multiline && p.NonASCII {
			named := p.Named()
			r.probes = append(r.probes, probe{named.NewMatchers(nil), &named.Needles})
		}
		r.unmistakable = r.unmistakable && (p.Unmistakable() || !p.NonASCII && p != r.main)
		r.keepsStored = r.keepsStored || slices.ContainsFunc(p.Spec().Patterns, namesBytes) ||
			r.policy.Fallback != charset.Auto && p.NonASCII
	}
	return r
}

// matches reports whether t has a match in e. So does a text that the matcher gives up on,
// which is then reported.
func (p probe) matches(t window.Text, e charset.Encoding) bool {
	m := p.In(e)
	m.Reset(t)
	at, _ := m.FindLine(t.Lo)
	return at >= 0
}

// believesUTF8 reports whether a match in UTF-8 counts in a line that reads well in page.
func (r *rules) believesUTF8(line []byte, page charset.Encoding) bool {
	switch {
	case r.keepsStored:
		return true
	case r.unmistakable || page.SelfSynchronizing():
		return codepage.HoldsUTF8(line)
	}
	return codepage.PlainlyHoldsUTF8(line)
}
