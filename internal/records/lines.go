package records

import "github.com/u16find/u16find/internal/match/reading"

// lineStart returns where the line that holds a position starts, or floor.
func (p *Part) lineStart(floor, at int) int { return p.framing.Start(p.Text.Data, floor, at) }

// lineEnd returns where the line that holds a position ends, or ceiling.
func (p *Part) lineEnd(at, ceiling int) int { return p.framing.End(p.Text.Data[:ceiling], at) }

// linesBefore returns the number of line ends in p before a position.
func (p *Part) linesBefore(at int) int {
	return p.lines.read(at-p.Text.Lo, func(from, to int) int { return p.framing.Count(p.body()[from:to]) })
}

// unitsBefore returns the length in UTF-16 of p up to a position.
func (p *Part) unitsBefore(readings *reading.Chooser, at int) int {
	length := at - p.Text.Lo
	switch {
	case p.framing.Size() == 2:
		return length / 2
	case p.unitPerByte && at <= p.Text.Hi:
		return length
	}
	n := p.units.read(length, func(from, to int) int {
		return readings.UTF16Len(&p.Text, p.Encoding, p.Text.Lo+from, p.Text.Lo+to)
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
