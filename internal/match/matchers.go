package match

import "github.com/u16find/u16find/internal/encoding/charset"

// Matchers holds one goroutine's matchers for a Pattern, made as they are needed.
type Matchers struct {
	pattern    *Pattern
	byEncoding []Matcher

	// For Settle.
	probe     *regexpMatcher
	converted []byte
}

// NewMatchers returns an empty set of matchers.
func (p *Pattern) NewMatchers() *Matchers { return &Matchers{pattern: p} }

// For returns the matcher for text in encoding e.
func (ms *Matchers) For(e charset.Encoding) Matcher {
	for int(e) >= len(ms.byEncoding) {
		ms.byEncoding = append(ms.byEncoding, nil)
	}
	if ms.byEncoding[e] == nil {
		ms.byEncoding[e] = ms.pattern.NewMatcher(e)
	}
	return ms.byEncoding[e]
}

// Explain adds what the matchers are and have done to r.
func (ms *Matchers) Explain(r *Report) {
	for _, m := range ms.byEncoding {
		if m != nil {
			m.Explain(r)
		}
	}
}
