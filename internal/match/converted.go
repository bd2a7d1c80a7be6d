package match

import (
	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// converted serves UTF-32 and the code pages, which have no kernels of their
// own. Where it can it finds the stored needle first and converts only that
// line; a hit on a trail byte or across units then fails to match in UTF-8.
type converted struct {
	inner    Matcher
	encoding charset.Encoding
	framing  text.Framing
	filter   *kernel.Finder // nil: convert everything
	state    kernel.State

	text       Text
	start, end int // the part of the data that is converted
	utf8       []byte
	cursor     Cursor
}

func (p *Pattern) newConverted(e charset.Encoding) *converted {
	m := &converted{inner: p.newEngine(e, p.Framing(charset.UTF8), p.CRLF(e)), encoding: e, framing: p.Framing(e)}
	if !p.spec.Multiline {
		if m.filter = p.storedFinder(e); m.filter == nil {
			m.filter = p.spellingsFinder(e)
		}
	}
	return m
}

func (m *converted) Reset(t Text) { m.text, m.start, m.end = t, -1, -1 }

// load converts the next part that may hold a match at or after from.
func (m *converted) load(from int) bool {
	data := m.text.Data
	if m.end == len(data) {
		return false
	}
	m.start, m.end = 0, len(data)
	if m.filter != nil {
		at, _ := m.filter.Find(&m.state, data, from)
		if at < 0 {
			return false
		}
		at = m.framing.Whole(at)
		m.start, m.end = m.framing.Start(data, 0, at), m.framing.End(data, at)
	}
	m.utf8 = m.encoding.AppendUTF8(m.utf8[:0], data[m.start:m.end])
	m.cursor.Reset(m.encoding, data[m.start:m.end])
	m.inner.Reset(Whole(m.utf8))
	return m.start < m.end
}

func (m *converted) FindLine(from int) (int, error) {
	hit, err := m.find(from, true)
	return hit.Start, err
}

func (m *converted) Find(from int) (Hit, error) { return m.find(from, false) }

func (m *converted) find(from int, lineOnly bool) (Hit, error) {
	for m.text.owns(from, m.framing) {
		loaded := m.start >= 0 && m.start < m.end && (from < m.end || from == len(m.text.Data) && from == m.end)
		if !loaded && !m.load(from) {
			break
		}
		var hit Hit
		var err error
		if at := m.cursor.Converted(max(from-m.start, 0)); lineOnly {
			hit.Start, err = m.inner.FindLine(at)
			hit.End = hit.Start
		} else {
			hit, err = m.inner.Find(at)
		}
		if hit.Start >= 0 {
			start := m.start + m.cursor.Stored(hit.Start)
			if !m.text.owns(start, m.framing) {
				break
			}
			return Hit{start, m.start + m.cursor.Stored(hit.End), m.encoding}, err
		}
		if from = m.end; from == len(m.text.Data) {
			break
		}
	}
	m.start = -1
	return noHit, nil
}

func (m *converted) Explain(r *Report) {
	if m.filter != nil {
		r.add("lines picked by "+m.filter.Describe(&m.state), 0, 0)
	}
	m.inner.Explain(r)
}
