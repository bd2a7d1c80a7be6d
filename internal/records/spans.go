package records

import (
	"math"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"
)

// An expansion is the search for the spans of one line. It fills the Reader's
// page with one text at a time: the line's own, or a wide string in it.
type expansion struct {
	*Reader
	part  *Part
	line  *Line
	shown charset.Encoding
	piece bool
	cells bool // each match is shown in the reading of its own cell
	view  match.Text
	base  int // the position in the part of view.Data

	// The text on the page is view.Data[start:end], converted.
	start, end int
	own        bool
	ownShown   bool
	narrow     bool // each unit has become one byte
}

// Expand finds the matches in a line that another Reader has just given out, and
// passes it on with them. A line of binary data may become several.
func (r *Reader) Expand(page *Page, l *Line, to Receiver) error {
	r.to = to
	return r.expand(page.part, page.piece, l, page.Shown)
}

func (r *Reader) expand(p *Part, piece group, l *Line, shown charset.Encoding) error {
	x := &r.expansion
	*x = expansion{Reader: r, part: p, line: l, shown: shown, piece: piece.role >= matches, start: -1}
	if r.Detail.EachNeedle {
		return x.countNeedles()
	}
	// A line that could have come in pieces is shown as it would have been then.
	if x.cells = x.piece || r.showsByCells(p, l.to-l.from); x.cells && !x.piece {
		x.shown = p.Encoding
	}
	var m match.Matcher
	m, x.view, x.base = r.matcher(p, l.from, l.to)
	limit := math.MaxInt
	switch {
	case x.piece:
		limit = piece.count
	case r.Detail.Spans == FirstSpan && r.Detail.LongLine == 0 && !p.isBinary():
		limit = 1
	}
	it := r.Pattern.Iterate(m, x.view, p.Encoding)
	it.Touching = piece.role == matchesTouching
	for range limit {
		hit, failure := it.Next()
		if hit.Start < 0 || failure != nil {
			return x.finish(failure)
		}
		if err := x.add(hit); err != nil {
			return err
		}
	}
	return x.finish(nil)
}

// showsByCells reports whether a line of p, of the given length, is shown only by matches
// whose readings are those of its cells.
func (q *Query) showsByCells(p *Part, length int) bool {
	return length > codepage.LongLine && q.Detail.Readable && (p.isBinary() || p.Encoding == charset.UTF8 && !p.Text.IsPlain()) &&
		q.shows(p.Encoding) == showsMatches && q.searchesPieces(p.Encoding) && !q.Invert
}

func (x *expansion) countNeedles() (err error) {
	x.view, x.base = x.Query.view(x.part, x.line.from, x.line.to)
	failure := x.eachNeedle().Each(x.view, x.part.Encoding, func(needle int, hit match.Hit) bool {
		err = x.add(hit)
		x.page.Spans[len(x.page.Spans)-1].Needle = int32(needle)
		return err == nil
	})
	if err != nil {
		return err
	}
	return x.finish(failure)
}

// finish passes on the last text, which is the line's own if it has no match, and
// then the failure that ended the search, if one did.
func (x *expansion) finish(failure error) error {
	if x.start < 0 {
		x.openOwn()
	}
	x.page.More = false
	if err := x.to.Page(&x.page); err != nil || failure == nil {
		return err
	}
	return x.to.Skipped(lineError(x.line.Number, failure))
}

// add makes a span of hit, after passing on the page if the hit belongs to
// another text or there is no room for it.
func (x *expansion) add(hit match.Hit) (err error) {
	page := &x.page
	own := !x.part.isBinary() || hit.Encoding.UnitSize() == 1
	// A piece of a line may start inside a character, so its matches are shown with their cells.
	cell := match.Reading{Encoding: x.shown}
	if own && x.cells && x.convertsPages(x.part) {
		cell = x.readings.At(&x.view, x.part.Encoding, min(hit.Start, len(x.view.Data)-1), true)
	}
	whole := own && cell.Encoding == x.shown
	sameText := x.start >= 0 && own == x.own && (!own || cell.Encoding == page.Shown) && (whole || x.start <= hit.Start && hit.End <= x.end)
	if x.start >= 0 && (!sameText || len(page.Spans) == pageSpans) {
		page.More = sameText
		err = x.to.Page(page)
		page.clear()
		page.Lines, page.Resumed, x.replacements = page.Lines[:1], true, x.replacements[:0]
		page.Lines[0].Gap, page.Lines[0].Spans = false, 0
		if x.compacts(page.Shown) {
			x.text = x.text[:0]
		}
	}
	switch {
	case sameText:
	case whole:
		x.openOwn()
	case own:
		x.open(cell.Lead, max(cell.End, hit.End), cell.Encoding, true)
	default:
		start, end := x.Pattern.Around(&x.view, hit)
		x.open(start, end, hit.Encoding, false)
	}
	page.Spans = append(page.Spans, Span{})
	page.Lines[0].Spans++
	added := &page.Spans[len(page.Spans)-1]
	x.locate(added, x.part, x.base+hit.Start, x.base+hit.End, hit.Encoding)
	x.convert(added, hit)
	if x.inspector != nil {
		x.inspect(added, x.base+hit.Start, 0)
	}
	return err
}

func (x *expansion) openOwn() {
	start, end := x.view.Lo, x.view.Hi
	if x.piece || x.Detail.OnlyMatches && x.Detail.Spans != NoSpans { // a match may reach into the margin
		end = len(x.view.Data)
	}
	if x.piece && x.part.isBinary() {
		start = 0
	}
	x.open(start, end, x.shown, true)
}

// open starts a page for the text from start to end, which is in encoding e.
func (x *expansion) open(start, end int, e charset.Encoding, own bool) {
	page, stored := &x.page, x.view.Data[start:end]
	x.startPage(x.part, e)
	switch {
	case e.Verbatim():
		page.Text, x.narrow = stored, true
	case x.compacts(e):
		page.Text = nil
	default:
		x.text = e.AppendUTF8(x.text, stored)
		page.Text, x.narrow = x.text, len(x.text)*e.UnitSize() == len(stored) && e.SelfSynchronizing()
		x.cursor.Reset(e, stored)
	}
	page.Lines = append(page.Lines, Line{
		Number: x.line.Number, Offset: x.part.shownOffset(x.base + start), End: len(page.Text),
		Context: x.line.Context, Gap: x.line.Gap && x.start < 0,
	})
	page.Repeat = own && x.ownShown
	x.start, x.end, x.own, x.ownShown = start, end, own, x.ownShown || own
	if x.inspector != nil {
		x.inspector.Reset(page.Text, e)
	}
}

// compacts reports whether only the matches of text in encoding e are converted.
func (r *Reader) compacts(e charset.Encoding) bool {
	return r.showsOnlySpans && (e == charset.UTF16LE || e == charset.UTF16BE)
}

// convert sets where s is in the page's text.
func (x *expansion) convert(s *Span, hit match.Hit) {
	page := &x.page
	switch {
	case x.compacts(page.Shown):
		s.Start = len(x.text)
		x.text = page.Shown.AppendUTF8(x.text, x.view.Data[hit.Start:hit.End])
		page.Text, s.End = x.text, len(x.text)
	case x.narrow:
		shift := page.Shown.UnitSize() >> 1
		s.Start, s.End = (hit.Start-x.start)>>shift, min((hit.End-x.start)>>shift, len(page.Text))
	default:
		s.Start = min(x.cursor.Converted(hit.Start-x.start), len(page.Text))
		s.End = min(x.cursor.Converted(min(hit.End, x.end)-x.start), len(page.Text))
	}
}
