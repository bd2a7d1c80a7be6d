package records

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
)

// A page is passed on once it has this many lines or spans, or bytes of
// converted text: few enough to stay in the nearest cache until it is printed.
const (
	pageLines = 128
	pageSpans = 256
	pageText  = 8 << 10
)

// A Reader turns batches into pages and matches. It is for one goroutine.
type Reader struct {
	finder
	inspector *match.Inspector // nil if spans need no second look

	showsOnlySpans bool // nothing of a line is shown or inspected but its matches
	terminator     byte // of converted lines

	to           Receiver
	merges       bool
	page         Page
	text         []byte     // the memory of the page's converted text
	checked      conversion // the last lines that shownAt has looked for loss in
	replacements []byte
	cursor       charset.Cursor
	line         Line // the next to be added
	expansion    expansion
	span         Span
	recorded     recording // what is left of the current segment's
}

// NewReader returns a Reader for q.
func NewReader(q *Query) *Reader {
	r := &Reader{finder: newFinder(q)}
	if q.Template != nil || q.tellsNeedles() {
		r.inspector = q.Pattern.NewInspector()
	}
	r.showsOnlySpans = q.Detail.OnlyMatches && q.Detail.Spans != NoSpans && r.inspector == nil
	r.terminator = q.Pattern.Framing(charset.UTF8).Terminator
	return r
}

// tellsNeedles reports whether a span's needle is wanted, and takes an Inspector to find.
func (q *Query) tellsNeedles() bool { return q.Detail.Needles && q.Pattern.HasAlternatives() }

// Read gives what b shows to a Receiver.
func (r *Reader) Read(b *Batch, to Receiver) (err error) {
	r.to, r.merges = to, to.Merges()
	for i := 0; i < len(b.segments) && err == nil; i++ {
		s := &b.segments[i]
		if s.err != nil {
			err = to.Skipped(s.err)
			continue
		}
		r.readings.Adopt(s.part.choices, &s.part.Text)
		if r.Mode == Offsets {
			err = r.readMatches(s.part, s.groups[0])
		} else {
			err = r.readLines(s)
		}
	}
	return err
}

func (r *Reader) readLines(s *segment) error {
	p, d := s.part, &r.Detail
	r.recorded, r.checked.stored = s.recorded, nil
	r.startPage(p, p.Encoding)
	converts := r.convertsPages(p)
	wantsSpans := d.Spans != NoSpans || d.WideStrings && p.Encoding == charset.Binary
	shown := match.Reading{Encoding: p.Encoding}
	for i := range s.groups {
		g, line := &s.groups[i], &r.line
		line.Number, line.Context, line.Gap, line.from, line.to = p.line+int64(g.line)+1, g.role == context, s.gap, g.start, g.end
		if i > 0 {
			line.Gap = g.start != s.groups[i-1].end
		}
		if g.role >= matches {
			r.page.piece = *g
			if err := r.readLine(line, wantsSpans); err != nil {
				return err
			}
			continue
		}
		mayMatch := line.Context == r.Invert || d.ContextSpans
		singly := mayMatch && (wantsSpans && g.end > r.recorded.end || d.LongLine > 0 || d.WholeMatches && len(p.Hits) > 0)
		for line.from < g.end {
			var err error
			if line.to = g.end; converts {
				if line.from >= shown.End {
					shown = r.shownAt(p, line.from, g.end)
				}
				line.to, err = min(shown.End, g.end), r.turnPage(shown.Encoding)
			}
			switch {
			case err != nil:
			case singly:
				err = r.readSingly(line, g.end, wantsSpans)
			default:
				err = r.addLines(line, g.end, g.count == 1 && r.Record == nil && !p.Listed, mayMatch && wantsSpans)
			}
			if err != nil {
				return err
			}
		}
	}
	return r.sendPage()
}

// readSingly takes the lines of l one by one, since each needs a search for its matches.
// Those that a match joins may take it on as far as ceiling.
func (r *Reader) readSingly(l *Line, ceiling int, wantsSpans bool) error {
	p, d, end := r.page.part, &r.Detail, l.to
	for l.from < end {
		l.to = p.lineEnd(l.from, end)
		lines, shown := 1, match.Reading{Encoding: r.page.Shown}
		if d.WholeMatches && len(p.Hits) > 0 && l.Context == r.Invert {
			l.to = p.pastHits(&units{part: p}, l.to, ceiling)
			lines = p.framing.Count(p.Text.Data[l.from:l.to])
		}
		// Lines that come as one are shown in the first page among them.
		for at := end; at < l.to && shown.Encoding.Verbatim(); at = shown.End {
			shown = r.shownAt(p, at, l.to)
		}
		isLong := d.LongLine > 0 && l.to-l.from > d.LongLine && l.Context == r.Invert
		if err := r.turnPage(shown.Encoding); err != nil {
			return err
		}
		if err := r.readLine(l, wantsSpans || isLong); err != nil {
			return err
		}
		l.from, l.Number, l.Gap = l.to, l.Number+int64(lines), false
	}
	return nil
}

