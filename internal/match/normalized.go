package match

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// Some pages decode a code to another character than the one that many people type for it,
// as Shift_JIS does the wave dash. Their text is searched for the patterns as they read there.

// forPage returns the Pattern for text that has been converted from e.
func (p *Pattern) forPage(e charset.Encoding) *Pattern {
	if normalized := p.normalized[e]; normalized != nil {
		return normalized()
	}
	return p
}

// normalizers returns, for each such page, a function that builds its Pattern on first use.
func (p *Pattern) normalizers() map[charset.Encoding]func() *Pattern {
	if !p.NonASCII || p.spec.Bytes || p.loose != nil {
		return nil
	}
	byPage := map[charset.Encoding]func() *Pattern{}
	for _, page := range charset.CodePages() {
		if page.Normalizes() {
			byPage[page] = sync.OnceValue(func() *Pattern { return p.normalizedFor(page) })
		}
	}
	return byPage
}

func (p *Pattern) normalizedFor(page charset.Encoding) *Pattern {
	spec := p.spec
	spec.Patterns = slices.Clone(spec.Patterns)
	for i, pattern := range spec.Patterns {
		if spec.Syntax == Fixed {
			spec.Patterns[i] = page.Normalize(pattern)
		} else {
			spec.Patterns[i] = normalizeOutsideRanges(page, pattern)
		}
	}
	if slices.Equal(spec.Patterns, p.spec.Patterns) {
		return p
	}
	normalized, err := compile(spec, false)
	if err != nil {
		return p
	}
	normalized.normalized = nil
	return normalized
}

// normalizeOutsideRanges leaves alone what may be an end of a range in brackets, since
// another character there would take in thousands more.
func normalizeOutsideRanges(page charset.Encoding, pattern string) string {
	var normalized strings.Builder
	for at, done := 0, 0; ; at++ {
		dash := strings.IndexByte(pattern[at:], '-')
		if dash < 0 {
			return normalized.String() + page.Normalize(pattern[done:])
		}
		at += dash
		if before := pattern[:at]; strings.LastIndexByte(before, '[') > strings.LastIndexByte(before, ']') {
			_, low := utf8.DecodeLastRuneInString(before)
			_, high := utf8.DecodeRuneInString(pattern[at+1:])
			start := max(at-low, done)
			normalized.WriteString(page.Normalize(pattern[done:start]))
			done = at + 1 + high
			normalized.WriteString(pattern[start:done])
		}
	}
}
