package records

import (
	"math"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/shortcut"
)

// maxRecorded bounds the matches that wait in one batch. A Reader searches the
// lines beyond them again.
const maxRecorded = 1 << 16

// A recording is all the matches of a part before a position.
type recording struct {
	hits []recordedHit
	end  int
}

type recordedHit struct {
	start, end int32
	encoding   charset.Encoding
}

// records reports whether lines are best selected by finding all their matches,
// since those are going to be shown.
func (q *Query) records() bool {
	d := &q.Detail
	return q.Mode == Lines && d.Spans == AllSpans && !d.EachNeedle && !d.ContextSpans && d.LongLine == 0 && !q.Invert && q.Record == nil &&
		shortcut.On("recorded-matches")
}

// selectRecording is selectMatching that also records the matches.
func (s *Selector) selectRecording(b *Batch, p *Part, start, end int) {
	inPlace := p.Encoding.UnitSize() == 2 || p.Encoding == charset.UTF8 || p.Encoding == charset.Raw
	if p.Listed || !inPlace || end > math.MaxInt32 || s.Margin(p.Encoding, true) > 0 {
		s.selectMatching(b, p, start, end)
		return
	}
	firstGroup, firstHit := len(b.groups), len(b.hits)
	it, base := s.iterate(p, start, end)
	// The latest line is added only when it is known that all its matches are.
	lineStart, lineEnd, lineHits := start, start, firstHit
	for {
		hit, err := it.Next()
		at := base + hit.Start
		if hit.Start < 0 || at >= lineEnd && (lineEnd < end || lineEnd == start) {
			if lineStart < lineEnd {
				s.add(b, p, lineStart, lineEnd)
			}
			if hit.Start < 0 || int64(p.count) == s.MaxCount {
				lineStart, lineHits = end, len(b.hits)
				break
			}
			lineStart, lineEnd, lineHits = p.lineStart(lineEnd, at), p.lineEnd(at, end), len(b.hits)
		}
		if err != nil || len(b.hits) >= maxRecorded || s.showsByCells(p, lineEnd-lineStart) {
			break
		}
		b.hits = append(b.hits, recordedHit{int32(at), int32(base + hit.End), hit.Encoding})
	}
	b.hits = b.hits[:lineHits]
	p.recorded = recording{b.hits[firstHit:], lineStart}
	if lineStart < end {
		s.addMatching(b, p, lineStart, end)
	}
	p.groups = b.since(firstGroup)
}
