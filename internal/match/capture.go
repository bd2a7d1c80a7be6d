package match

import (
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// A Capture is what an Inspector would find of a match. It is taken with the match where that
// may depend on other lines than its own, which are gone by the time that it is shown.
type Capture struct {
	Start   int // of its Hit
	pattern int
	groups  []group // the first is the whole match
}

// A group is in UTF-8. One that took no part is empty.
type group struct {
	at   int // from the start of the match
	text string
}

// A capturer is a Matcher that can take a Capture of its latest hit.
type capturer interface{ capture() (c Capture, ok bool) }

func captureOf(m Matcher) (c Capture, ok bool) {
	if m, can := m.(capturer); can {
		return m.capture()
	}
	return c, false
}

func (m *acrossLines) capture() (Capture, bool) { return captureOf(m.ms.In(m.encoding)) }

func (m *converted) capture() (Capture, bool) { return captureOf(m.inner) }

func (m *regexpMatcher) capture() (c Capture, ok bool) {
	offsets, err := m.engine.Groups(nil, m.data)
	if err == nil {
		c.pattern, err = m.Pattern()
	}
	if err != nil {
		return c, false
	}
	wide, bigEndian := m.framing.Form != text.UTF8, m.framing.Form == text.UTF16BE
	length := func(from, to int) int {
		if wide {
			return simd.UTF8Len(m.data[from:to], bigEndian)
		}
		return to - from
	}
	c.groups = make([]group, len(offsets)/2)
	for i := range c.groups {
		origin, start, end := offsets[0], offsets[2*i], offsets[2*i+1]
		if start < 0 || start >= end {
			continue
		}
		stored := m.data[start:end]
		if wide {
			stored = simd.AppendUTF8(nil, stored, bigEndian)
		}
		c.groups[i] = group{length(origin, max(origin, start)) - length(min(origin, start), origin), string(stored)}
	}
	return c, true
}
