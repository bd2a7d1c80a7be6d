package match

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// regexpMatcher runs the regex engine over whole lines. It reads a Text's margins
// only if matches may span lines, and they must then be whole lines too.
type regexpMatcher struct {
	engine   *regex.Matcher
	encoding charset.Encoding
	framing  text.Framing
	cut      bool // the patterns are needles, so the text may be cut anywhere and its margins are read

	data   []byte
	base   int    // the offset of data in the Text's
	limit  int    // matches start before this offset in data
	zapped []byte // a copy with newlines for NULs, where NULs end lines
}

func (m *regexpMatcher) Reset(t Text) {
	m.data, m.base = t.Data[t.Lo:t.Hi], t.Lo
	if m.engine.Multiline() || m.cut {
		m.data, m.base = t.Data, 0
	}
	m.limit = t.Hi - m.base
	if m.limit == len(m.data) && m.limit > 0 {
		m.limit++ // an empty match may end a line that has no terminator
	}
	if m.framing.AtNUL {
		if cap(m.zapped) < len(m.data) {
			m.zapped = make([]byte, len(m.data))
		}
		simd.Replace(m.zapped[:len(m.data)], m.data, 0, '\n')
		m.data = m.zapped[:len(m.data)]
	}
	m.engine.Reset()
}

func (m *regexpMatcher) FindLine(from int) (int, error) {
	if m.cut {
		hit, err := m.Find(from)
		return hit.Start, err
	}
	at, err := m.engine.FindLine(m.data, from-m.base)
	if at < 0 || at >= m.limit {
		return -1, nil
	}
	return m.base + at, err
}

func (m *regexpMatcher) Find(from int) (Hit, error) {
	return m.hit(m.engine.Find(m.data, from-m.base))
}

// FindSoFar is Find for a Text that more lines will follow, as in [regex.Matcher.FindSoFar].
func (m *regexpMatcher) FindSoFar(from int) (hit Hit, pending int, err error) {
	start, end, pending, err := m.engine.FindSoFar(m.data, from-m.base)
	hit, err = m.hit(start, end, err)
	return hit, m.base + pending, err
}

func (m *regexpMatcher) hit(start, end int, err error) (Hit, error) {
	if start < 0 || start >= m.limit {
		return noHit, nil
	}
	return Hit{Start: m.base + start, End: m.base + end, Encoding: m.encoding}, err
}

// Pattern returns the index of the pattern that made the latest hit.
func (m *regexpMatcher) Pattern() (int, error) { return m.engine.Pattern(m.data) }

// Groups appends the offsets of the latest hit and its groups, as in [regex.Matcher.Groups].
func (m *regexpMatcher) Groups(dst []int) ([]int, error) {
	first := len(dst)
	dst, err := m.engine.Groups(dst, m.data)
	for i := first; i < len(dst); i++ {
		if dst[i] >= 0 {
			dst[i] += m.base
		}
	}
	return dst, err
}

func (m *regexpMatcher) Explain(r *Report) {
	candidates, falseCandidates := m.engine.Counts()
	r.add(m.engine.Describe(), candidates, falseCandidates)
}
