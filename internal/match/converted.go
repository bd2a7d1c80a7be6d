package match

import (
	"slices"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/encoding/charset"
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
	filter   func() *kernel.Finder // which gives nil if everything must be converted
	state    kernel.State

	utf8Framing text.Framing
	multiline   bool

	text           Text
	start, end     int // the part of the data that is converted
	utf8           []byte
	cursor         charset.Cursor
	line, utf8Line int // the start of one line in the data, and in utf8
}

func (p *Pattern) newConverted(e charset.Encoding) *converted {
	f := p.Framing(charset.UTF8)
	return &converted{
		inner: p.newEngine(e, f, p.CRLF(e)), encoding: e, framing: p.Framing(e), utf8Framing: f, multiline: p.spec.Multiline,
		filter: sync.OnceValue(func() *kernel.Finder { return p.lineFilter(e) }),
	}
}

// lineFilter returns a finder for something that each matching line holds in e, or nil.
func (p *Pattern) lineFilter(e charset.Encoding) *kernel.Finder {
	if p.spec.Multiline {
		return nil
	}
	// The kernels fold only ASCII as ASCII stores it, and U+FFFD stands for any bad code.
	if (!p.Fold || e.ExtendsASCII()) && !slices.ContainsFunc(p.List, func(s string) bool { return strings.Contains(s, "\uFFFD") }) {
		if finder := p.storedFinder(e); finder != nil {
			return finder
		}
	}
	return p.spellingsFinder(e)
}

func (m *converted) Reset(t Text) { m.text, m.start, m.end = t, -1, -1 }

// load converts the next part that may hold a match at or after from.
func (m *converted) load(from int) bool {
	data := m.text.Data
	if m.end == len(data) {
		return false
	}
	m.start, m.end = 0, len(data)
	if len(data) > shortText && m.filter() != nil {
		at, _ := m.filter().Find(&m.state, data, from)
		if at < 0 {
			return false
		}
		at = m.framing.Whole(at)
		m.start, m.end = m.framing.Start(data, 0, at), m.framing.End(data, at)
	}
	m.utf8 = m.encoding.AppendUTF8(m.utf8[:0], data[m.start:m.end])
	m.line, m.utf8Line = m.start, 0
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
	for m.text.Owns(from, m.framing) {
		loaded := m.start >= 0 && m.start < m.end && (from < m.end || from == len(m.text.Data) && from == m.end)
		if !loaded && !m.load(from) {
			break
		}
		hit, err := m.findLoaded(max(from, m.start), lineOnly)
		if hit.Start >= 0 {
			if !m.text.Owns(hit.Start, m.framing) {
				break
			}
			return hit, err
		}
		from = m.end
		if from == len(m.text.Data) {
			break
		}
	}
	m.start = -1
	return noHit, nil
}

// findLoaded searches the part that is converted.
func (m *converted) findLoaded(from int, lineOnly bool) (Hit, error) {
	if lineOnly && !m.multiline && m.start >= m.text.Lo && m.end <= m.text.Hi {
		return m.findLoadedLine(from)
	}
	hit, err := findIn(m.inner, m.cursor.Converted(from-m.start), lineOnly)
	if hit.Start >= 0 {
		hit.Start, hit.End, hit.Encoding = m.start+m.cursor.Stored(hit.Start), m.start+m.cursor.Stored(hit.End), m.encoding
	}
	return hit, err
}

// findLoadedLine maps offsets a line at a time, which is much faster than the cursor.
func (m *converted) findLoadedLine(from int) (Hit, error) {
	data := m.text.Data[:m.end]
	advance := func() { m.line, m.utf8Line = m.framing.End(data, m.line), m.utf8Framing.End(m.utf8, m.utf8Line) }
	for m.line < from {
		advance()
	}
	at, err := m.inner.FindLine(m.utf8Line)
	if at < 0 {
		return noHit, nil
	}
	for end := m.utf8Framing.Start(m.utf8, m.utf8Line, at); m.utf8Line < end; {
		advance()
	}
	return Hit{Start: m.line}, err
}

func (m *converted) Explain(r *Report) {
	if m.filter() != nil {
		r.add("lines picked by "+m.filter().Describe(&m.state), 0, 0)
	}
	m.inner.Explain(r)
}
