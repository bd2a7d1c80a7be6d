package match

import (
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// shortestString is the fewest units of a wide string in which no needle has been found.
const shortestString = 3

// wideStrings applies a matcher to each wide string of a view, as to a line.
// Without that bound the noise around a string would read as Han letters, and
// defeat -w, -x and anchors, while classes would match everywhere.
type wideStrings struct {
	inner     Matcher
	form      text.Form
	alphabet  *alphabet
	filter    *kernel.Finder // nil: try every string
	state     kernel.State
	prefilter legible.Prefilter // which serves in place of a filter
	shortest  int               // bytes in the shortest string worth trying
	broaden   bool              // the filter is selective enough to try its hits among any characters

	text       Text
	start, end int // the string that inner is reset to
	broadEnd   int // the end of the last string of any characters that had no match
}

func (p *Pattern) newWideStrings(e charset.Encoding, inner Matcher) *wideStrings {
	m := &wideStrings{inner: inner, form: e.Form(), alphabet: p.alphabet(), shortest: 2 * shortestString}
	m.prefilter.Mark = m.markStrings
	if p.List != nil && !slices.Contains(p.List, "") {
		m.filter, m.shortest = p.finders[kernel.Form(m.form)](), 4
		m.broaden = p.regexp != nil && !slices.ContainsFunc(p.List, func(n string) bool { return len(n) < 3 })
	}
	return m
}

func (m *wideStrings) Reset(t Text) {
	m.text, m.start, m.end, m.broadEnd = t, 0, 0, 0
	m.prefilter.Reset(t.Data)
}

func (m *wideStrings) FindLine(from int) (int, error) {
	hit, err := m.Find(from)
	return hit.Start, err
}

func (m *wideStrings) Find(from int) (Hit, error) {
	for at := from; at < len(m.text.Data); at = m.end {
		if at >= m.end {
			at = m.candidate(at)
			if at < 0 {
				break
			}
			m.start, m.end = m.alphabet.Extent(m.form, m.text.Data, at, at+2)
			m.inner.Reset(Whole(m.text.Data[m.start:m.end]))
		}
		if m.start >= m.text.Hi && !m.broaden {
			break
		}
		if m.end-m.start >= m.shortest {
			if hit, err := m.search(from); hit.Start >= 0 {
				return hit, err
			}
		}
		if m.broaden && at >= m.broadEnd {
			end := m.end
			m.takeAnyCharacters()
			m.inner.Reset(Whole(m.text.Data[m.start:m.end]))
			hit, err := m.search(from)
			if hit.Start >= 0 {
				m.end = 0
				return hit, err
			}
			m.broadEnd, m.start, m.end = m.end, end, end
		}
	}
	return noHit, nil
}

// candidate returns the offset of the next unit whose string may match, or -1.
func (m *wideStrings) candidate(from int) int {
	if m.filter != nil {
		at, _ := m.filter.Find(&m.state, m.text.Data, from)
		return at
	}
	// From may be among the last units of a string, which have no mark.
	for at := m.prefilter.Next(max(from-2*(shortestString-1), 0)); at >= 0 && at < m.text.Hi; at = m.prefilter.Next(at + 2) {
		at = max(at, from)
		if at < len(m.text.Data) && m.alphabet.Has(rune(m.form.Unit(m.text.Data[at:]))) {
			return at
		}
	}
	return -1
}

// markStrings marks the units that may start a string of the shortest length.
func (m *wideStrings) markStrings(starts *legible.Marks, block []byte) {
	const evenOffsets = 0x5555_5555_5555_5555
	var little, big legible.Marks
	words, units := m.alphabet.MarkUnits(&little, &big, block), &little
	if m.form.BigEndian() {
		units = &big
	}
	for i := range words {
		starts[i] = evenOffsets & units[i] & units.Ahead(i, 2) & units.Ahead(i, 4)
	}
}

// takeAnyCharacters widens the current string over all but control characters.
func (m *wideStrings) takeAnyCharacters() {
	data := m.text.Data
	printable := func(at int) bool {
		unit := m.form.Unit(data[at:])
		return unit >= ' ' && unit < 0x7F || unit >= 0xA0 && unit < 0xFFFE || unit == '\t'
	}
	for m.start >= 2 && printable(m.start-2) {
		m.start -= 2
	}
	for m.end+2 <= len(data) && printable(m.end) {
		m.end += 2
	}
}

// search finds the first match in the current string at or after from.
func (m *wideStrings) search(from int) (Hit, error) {
	hit, err := m.inner.Find(max(from-m.start, 0))
	if hit.Start >= 0 {
		hit.Start, hit.End = hit.Start+m.start, hit.End+m.start
	}
	return hit, err
}

func (m *wideStrings) Explain(r *Report) { m.inner.Explain(r) }
