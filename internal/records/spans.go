package records

import (
	"math"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/match"
)

// maxSpans is how many spans come with a Line at a time.
const maxSpans = 1024

// An expansion is the work of finding the spans of one line.
type expansion struct {
	*Reader
	source *Line
	to     Receiver
	view   match.Text
	base   int // the position in the part of view.Data

	// The text that the spans are in: view.Data[start:end], converted. It is the
	// line's own, or a wide string's.
	start, end int
	own        bool
	ownShown   bool
	compact    bool // the Line's Text holds only its matches
	narrow     bool // each unit has become one byte
}

// Expand finds the matches in l, which a Reader has just given out, and passes
// it on with them. A line of binary data may become several.
func (r *Reader) Expand(l *Line, to Receiver) error {
	p, g := l.part, l.group
	x := expansion{Reader: r, source: l, to: to, start: -1}
	var m match.Matcher
	m, x.view, x.base = r.matcher(p, g.start, g.end)
	if r.Detail.EachNeedle {
		return x.countNeedles()
	}
	limit := math.MaxInt
	switch {
	case g.role >= matches:
		limit = g.count
	case r.Detail.Spans == FirstSpan && r.Detail.LongLine == 0 && p.Encoding != charset.Binary:
		limit = 1
	}
	it := r.Pattern.Iterate(m, x.view, p.Encoding)
	it.Touching = g.role == matchesTouching
	for range limit {
		hit, failure := it.Next()
		if hit.Start < 0 {
			break
		}
		if failure != nil {
			if err := x.finish(); err != nil {
				return err
			}
			return to.Skipped(lineError(l.Number, failure))
		}
		if _, err := x.add(hit); err != nil {
			return err
		}
	}
	return x.finish()
}

func (x *expansion) countNeedles() (err error) {
	if x.census == nil {
		x.census = x.Pattern.NewCensus()
	}
	x.view, x.base = x.Query.view(x.source.part, x.source.group.start, x.source.group.end)
	failure := x.census.Each(x.view, x.source.Encoding, func(needle int, hit match.Hit) bool {
		var s *Span
		s, err = x.add(hit)
		s.Needle = needle
		return err == nil
	})
	if err == nil {
		err = x.finish()
	}
	if err == nil && failure != nil {
		err = x.to.Skipped(lineError(x.source.Number, failure))
	}
	return err
}

// finish passes on the last text, which is the line's own if it has no match.
func (x *expansion) finish() error {
	if x.start < 0 {
		x.openOwn()
	}
	x.shown.More = false
	return x.to.Line(&x.shown)
}

// add makes a span of hit, after passing on the spans so far if it belongs to
// another text or there is no room for it.
func (x *expansion) add(hit match.Hit) (s *Span, err error) {
	l := &x.shown
	own := x.source.Encoding != charset.Binary || hit.Encoding.UnitSize() == 1
	sameText := x.start >= 0 && own == x.own && (own || x.start <= hit.Start && hit.End <= x.end)
	if x.start >= 0 && (!sameText || len(l.Spans) == maxSpans) {
		l.More = sameText
		err = x.to.Line(l)
		l.Gap, l.Resumed, l.Spans, x.replacements = false, true, l.Spans[:0], x.replacements[:0]
		if x.compact {
			l.Text = l.Text[:0]
		}
	}
	switch {
	case sameText:
	case own:
		x.openOwn()
	default:
		start, end := x.Pattern.Around(x.view.Data, hit)
		x.open(start, end, hit.Encoding, false)
	}
	l.Spans = append(l.Spans, Span{})
	s = &l.Spans[len(l.Spans)-1]
	x.locate(s, x.source.part, hit, x.base)
	x.convert(s, hit)
	if x.Detail.Needles || x.Template != nil {
		x.inspect(s)
	}
	return s, err
}

func (x *expansion) openOwn() {
	start, end := x.view.Lo, x.view.Hi
	if x.source.group.role >= matches || x.Detail.OnlyMatches && x.Detail.Spans != NoSpans { // a match may reach into the margin
		end = len(x.view.Data)
		if x.source.Encoding == charset.Binary && x.source.group.role >= matches {
			start = 0
		}
	}
	x.open(start, end, x.source.Shown, true)
}

// open starts a Line for the text from start to end, which is in encoding e.
func (x *expansion) open(start, end int, e charset.Encoding, own bool) {
	l, source := &x.shown, x.source
	l.Number, l.Context, l.Gap, l.Encoding = source.Number, source.Context, source.Gap && x.start < 0, source.Encoding
	l.Offset, l.Shown, l.Stored = source.part.offset(x.base+start), e, x.view.Data[start:end]
	l.Spans, l.Resumed, l.Repeat = l.Spans[:0], false, own && x.ownShown
	x.start, x.end, x.own, x.ownShown = start, end, own, x.ownShown || own
	x.replacements, x.compact = x.replacements[:0], false
	switch {
	case e.Verbatim():
		l.Text, x.narrow = l.Stored, true
	case x.Detail.OnlyMatches && x.Detail.Spans != NoSpans && x.Template == nil && e.UnitSize() > 1:
		l.Text, x.compact = x.text[:0], true
	default:
		x.text = e.AppendUTF8(x.text[:0], l.Stored)
		l.Text, x.narrow = x.text, len(x.text)*e.UnitSize() == len(l.Stored) && e.SelfSynchronizing()
		x.cursor.Reset(e, l.Stored)
	}
	if l.Text == nil {
		l.Text = []byte{}
	}
	if x.Detail.Needles || x.Template != nil {
		if x.inspector == nil {
			x.inspector = x.Pattern.NewInspector()
		}
		x.inspector.Reset(l.Text, e)
	}
}

// convert sets where s is in the Line's Text.
func (x *expansion) convert(s *Span, hit match.Hit) {
	l := &x.shown
	switch {
	case x.compact:
		s.Start = len(l.Text)
		x.text = l.Shown.AppendUTF8(l.Text, x.view.Data[hit.Start:hit.End])
		l.Text, s.End = x.text, len(x.text)
	case x.narrow:
		shift := l.Shown.UnitSize() >> 1
		s.Start, s.End = (hit.Start-x.start)>>shift, min((hit.End-x.start)>>shift, len(l.Text))
	default:
		s.Start = min(x.cursor.Converted(hit.Start-x.start), len(l.Text))
		s.End = min(x.cursor.Converted(min(hit.End, x.end)-x.start), len(l.Text))
	}
}

// inspect adds to s what takes a second look at its match.
func (x *expansion) inspect(s *Span) {
	if x.Detail.Needles {
		s.Needle, s.Spelling = x.inspector.Needle(s.Start, s.End)
	}
	if x.Template != nil {
		first := len(x.replacements)
		x.replacements = x.inspector.Replace(x.replacements, x.Template, s.Start, s.End)
		s.Replacement = x.replacements[first:]
	}
}
