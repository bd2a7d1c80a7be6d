package records

import "github.com/u16find/u16find/internal/charset"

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

// takeMatches shows or counts up to limit of the matches that were found in p.
func (s *Sequencer) takeMatches(p *Part, limit int64) int64 {
	if p.count == 0 {
		return 0
	}
	g := p.groups[0]
	again := int64(p.count) > limit
	// The Selector could not know that the last match reaches into p.
	if inside := s.matchEnd - p.Offset; inside >= 0 && p.Offsets == nil && !s.Pattern.Overlaps() {
		from := p.Text.Lo + int(min(inside, int64(len(p.body()))+1))
		if p.firstStart < from || p.firstEnd == from {
			g.start, g.role, again = from, matchesTouching, true
		}
	}
	if again {
		s.selector.findMatches(s.batch, p, g.start, g.end, g.role, limit)
	}
	if p.count > 0 {
		s.matchEnd = p.offset(p.lastEnd)
	}
	if p.count > 0 && s.Mode != CountOffsets {
		s.showBefore()
		s.show(p, p.groups)
	}
	return int64(p.count)
}

// tallyStrings counts the lines of binary data that have an 8-bit match, and the
// wide strings that have a match. For a piece it counts only the latter.
func (s *Selector) tallyStrings(p *Part) {
	start, end := p.Text.Lo, p.Text.Hi
	if s.Range != Everything && !p.isPiece() {
		u := s.units(p)
		start = u.from(s.Range.Start, start, end)
		end = u.from(s.Range.End, start, end)
	}
	s.tallyStringsFrom(p, start, end)
}

func (s *Selector) tallyStringsFrom(p *Part, start, end int) {
	p.count, p.failure, p.firstString, p.lastString = 0, nil, -1, -1
	it, base := s.iterate(p, start, end)
	data, lineEnd, stringEnd := p.Text.Data[:end], start, 0
	for start < end {
		hit, err := it.Next()
		if hit.Start < 0 {
			return
		}
		hit.Start, hit.End = base+hit.Start, base+hit.End
		switch {
		case err != nil:
			p.failure = &failure{p.framing.Start(data, start, hit.Start), p.framing.End(data, hit.Start), err}
			return
		case hit.Encoding.UnitSize() > 1 && hit.End > stringEnd:
			var stringStart int
			stringStart, stringEnd = s.Pattern.Around(p.Text.Data, hit)
			p.lastString = p.offset(stringStart)
			if p.firstString < 0 {
				p.firstString = p.lastString
			}
			p.count++
		case hit.Encoding.UnitSize() > 1:
		case p.isPiece():
			p.found.pattern = true
		case hit.Start >= lineEnd && (lineEnd < end || lineEnd == start):
			lineEnd = p.framing.End(data, hit.Start)
			p.count++
		}
	}
}

// takeStrings adds what tallyStrings has counted. A string may cross the edge of p.
func (s *Sequencer) takeStrings(p *Part) {
	s.result.Selected += int64(p.count)
	if p.Encoding != charset.Binary || p.firstString < 0 {
		return
	}
	if p.firstString == s.lastString {
		s.result.Selected--
	}
	s.lastString = p.lastString
}
