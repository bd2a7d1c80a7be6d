package records

import (
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/shortcut"
)

// denseHits is how many matching lines it takes to judge whether they are dense.
const denseHits = 8

// denseGap returns the mean distance between matching lines, in bytes, below
// which a map of a part's lines pays. It costs one pass, and spares each hit one
// call of a kernel or two; where lines are counted, it spares that pass too.
func (q *Query) denseGap() int {
	switch {
	case q.countsLines():
		return 1 << 10
	case q.tallies():
		return 128
	}
	return 384
}

// noteHit notes that p has a match at a position, after so many others.
func (s *Selector) noteHit(b *Batch, p *Part, at, before int) {
	if before%denseHits == denseHits-1 && at-p.Text.Lo < before*s.gap {
		p.mapLines(b)
	}
}

func (p *Part) mapLines(b *Batch) {
	if !p.lineMap.Exists() && shortcut.On("line-map") {
		p.lineMap, b.marks = p.framing.Map(p.body(), b.marks)
	}
}

// lineStart returns where the line that holds a position starts, or floor.
func (p *Part) lineStart(floor, at int) int {
	if lo := p.Text.Lo; p.lineMap.Exists() {
		return lo + p.lineMap.Start(floor-lo, at-lo)
	}
	return p.framing.Start(p.Text.Data, floor, at)
}

// lineEnd returns where the line that holds a position ends, or ceiling.
func (p *Part) lineEnd(at, ceiling int) int {
	if lo := p.Text.Lo; p.lineMap.Exists() {
		return lo + p.lineMap.End(at-lo, ceiling-lo)
	}
	return p.framing.End(p.Text.Data[:ceiling], at)
}

// linesBefore returns the number of line ends in p before a position.
func (p *Part) linesBefore(at int) int {
	m, length := &p.lines, at-p.Text.Lo
	if !p.lineMap.Exists() {
		return m.read(length, func(from, to int) int { return p.framing.Count(p.body()[from:to]) })
	}
	switch {
	case length >= m.length:
		m.value += p.lineMap.Count(m.length, length)
	case length < m.length/2:
		m.value = p.lineMap.Count(0, length)
	default:
		m.value -= p.lineMap.Count(length, m.length)
	}
	m.length = length
	return m.value
}

// unitsBefore returns the length in UTF-16 of p up to a position.
func (p *Part) unitsBefore(pattern *match.Pattern, at int) int {
	length := at - p.Text.Lo
	switch {
	case p.framing.Size() == 2:
		return length / 2
	case p.unitPerByte && at <= p.Text.Hi:
		return length
	}
	n := p.units.read(length, func(from, to int) int {
		return pattern.UTF16Len(p.Encoding, p.Text, p.Text.Lo+from, p.Text.Lo+to)
	})
	p.unitPerByte = at == p.Text.Hi && n == length
	return n
}

// A meter remembers a measure of the start of a part, since the next position
// asked for is mostly close to the last.
type meter struct{ length, value int }

func (m *meter) read(length int, measure func(from, to int) int) int {
	switch {
	case length > m.length:
		m.value += measure(m.length, length)
	case length < m.length/2: // the start is closer
		m.value = measure(0, length)
	case length < m.length:
		m.value -= measure(length, m.length)
	}
	m.length = length
	return m.value
}
