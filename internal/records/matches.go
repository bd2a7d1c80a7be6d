package records

import "math"

// selectMatches is the selector of the modes that select matches.
func (s *Selector) selectMatches(b *Batch, p *Part, start, end int) {
	s.findMatches(b, p, start, end, matches, s.MaxCount)
}

// findMatches counts up to limit matches from start on. It keeps no list, which
// could be far larger than the text: a Reader finds them again.
func (s *Selector) findMatches(b *Batch, p *Part, start, end int, r role, limit int64) {
	p.groups, p.count, p.failure = nil, 0, nil
	it, base := s.iterate(p, min(start, end), end)
	it.From, it.Touching = start-base, r == matchesTouching
	for int64(p.count) < limit {
		hit, err := it.Next()
		if hit.Start < 0 {
			break
		}
		if at := base + hit.Start; err != nil {
			data := p.Text.Data[:end]
			p.failure = &failure{p.framing.Start(data, start, at), p.framing.End(data, at), err}
			break
		}
		if p.count == 0 {
			p.firstStart, p.firstEnd = base+hit.Start, base+hit.End
		}
		p.lastEnd = base + hit.End
		p.count++
	}
	if p.count == 0 {
		return
	}
	if lineStart := p.framing.Start(p.Text.Data, start, p.firstStart); lineStart > start {
		start, r = lineStart, matches
	}
	g := s.newGroup(p, start, end, r)
	g.count = p.count
	p.groups = b.single(g)
}

// tallyWide counts the lines of binary data that have an 8-bit match, and the
// wide strings that have a match. For a piece it counts only the latter.
func (s *Selector) tallyWide(p *Part) { s.tallyWideFrom(p, p.Text.Lo, math.MinInt) }

// sameString is how far two wide strings must overlap to be one. A line that has been joined
// may see only so much of a string that goes on beside it.
const sameString = 4 << 10

// tallyWideFrom leaves out the matches before start, and the wide ones that
// end by stringEnd.
func (s *Selector) tallyWideFrom(p *Part, start, stringEnd int) {
	end := p.Text.Hi
	if s.Range != Everything && !p.isPiece() {
		u := s.units(p)
		end = u.from(s.Range.End, p.Text.Lo, end)
		start = min(max(start, u.from(s.Range.Start, p.Text.Lo, end)), end)
	}
	p.count, p.failure, p.firstWide, p.lastWide = 0, nil, -1, -1
	p.firstStart, p.lastEnd = end, start
	it, base := s.iterate(p, start, end)
	data, lineEnd := p.Text.Data[:end], start
	for start < end {
		hit, err := it.Next()
		if hit.Start < 0 {
			return
		}
		hit.Start, hit.End = base+hit.Start, base+hit.End
		p.firstStart, p.lastEnd = min(p.firstStart, hit.Start), hit.End
		switch {
		case err != nil:
			p.failure = &failure{p.framing.Start(data, start, hit.Start), p.framing.End(data, hit.Start), err}
			return
		case hit.Encoding.UnitSize() > 1 && hit.End > stringEnd:
			lo, hi := s.Pattern.WholeString(&p.Text, hit)
			if lo+sameString > stringEnd {
				p.count++
			}
			stringEnd, p.lastWide = hi, p.offset(hi)
			if p.firstWide < 0 {
				p.firstWide = p.offset(min(hit.End, lo+sameString))
			}
		case hit.Encoding.UnitSize() > 1:
		case p.isPiece():
			p.found.pattern = true
		case hit.Start >= lineEnd && (lineEnd < end || lineEnd == start):
			lineEnd = p.framing.End(data, hit.Start)
			p.count++
		}
	}
}

// takeMatches shows or counts up to limit of the matches that were found in p.
func (c *collector) takeMatches(p *Part, limit int64) int64 {
	if p.count == 0 {
		return 0
	}
	g := p.groups[0]
	again := int64(p.count) > limit
	// The Selector could not know that the last match reaches into p.
	if inside := c.matchEnd - p.Offset; inside >= 0 && p.Offsets == nil && !c.Pattern.Overlaps() {
		from := p.Text.Lo + int(min(inside, int64(len(p.body()))+1))
		if p.firstStart < from || p.firstEnd == from {
			g.start, g.role, again = from, matchesTouching, true
		}
	}
	if again {
		c.selector.findMatches(c.batch, p, g.start, g.end, g.role, limit)
	}
	if p.count > 0 {
		c.matchEnd = p.offset(p.lastEnd)
	}
	if p.count > 0 && c.Mode != CountOffsets {
		c.context.showBefore()
		c.context.show(p, p.groups)
	}
	return int64(p.count)
}

// takeWideCount adds what has been counted in p from start on. If the last match or
// string reaches in there, it counts again without them.
func (c *collector) takeWideCount(p *Part, start int) {
	overlaps := p.offset(p.firstStart) < c.matchEnd || p.firstWide >= 0 && p.firstWide <= c.wideEnd
	if overlaps && p.failure == nil {
		c.selector.tallyWideFrom(p, max(start, p.position(c.matchEnd)), p.Text.Lo+int(c.wideEnd-p.Offset))
	}
	c.matchEnd = max(c.matchEnd, p.offset(p.lastEnd))
	c.result.Selected += int64(p.count)
	c.wideEnd = max(c.wideEnd, p.lastWide)
}
