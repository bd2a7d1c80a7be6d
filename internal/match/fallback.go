package match

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// needsFallback reports whether the patterns could match differently in the
// fallback encoding: whether they name a character of it beyond ASCII.
func (p *Pattern) needsFallback() bool {
	e := p.spec.Pages.Fallback
	if !p.nonASCII || p.spec.Forced != charset.Auto || e == charset.Raw || e == charset.UTF8 {
		return false
	}
	if p.regexp != nil {
		return p.namesAnyOf(e)
	}
	return slices.ContainsFunc(p.needles, func(n string) bool { return !isASCII(n) && p.expresses(e, n) })
}

// namesAnyOf reports whether the regular expression names a non-ASCII character of e.
func (p *Pattern) namesAnyOf(e charset.Encoding) bool {
	const tried = 256 // of a wider range, some character is likely enough to be there
	for _, span := range p.regexp.Named() {
		for r := span[0]; r <= span[1]; r++ {
			if r-span[0] == tried || p.expresses(e, string(r)) {
				return true
			}
		}
	}
	return false
}

// expresses reports whether text in e can match needle.
func (p *Pattern) expresses(e charset.Encoding, needle string) bool {
	if _, ok := e.Encode(needle); ok || !p.spec.Fold || !utf8.ValidString(needle) {
		return ok
	}
	for _, r := range needle {
		if !slices.ContainsFunc(text.Orbit(nil, r), func(r rune) bool { _, ok := e.Encode(string(r)); return ok }) {
			return false
		}
	}
	return true
}

// invalidLines applies a matcher to the lines that are not valid UTF-8.
type invalidLines struct {
	inner      Matcher
	framing    text.Framing
	text       Text
	start, end int // the lines that inner is reset to
	invalidEnd int // the end of the last line known to be invalid
}

func (m *invalidLines) Reset(t Text) { m.text, m.start, m.end, m.invalidEnd = t, 0, 0, 0 }

func (m *invalidLines) FindLine(from int) (int, error) {
	hit, err := m.Find(from)
	return hit.Start, err
}

func (m *invalidLines) Find(from int) (Hit, error) {
	t, f := m.text, m.framing
	for from < t.Hi {
		if from >= m.end {
			start := f.Start(t.Data, m.end, from)
			bad := start + simd.ValidPrefix(t.Data[start:])
			if bad == len(t.Data) {
				break
			}
			if m.start, m.end = f.Start(t.Data, start, bad), f.End(t.Data, bad); m.start >= t.Hi {
				break
			}
			// Where one line is invalid most are, and a filter gets through them faster than a check.
			if c, ok := m.inner.(*converted); ok && c.filter != nil {
				m.end = len(t.Data)
			}
			from = max(from, m.start)
			m.inner.Reset(Text{Data: t.Data[m.start:m.end], Lo: max(t.Lo-m.start, 0), Hi: min(t.Hi, m.end) - m.start})
		}
		hit, err := m.inner.Find(from - m.start)
		if hit.Start < 0 {
			from = m.end
			continue
		}
		hit.Start, hit.End = m.start+hit.Start, m.start+hit.End
		if hit.Start < m.invalidEnd {
			return hit, err
		}
		from = f.End(t.Data, hit.Start)
		if line := t.Data[f.Start(t.Data, m.start, hit.Start):from]; simd.ValidPrefix(line) < len(line) {
			m.invalidEnd = from
			return hit, err
		}
	}
	return noHit, nil
}

func (m *invalidLines) Explain(r *Report) { m.inner.Explain(r) }
