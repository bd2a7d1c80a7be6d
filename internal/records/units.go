package records

import "github.com/u16find/u16find/internal/match"

// units finds the bounds of the lines or records of a part.
type units struct {
	*Query
	part   *Part
	starts match.Matcher // of the lines that start records; nil if lines are the units
}

// start returns where the unit that holds a position starts, looking no further
// back than floor.
func (u *units) start(floor, at int) int {
	p := u.part
	start := p.lineStart(floor, at)
	if u.starts == nil {
		return start
	}
	for end := p.lineEnd(start, p.Text.Hi); start > floor && u.nextRecord(start, end) == end; {
		start, end = p.lineStart(floor, start-p.framing.Size()), start
	}
	return start
}

// end returns where the unit that holds a position ends, looking no further
// than ceiling.
func (u *units) end(at, ceiling int) int {
	end := u.part.lineEnd(at, ceiling)
	if u.starts == nil {
		return end
	}
	return u.nextRecord(end, ceiling)
}

// nextRecord returns the start of the first line from start to end that starts
// a record, or end.
func (u *units) nextRecord(start, end int) int {
	if start == end {
		return end
	}
	t, base := u.view(u.part, start, end)
	u.starts.Reset(t)
	at, _ := u.starts.FindLine(t.Lo) // a line that it gives up on starts a record
	if at < 0 {
		return end
	}
	return u.part.lineStart(start, base+at)
}

// count returns the number of units from start to end.
func (u *units) count(start, end int) int {
	p := u.part
	switch {
	case start == end:
		return 0
	case u.starts == nil:
		before := p.linesBefore(start)
		return p.linesBefore(end-p.framing.Size()) - before + 1
	}
	n := 0
	for ; start < end; n++ {
		start = u.end(start, end)
	}
	return n
}

// forward passes up to n units from start on, and returns where it got to and
// how many it passed.
func (u *units) forward(start, ceiling, n int) (at, passed int) {
	for at = start; passed < n && at < ceiling; passed++ {
		at = u.end(at, ceiling)
	}
	return at, passed
}

// back returns the start of the nth unit before end, or floor.
func (u *units) back(floor, end, n int) int {
	for ; n > 0 && end > floor; n-- {
		end = u.start(floor, end-u.part.framing.Size())
	}
	return end
}

// from returns the start of the first unit between start and end whose input
// offset is at least offset, or end. Lines that a match joins stay together.
func (u *units) from(offset int64, start, end int) int {
	switch {
	case u.part.offset(start) >= offset:
		return start
	case u.part.offset(end) <= offset:
		return end
	}
	return u.part.pastHits(u, u.end(u.part.position(offset)-u.part.framing.Size(), end), end)
}

// findWholeRecords finds the first and the last start of a record in p. Nothing
// between them is looked at unless it is near a match.
func (s *Selector) findWholeRecords(p *Part) {
	u := s.units(p)
	p.first = u.nextRecord(p.Text.Lo, p.Text.Hi)
	p.last = p.first
	// Only the Sequencer measures records, so it gets those that could be too long.
	if p.first < p.Text.Hi && len(p.body()) <= s.MaxLine {
		p.last = u.start(p.first, p.Text.Hi-p.framing.Size())
	}
}
