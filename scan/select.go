package scan

import (
	"fmt"

	"github.com/u16find/u16find/decode"
)

// commitLines selects among the whole lines of a part. It works from the hits:
// the lines between two of them are looked at only if they are to be shown.
func (j *job) commitLines(p *part) {
	if j.opts.tallies() {
		j.tally(p)
		return
	}
	at, line := p.text.Lo, 0
	for more := true; more; more = j.nextRound(p) {
		for i := range p.hits {
			h := &p.hits[i]
			if at < h.start {
				j.stretch(p, at, h.start, line, h.line, j.opts.Invert)
			}
			if j.done {
				return
			}
			if at, line = h.end, h.line+1+int(h.merged); h.failed {
				j.skipFailed(p, *h)
				j.passOver(p.Encoding)
			} else {
				if !j.opts.Invert {
					j.result.Selected += int64(h.merged)
				}
				l := j.lineAt(p, h.start, h.end, h.line)
				l.spans, p.spans = p.spans[:h.spans], p.spans[h.spans:]
				j.offer(l, !j.opts.Invert)
			}
		}
	}
	end := p.lines
	if at < p.text.Hi && !j.pattern.Framing(p.Encoding).Terminated(p.body()) {
		end++
	}
	j.stretch(p, at, p.text.Hi, line, end, j.opts.Invert)
}

// tally counts a part's selected lines. Its only hits are failures.
func (j *job) tally(p *part) {
	failed := 0
	for more := true; more; more = j.nextRound(p) {
		for _, h := range p.hits {
			j.skipFailed(p, h)
			failed++
		}
	}
	selected := p.tally
	if j.opts.Invert {
		selected = p.lines - p.tally - failed
		if !j.pattern.Framing(p.Encoding).Terminated(p.body()) {
			selected++
		}
	}
	j.result.Selected += int64(selected)
}

// stretch offers the lines of p from offset at to end, all selected or all not.
// The first is line first of the part, and line last follows them.
func (j *job) stretch(p *part, at, end, first, last int, selected bool) {
	if at == end || !selected && j.opts.Mode != Lines {
		return
	}
	if !selected && !j.opts.hasContext() {
		j.context.drop()
		return
	}
	data, f := p.text.Data[:end], j.pattern.Framing(p.Encoding)
	if j.opts.merges(p) {
		j.result.Selected += int64(f.Count(data[at : end-f.Size()]))
		j.offer(j.lineAt(p, at, end, first), true)
		return
	}
	next := func() *Line {
		start := at
		at, first = f.End(data, at), first+1
		return j.lineAt(p, start, at, first-1)
	}
	for at < end && !j.done && (selected || j.context.after > 0) {
		j.offer(next(), selected)
	}
	if at == end || j.done {
		return
	}
	// Of the rest, only the last few can still be shown.
	from, kept := end, 0
	for ; kept < j.opts.Before && from > at; kept++ {
		from = f.Start(data, at, from-f.Size())
	}
	if from > at {
		j.context.drop()
	}
	for at, first = from, last-kept; at < end; {
		j.offer(next(), false)
	}
}

// lineAt describes a line of p. The result lasts until the next call.
func (j *job) lineAt(p *part, start, end, line int) *Line {
	lo, hi := start, end
	if p.Encoding == decode.Binary || p.isPiece() {
		margin := j.pattern.Margin(p.Encoding, false)
		lo, hi = start-j.pattern.Framing(p.Encoding).Whole(min(start, margin)), min(end+margin, len(p.text.Data))
	}
	// Field by field: copying a whole Line just after building it stalls the processor.
	l := &j.current
	l.Number, l.Offset, l.Encoding = j.line+int64(line)+1, p.offset(start), p.Encoding
	l.text.Data, l.text.Lo, l.text.Hi, l.length = p.text.Data[lo:hi], start-lo, end-lo, int64(end-start)
	l.index, l.piece, l.detached, l.spans, l.job = j.index(p, start), p.isPiece(), false, nil, j
	return l
}

// quiet reports whether lines in encoding e are kept from the Sink.
func (j *job) quiet(e decode.Encoding) bool {
	return j.opts.Mode != Lines || e == decode.Binary && j.opts.Binary == BinaryQuiet
}

// offer takes the next line: it is shown, kept as possible context, or passed over.
func (j *job) offer(l *Line, selected bool) {
	c := &j.context
	switch {
	case j.done:
		return
	case selected && !j.full():
		j.result.Selected++
		j.result.End = l.Offset + l.length
		if j.quiet(l.Encoding) {
			j.result.BinaryMatch = j.opts.Mode == Lines
			j.done = j.result.BinaryMatch || j.full()
			return
		}
		c.after = j.opts.After
		j.showSelected(l)
	case j.quiet(l.Encoding) || j.bare(l.Encoding):
		c.after, c.joined = 0, false
	case c.after > 0:
		c.after--
		j.show(l, true)
	default:
		c.keep(l, j.opts.Before)
	}
	j.done = j.done || j.full() && c.after == 0
}

// passOver takes a line that could not be searched. It is never shown, but it
// counts among the lines of context.
func (j *job) passOver(e decode.Encoding) {
	j.offer(&Line{Encoding: e, unsearched: true}, false)
}

// showSelected shows a selected line, or a piece of one, after its context.
func (j *job) showSelected(l *Line) {
	c := &j.context
	for i := range c.before {
		j.show(&c.before[i], true)
	}
	c.before = c.before[:0]
	j.show(l, false)
}

// show hands a line to the Sink.
func (j *job) show(l *Line, context bool) {
	switch {
	case j.err != nil:
	case l.unsearched:
		j.context.joined = false
	case l.length > int64(j.opts.MaxLine) && j.showsText(l.Encoding):
		j.skipLong(l.Offset)
		j.context.joined = false
	default:
		l.Context, l.Gap, j.context.joined = context, !j.context.joined, true
		j.fail(j.sink.Line(l))
	}
}

// showsText reports whether the Sink needs whole lines in encoding e.
func (j *job) showsText(e decode.Encoding) bool {
	return !j.quiet(e) && !j.bare(e) && (!j.opts.OnlyMatches || j.opts.hasContext())
}

// bare reports whether lines in encoding e are shown only for their matches.
func (j *job) bare(e decode.Encoding) bool {
	return e == decode.Binary && j.opts.Binary == BinaryMatches
}

func (j *job) skipLong(offset int64) {
	j.sink.Skipped(fmt.Errorf("the line at byte %d is %w of %d bytes", offset, ErrLongLine, j.opts.MaxLine))
}
