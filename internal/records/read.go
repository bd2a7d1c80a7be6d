package records

import (
	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/match"
)

// mergeLen is about how many bytes of adjacent lines come as one Line: few
// enough to stay in the nearest cache while they are converted and printed.
const mergeLen = 16 << 10

// A Reader turns batches into lines and matches. It is for one goroutine.
type Reader struct {
	finder
	inspector *match.Inspector
	census    *match.Census

	line         Line // as selected
	shown        Line // with its spans
	span         Span
	cursor       match.Cursor
	text         []byte
	replacements []byte
}

// NewReader returns a Reader for q.
func NewReader(q *Query) *Reader { return &Reader{finder: newFinder(q)} }

// Read gives what b shows to a Receiver.
func (r *Reader) Read(b *Batch, to Receiver) error {
	for _, s := range b.segments {
		if s.err != nil {
			if err := to.Skipped(s.err); err != nil {
				return err
			}
		}
		for i, g := range s.groups {
			r.line.Gap = s.gap
			if i > 0 {
				r.line.Gap = g.start != s.groups[i-1].end
			}
			if err := r.readGroup(s.part, g, to); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Reader) readGroup(p *Part, g group, to Receiver) error {
	if r.Mode == Offsets {
		return r.readMatches(p, g, to)
	}
	l, d := &r.line, &r.Detail
	l.part, l.Number, l.Context, l.Encoding = p, p.line+int64(g.line)+1, g.role == context, p.Encoding
	mayMatch := l.Context == r.Invert
	needsSpans := mayMatch && (d.Spans != NoSpans || d.WideStrings && p.Encoding == charset.Binary)
	asksPage := d.Readable && p.Encoding == charset.UTF8
	merges := d.Merge && !needsSpans && !asksPage && p.Encoding != charset.Binary
	if d.OnlyMatches && d.Spans != NoSpans && !mayMatch && !l.Gap {
		return nil
	}
	data := p.Text.Data[:g.end]
	for start := g.start; start < g.end; l.Gap = false {
		end, lines := g.end, 1
		switch {
		case g.role >= matches:
		case merges:
			end = p.framing.End(data, min(start+mergeLen, g.end))
		case d.WholeMatches && len(p.Hits) > 0 && mayMatch:
			end = p.pastHits(&units{part: p}, p.framing.End(data, start), g.end)
		case g.count != 1 || r.Record != nil || p.Listed:
			end = p.framing.End(data, start)
		}
		if r.LineNumbers && end < g.end && (merges || d.WholeMatches) {
			lines = p.framing.Count(data[start:end])
		}
		l.Offset, l.Stored, l.Shown = p.offset(start), data[start:end], p.Encoding
		l.group = group{start: start, end: end, count: g.count, role: g.role}
		if asksPage {
			t, _ := r.view(p, start, end)
			l.Shown = r.Pattern.LineEncoding(t)
		}
		var err error
		if needsSpans || mayMatch && d.LongLine > 0 && end-start > d.LongLine {
			err = r.Expand(l, to)
		} else {
			err = to.Line(l)
		}
		if err != nil {
			return err
		}
		start, l.Number = end, l.Number+int64(lines)
	}
	return nil
}

func (r *Reader) readMatches(p *Part, g group, to Receiver) error {
	it, base := r.iterate(p, g.start, g.end)
	it.Touching = g.role == matchesTouching
	for range g.count {
		hit, err := it.Next()
		if hit.Start < 0 {
			break
		}
		line, _ := r.place(p, base+hit.Start)
		if err != nil {
			return to.Skipped(lineError(line+1, err))
		}
		r.locate(&r.span, p, hit, base)
		if err := to.Match(line+1, &r.span); err != nil {
			return err
		}
	}
	return nil
}

// locate fills in where a hit, whose positions are less by base than p's, is in the input.
func (r *Reader) locate(s *Span, p *Part, hit match.Hit, base int) {
	s.Offset, s.Length, s.Encoding = p.offset(base+hit.Start), hit.End-hit.Start, hit.Encoding
	if p.Offsets != nil && s.Length > 0 {
		s.Length = int(p.offset(base+hit.End-1) + 1 - s.Offset)
	}
	if r.Indexes {
		s.Index = p.index + int64(p.unitsBefore(r.Pattern, base+hit.Start))
	}
}
