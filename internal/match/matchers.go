package match

import "github.com/u16find/u16find/internal/encoding/charset"

// Matchers holds one goroutine's matchers for a Pattern, made as they are needed.
type Matchers struct {
	pattern  *Pattern
	readings Readings
	runs     [charset.Binary + 1]Matcher // see For
	fixed    []Matcher                   // see In

	// For Decided.
	probe     *regexpMatcher
	converted conversion
}

// NewMatchers returns an empty set of matchers, which read 8-bit text as readings says.
// If that is nil, they read it as it is stored.
func (p *Pattern) NewMatchers(readings Readings) *Matchers {
	return &Matchers{pattern: p, readings: readings}
}

// For returns the matcher for a run of encoding e.
func (ms *Matchers) For(e charset.Encoding) Matcher {
	if e != charset.UTF8 && e != charset.Binary {
		return ms.In(e)
	}
	if ms.runs[e] != nil {
		return ms.runs[e]
	}
	p, m := ms.pattern, ms.In(e)
	switch {
	case ms.readings == nil || p.dependence == independent:
	case p.dependence == onBoundaries:
		m = &boundaryGuard{Matcher: p.inPlace(e), byLine: ms.newByLine(e)}
	case p.spec.Multiline:
		m = &acrossLines{ms: ms, encoding: e}
	default:
		m = ms.newByLine(e)
	}
	if e == charset.Binary && p.narrow == nil && p.seeksWide() {
		m = newUnion(m, p.newWide(charset.UTF16LE, charset.UTF16BE))
	}
	if e == charset.Binary && p.narrow == nil && p.hasLoneNeedle() {
		m = &loneGuard{Matcher: m, alphabet: p.alphabet}
	}
	ms.runs[e] = m
	return m
}

// In returns the matcher that reads all of a text in e.
func (ms *Matchers) In(e charset.Encoding) Matcher {
	for int(e) >= len(ms.fixed) {
		ms.fixed = append(ms.fixed, nil)
	}
	if ms.fixed[e] == nil {
		ms.fixed[e] = ms.pattern.forEncoding(e).newMatcher(e)
	}
	return ms.fixed[e]
}

// Explain adds what the matchers are and have done to r.
func (ms *Matchers) Explain(r *Report) {
	for _, m := range ms.runs {
		if m != nil {
			m.Explain(r)
		}
	}
	for e, m := range ms.fixed {
		if m != nil && (e >= len(ms.runs) || ms.runs[e] == nil) {
			m.Explain(r)
		}
	}
}