// readLine takes one line.
func (r *Reader) readLine(l *Line, search bool) error {
	if !search {
		one := *l
		return r.addLines(&one, one.to, true, false)
	}
	if err := r.sendPage(); err != nil {
		return err
	}
	p, piece, shown := r.page.part, r.page.piece, r.page.Shown
	err := r.expand(p, piece, l, shown)
	r.startPage(p, shown)
	return err
}

func (r *Reader) startPage(p *Part, shown charset.Encoding) {
	page := &r.page
	page.clear()
	page.part, page.piece, page.Encoding, page.Shown = p, group{}, p.Encoding, shown
	page.cursorLine = 0
	page.Text, page.More, page.Resumed, page.Repeat = p.Text.Data, false, false, false
	r.text, r.replacements = r.text[:0], r.replacements[:0]
}

// turnPage starts a new page unless this one is shown in the given reading.
func (r *Reader) turnPage(shown charset.Encoding) error {
	if shown == r.page.Shown {
		return nil
	}
	err := r.sendPage()
	r.startPage(r.page.part, shown)
	return err
}

func (r *Reader) sendPage() error {
	if len(r.page.Lines) == 0 {
		return nil
	}
	err := r.to.Page(&r.page)
	r.page.clear()
	r.text, r.replacements = r.text[:0], r.replacements[:0]
	return err
}

func (r *Reader) readMatches(p *Part, g group) error {
	it, base := r.iterate(p, g.start, g.end)
	it.Touching = g.role == matchesTouching
	for range g.count {
		hit, err := it.Next()
		if hit.Start < 0 {
			break
		}
		line, _ := r.place(p, base+hit.Start)
		if err != nil {
			return r.to.Skipped(lineError(line+1, err))
		}
		if hit.Encoding == p.Encoding && r.convertsPages(p) && hit.End > hit.Start {
			hit.Encoding = r.readings.At(&p.Text, p.Encoding, base+hit.Start, true).Encoding
		}
		r.locate(&r.span, p, base+hit.Start, base+hit.End, hit.Encoding)
		if err := r.to.Match(line+1, &r.span); err != nil {
			return err
		}
	}
	return nil
}

// locate fills in where a match in p is in the input.
func (r *Reader) locate(s *Span, p *Part, start, end int, e charset.Encoding) {
	s.Offset, s.Length, s.Encoding, s.Needle = p.offset(start), end-start, e, 0
	if e == p.Encoding && r.Mode == Lines && r.page.Shown.IsCodePage() {
		s.Encoding = r.page.Shown
	}
	switch {
	case p.Offsets == nil || end == start:
	case r.Renderer != nil && p.Encoding == charset.UTF8 && p.Text.Data[end-1] != r.terminator: // a string's character has several bytes
		s.Length = int(p.offset(end) - s.Offset)
	default:
		s.Length = int(p.offset(end-1) + 1 - s.Offset)
	}
	if !r.Detail.EachNeedle { // whose counter tells matches apart by their offsets
		s.Offset = p.shownOffset(start)
	}
	if r.Indexes {
		s.Index = p.index + int64(p.unitsBefore(r.readings, start))
	}
}

// inspect adds to s, whose match is at a position in the part, what takes a second look. The
// inspector must be on the page's text from start on.
func (r *Reader) inspect(s *Span, at, start int) {
	page := &r.page
	r.inspector.Recall(page.Capture(at))
	if r.Detail.Needles {
		needle, spelling := r.inspector.Needle(s.Start-start, s.End-start)
		s.Needle, page.Spellings = int32(needle), append(page.Spellings, spelling)
	}
	if r.Template != nil {
		first := len(r.replacements)
		r.replacements = r.inspector.Replace(r.replacements, r.Template, s.Start-start, s.End-start)
		page.Replacements = append(page.Replacements, r.replacements[first:])
	}
}
