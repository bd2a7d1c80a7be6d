package match

import (
	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/regex"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// regexpMatcher runs the regex engine over whole lines. It ignores margins.
type regexpMatcher struct {
	engine   *regex.Matcher
	encoding charset.Encoding
	framing  text.Framing
	crlf     bool

	text   []byte
	base   int    // the offset of text in the caller's data
	zapped []byte // a copy with newlines for NULs, where NULs end lines

	// The line that Find is in: its start, its text and the next line's start.
	start int
	line  []byte
	next  int
}

func (m *regexpMatcher) Reset(t Text) {
	m.text, m.base, m.start, m.line, m.next = t.Data[t.Lo:t.Hi], t.Lo, 0, nil, 0
	if m.framing.AtNUL {
		if cap(m.zapped) < len(m.text) {
			m.zapped = make([]byte, len(m.text))
		}
		simd.Replace(m.zapped[:len(m.text)], m.text, 0, '\n')
		m.text = m.zapped[:len(m.text)]
	}
}

func (m *regexpMatcher) FindLine(from int) (int, error) {
	at, err := m.engine.FindLine(m.text, from-m.base)
	if at < 0 {
		return -1, nil
	}
	return m.base + at, err
}

func (m *regexpMatcher) Find(from int) (Hit, error) {
	from -= m.base
	for m.framing.Inside(m.text, from) {
		from += m.framing.Size()
	}
	if m.line == nil || from > m.start+len(m.line) && from >= m.next {
		if from > len(m.text) || from == len(m.text) && (from == 0 || m.framing.Terminated(m.text)) {
			return noHit, nil
		}
		m.enter(from)
	}
	for {
		if from <= m.start+len(m.line) {
			start, end, err := m.engine.Find(m.line, from-m.start)
			if err != nil {
				return Hit{m.base + from, m.base + from, m.encoding}, err
			}
			if start >= 0 {
				return Hit{m.base + m.start + start, m.base + m.start + end, m.encoding}, nil
			}
		}
		if m.next >= len(m.text) {
			return noHit, nil
		}
		at, err := m.engine.FindLine(m.text, m.next)
		if at < 0 {
			return noHit, nil
		}
		if err != nil {
			return Hit{m.base + at, m.base + at, m.encoding}, err
		}
		m.enter(at)
		from = m.start
	}
}

// enter makes the line that holds offset at the current one.
func (m *regexpMatcher) enter(at int) {
	f := m.framing
	f.AtNUL = false
	m.start, m.next = f.Start(m.text, 0, at), f.End(m.text, at)
	m.line = f.Trim(m.text[m.start:m.next], m.crlf)
	m.engine.Reset()
}

func (m *regexpMatcher) Explain(r *Report) {
	candidates, falseCandidates := m.engine.Counts()
	r.add(m.engine.Describe(), candidates, falseCandidates)
}
