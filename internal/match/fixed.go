package match

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// fixed matches fixed needles in place. It judges the kernel's hits by -w and
// -x, so those stay on the vector path.
type fixed struct {
	finder   *kernel.Finder
	encoding charset.Encoding
	framing  text.Framing
	crlf     bool
	spec     *Spec
	inCodes  bool // a hit may start on the trail byte of a code

	scanner    *literal.Scanner // nil until the first Reset
	text       Text
	reachable  []byte // as much of the data as a match that starts in the text can reach
	start, end int    // the last match
	boundary   int    // a character starts here
}

func (m *fixed) Reset(t Text) {
	m.text, m.reachable = t, t.Data[:min(len(t.Data), t.Hi+m.finder.MaxLen())]
	if m.scanner == nil {
		// No letter touches a whole line either.
		m.scanner = (*literal.Finder)(m.finder).NewScanner(m.spec.Word || m.spec.Line)
	}
	m.scanner.Reset(m.reachable)
	m.start, m.end, m.boundary = -1, -1, 0
}

func (m *fixed) FindLine(from int) (int, error) {
	return m.find(from), nil
}

func (m *fixed) Find(from int) (Hit, error) {
	if m.find(from) < 0 {
		return noHit, nil
	}
	return Hit{m.start, m.end, m.encoding}, nil
}

// find returns the start of the next match, and leaves it in m.start and m.end.
func (m *fixed) find(from int) int {
	var start, end int
	if m.end > from && from == m.start+m.framing.Size() {
		start, end = m.scanner.FindOverlapping(m.start, m.end)
	} else {
		start, end = m.scanner.Find(from)
	}
	for start >= 0 && m.text.Owns(start, m.framing) {
		if accepted := m.accept(start, end); accepted >= 0 {
			m.start, m.end = start, accepted
			return start
		}
		if m.spec.Line && !m.spec.Multiline {
			// Only the longest match at a line's start can be the whole line.
			next := m.framing.End(m.reachable, start)
			if next >= m.text.Hi {
				break
			}
			start, end = m.scanner.Find(next)
			continue
		}
		start, end = m.scanner.FindOverlapping(start, end)
	}
	return -1
}

// accept returns the end of the longest match at start that the rules allow, or -1.
func (m *fixed) accept(start, end int) int {
	if m.inCodes && !m.startsCode(start) {
		return -1
	}
	if end > start && !m.spec.Word && !m.spec.Line {
		return end
	}
	if m.spec.Word && !m.spec.Line && m.betweenBlanks(start, end) {
		return end
	}
	if !m.opens(start) {
		return -1
	}
	for end >= 0 && !m.closes(start, end) {
		end = m.scanner.Shorter(start, end)
	}
	return end
}

// startsCode reports whether a character starts at an offset, and goes on from there next time.
func (m *fixed) startsCode(at int) bool {
	if at < m.boundary {
		m.boundary = 0
	}
	rest := m.text.Data[m.boundary:]
	if m.encoding.StartsCharacter(rest, at-m.boundary) {
		m.boundary = at
		return true
	}
	if at-m.boundary > shortText { // so that many false hits in one line take linear time
		m.boundary += m.encoding.Floor(rest, at-m.boundary)
	}
	return false
}

// betweenBlanks is a short cut for the commonest whole words: those that have an
// ASCII control, space or punctuation mark on either side.
func (m *fixed) betweenBlanks(start, end int) bool {
	data, form := m.text.Data, m.framing.Form
	if start == 0 || start == end || end+form.Size() > len(data) {
		return false
	}
	return max(form.Unit(data[start-form.Size():]), form.Unit(data[end:])) < '0'
}

func (m *fixed) opens(at int) bool {
	before := m.text.Data[:at]
	switch {
	case at == 0:
		return true
	case m.spec.Line:
		return m.framing.Terminated(before)
	}
	return !m.spec.Word || !m.spec.isWord(m.framing.Last(before))
}

func (m *fixed) closes(start, at int) bool {
	data, f := m.text.Data, m.framing
	switch {
	case at+f.Size() > len(data):
		return true
	case at == start && (f.Inside(data, at) || at > 0 && m.endsCRLF(at-f.Size())):
		return false
	case m.spec.Line:
		return f.Ends(f.Unit(data[at:])) || m.endsCRLF(at)
	}
	return !m.spec.Word || !m.spec.isWord(f.First(data[at:]))
}

// endsCRLF reports whether a line ending of CRs and an LF is at offset at.
func (m *fixed) endsCRLF(at int) bool {
	data, f := m.text.Data, m.framing
	end := at
	for m.crlf && end+2*f.Size() <= len(data) && f.Unit(data[end:]) == '\r' {
		end += f.Size()
	}
	return end > at && f.Unit(data[end:]) == '\n'
}

func (m *fixed) Explain(r *Report) {
	if m.scanner == nil {
		r.add(m.finder.Describe(nil), 0, 0)
		return
	}
	r.add(m.scanner.Describe(), m.scanner.Candidates, m.scanner.FalseCandidates)
}
