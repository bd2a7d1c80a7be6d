package records

import (
	"bytes"
	"slices"

	"github.com/u16find/u16find/internal/simd"
)

// addLines adds the lines from l.from to l.to to the page, with their recorded
// matches if those are wanted. Single says that there is only one line. The caller may
// go on with l as far as ceiling.
func (r *Reader) addLines(l *Line, ceiling int, single, withSpans bool) error {
	p, page := r.page.part, &r.page
	for end := l.to; l.from < end; {
		l.to = end
		if !single && end-l.from > pageText {
			l.to = p.lineEnd(l.from+pageText, end)
		}
		from := l.from
		if l.to-from > chunkLen && r.merges && !withSpans && page.Shown.IsCodePage() && !p.isBinary() && p.lineEnd(from, l.to) == l.to {
			if err := r.addInChunks(l); err != nil {
				return err
			}
			continue
		}
		l.Merged = !single && r.merges && !withSpans && !p.isBinary()
		r.addStretch(l, single || l.Merged, withSpans)
		if l.Merged && r.LineNumbers && l.to < ceiling {
			l.Number += int64(p.framing.Count(p.Text.Data[from:l.to])) - 1
		}
		if len(page.Lines) >= pageLines || len(page.Spans) >= pageSpans || len(r.text) >= pageText || l.to < end {
			if err := r.sendPage(); err != nil {
				return err
			}
		}
	}
	return nil
}

// addStretch converts the lines from l.from to l.to at once, adds them, and moves
// l on to the line that follows. If whole, they become one Line.
func (r *Reader) addStretch(l *Line, whole, withSpans bool) {
	p, page := r.page.part, &r.page
	from, end, shown := l.from, l.to, r.page.Shown
	// A position is at bytes into the text. While each unit has become one byte,
	// shift leads from the one to the other.
	at, shift, narrow := from, 0, true
	converts := !shown.Verbatim() && !r.compacts(shown)
	if converts {
		at, shift = len(r.text), shown.UnitSize()>>1
		r.text = r.checked.appendUTF8(r.text, p.Text.Data[from:end], shown)
		page.Text, narrow = r.text, (len(r.text)-at)<<shift == end-from && shown.SelfSynchronizing()
	}
	for from < end {
		to := end
		if !whole {
			to = p.lineEnd(from, end)
		}
		next := at + (to-from)>>shift
		switch {
		case narrow:
		case to == end:
			next = len(r.text)
		default:
			next = at + bytes.IndexByte(r.text[at:], r.terminator) + 1
		}
		page.Lines = slices.Grow(page.Lines, 1)[:len(page.Lines)+1]
		line := &page.Lines[len(page.Lines)-1]
		line.Number, line.Offset, line.Start, line.End = l.Number, p.shownOffset(from), at, next
		line.Spans, line.Context, line.Gap, line.Merged, line.from, line.to = 0, l.Context, l.Gap, l.Merged, from, to
		if withSpans {
			r.addRecorded(line, shift, narrow)
		}
		from, at, l.Number, l.Gap = to, next, l.Number+1, false
	}
	l.from = end
}

// addRecorded adds the spans of a line from the segment's recording.
func (r *Reader) addRecorded(l *Line, shift int, narrow bool) {
	p, page, hits := r.page.part, &r.page, r.recorded.hits
	first, compact := len(page.Spans), r.compacts(page.Shown)
	data, bigEndian := p.Text.Data, page.Shown.BigEndian()
	stored, converted := l.from, l.Start
	if page.Shown.IsCodePage() {
		r.cursor.Reset(page.Shown, data[l.from:l.to])
	}
	for len(hits) > 0 && int(hits[0].start) < l.from { // of lines that were searched singly
		hits = hits[1:]
	}
	own := hits
	for ; len(hits) > 0 && (int(hits[0].start) < l.to || l.to == p.Text.Hi); hits = hits[1:] {
		start, end := int(hits[0].start), int(hits[0].end)
		page.Spans = slices.Grow(page.Spans, 1)[:len(page.Spans)+1]
		s := &page.Spans[len(page.Spans)-1]
		r.locate(s, p, start, end, hits[0].encoding)
		switch {
		case compact:
			s.Start = len(r.text)
			r.text = simd.AppendUTF8(r.text, data[start:end], bigEndian)
			page.Text, s.End = r.text, len(r.text)
		case narrow:
			s.Start, s.End = l.Start+(start-l.from)>>shift, l.Start+(end-l.from)>>shift
		case page.Shown.IsCodePage():
			s.Start, s.End = l.Start+r.cursor.Converted(start-l.from), min(l.Start+r.cursor.Converted(end-l.from), l.End)
		default:
			s.Start = converted + simd.UTF8Len(data[stored:start], bigEndian)
			s.End = s.Start + simd.UTF8Len(data[start:end], bigEndian)
			stored, converted = end, s.End
		}
	}
	r.recorded.hits, l.Spans = hits, int32(len(page.Spans)-first)
	if r.inspector != nil {
		r.inspector.Reset(page.Text[l.Start:l.End], page.Shown)
		for i := range l.Spans {
			r.inspect(&page.Spans[first+int(i)], int(own[i].start), l.Start)
		}
	}
}
