package match

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// shortText is a length up to which a filter saves less than it costs.
const shortText = 256

// byLine searches each line of 8-bit text in its reading. A filter for the needles'
// spellings passes over the lines that match in none, which then need no detection.
type byLine struct {
	ms       *Matchers
	encoding charset.Encoding
	framing  text.Framing

	filter  *kernel.Finder // nil if every line must be read
	state   kernel.State
	choices []charset.Encoding // that the filter covers

	text          Text
	asked, stored bool    // see allStored
	start, end    int     // where the matches of current start
	base          int     // the offset in text.Data of the data that current is reset to
	current       Matcher // for the reading there
}

func (ms *Matchers) newByLine(e charset.Encoding) *byLine {
	return &byLine{ms: ms, encoding: e, framing: ms.pattern.Framing(e)}
}

func (m *byLine) Reset(t Text) {
	m.text, m.start, m.end, m.asked, m.stored = t, -1, -1, false, false
}

// allStored reports whether all the text is read as it is stored, so that m.current serves it alone.
func (m *byLine) allStored() bool {
	if !m.asked {
		m.asked = true
		if m.stored = m.text.IsPlain() && m.ms.readings.AllStored(&m.text, m.encoding); m.stored {
			m.current = m.ms.In(m.encoding)
			m.current.Reset(m.text)
		}
	}
	return m.stored
}

func (m *byLine) FindLine(from int) (int, error) {
	if m.stored || m.allStored() {
		return m.current.FindLine(from)
	}
	hit, err := m.find(from, true)
	return hit.Start, err
}

func (m *byLine) Find(from int) (Hit, error) {
	if m.stored || m.allStored() {
		return m.current.Find(from)
	}
	return m.find(from, false)
}

func (m *byLine) find(from int, lineOnly bool) (Hit, error) {
	for m.text.Owns(from, m.framing) {
		// An empty match may yet come at the very end of the last reading.
		if (from > m.end || from == m.end && from < len(m.text.Data)) && !m.advance(from) {
			break
		}
		if hit, err := findIn(m.current, max(from, m.start)-m.base, lineOnly); hit.Start >= 0 {
			hit.Start, hit.End = m.base+hit.Start, m.base+hit.End
			return hit, err
		}
		if from = m.end; from == len(m.text.Data) {
			break
		}
	}
	return noHit, nil
}

// findIn calls m.Find, or with lineOnly m.FindLine.
func findIn(m Matcher, from int, lineOnly bool) (Hit, error) {
	if !lineOnly {
		return m.Find(from)
	}
	at, err := m.FindLine(from)
	return Hit{Start: at, End: at}, err
}

// advance moves on to the next reading that may have a match at or after from.
func (m *byLine) advance(from int) bool {
	t, p, at := &m.text, m.ms.pattern, from
	// A text this short is most often one line that is known to match.
	if len(t.Data) > shortText && m.hasFilter() {
		if at, _ = m.filter.Find(&m.state, t.Data, from); at < 0 || at >= t.Hi+p.rim() {
			return false
		}
	}
	r := m.ms.readings.At(t, m.encoding, max(min(at, t.Hi-1), 0), p.Reach() == Short)
	if earliest := max(at-p.rim(), from); r.Cell && earliest < r.Start { // a spelling may start some way into its needle
		r = m.ms.readings.At(t, m.encoding, earliest, true)
	}
	lo, hi := r.Lead, r.End
	switch {
	case r.Cell:
		hi = m.framing.End(t.Data[:min(hi+p.rim(), len(t.Data))], hi-1)
	case r.Encoding != m.encoding && m.framing.AtNUL && t.Data[hi-1] == 0:
		hi-- // the matchers for a page know no terminator but the usual one
	}
	m.start, m.end, m.base, m.current = max(r.Start, t.Lo), r.End, lo, m.ms.In(r.Encoding)
	m.current.Reset(t.Slice(lo, hi).Owning(m.start-lo, min(r.End, t.Hi, hi)-lo))
	return true
}

// rim returns how far a match, and the character after it, can reach from its start. A
// byte of a needle may take four in ISO-2022-JP.
func (p *Pattern) rim() int { return 4*p.Longest + 16 }

// hasFilter makes the filter fit the input's choices, and reports whether there is one.
func (m *byLine) hasFilter() bool {
	p := m.ms.pattern
	if p.ASCII() {
		m.filter = p.finders[kernel.UTF8]()
	} else if choices := m.ms.readings.Choices(&m.text, m.encoding); !slices.Equal(choices, m.choices) {
		m.choices, m.filter = choices, p.spellingsFinder(append(slices.Clone(choices), charset.UTF8)...)
	}
	return m.filter != nil
}

func (m *byLine) Explain(r *Report) {
	if m.filter != nil && m.choices != nil {
		r.add("lines in code pages picked by "+m.filter.Describe(&m.state), 0, 0)
	}
	m.ms.In(m.encoding).Explain(r)
}

// A boundaryGuard finds short ASCII needles in place, with no detection. Only where a
// hit may be inside a character does it have the line read.
type boundaryGuard struct {
	Matcher
	byLine *byLine
	looked bool // for ISO-2022-JP,
	modal  bool // in which any byte may be part of a character
}

func (g *boundaryGuard) Reset(t Text) {
	g.looked, g.modal = t.IsPlain(), false
	g.Matcher.Reset(t)
	g.byLine.Reset(t)
}

func (g *boundaryGuard) FindLine(from int) (int, error) {
	at, err := g.Matcher.FindLine(from)
	if at < 0 || g.startsCharacter(at) {
		return at, err
	}
	return g.byLine.FindLine(g.byLine.framing.Start(g.byLine.text.Data, from, at))
}

func (g *boundaryGuard) Find(from int) (Hit, error) {
	hit, err := g.Matcher.Find(from)
	if hit.Start < 0 || g.startsCharacter(hit.Start) {
		return hit, err
	}
	return g.byLine.Find(hit.Start)
}

// startsCharacter reports whether one starts at offset at in every reading.
func (g *boundaryGuard) startsCharacter(at int) bool {
	data := g.byLine.text.Data
	if !g.looked {
		g.looked, g.modal = true, codepage.HoldsShift(data)
	}
	return !g.modal && (at == 0 || data[at-1] < utf8.RuneSelf || at == len(data) || data[at] < '0')
}
