package print

import (
	"bytes"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/shortcut"
)

// A layout prints a line of the formatter's page, whose spans are those from
// first to last. Options choose one, once.
type layout func(f *formatter, l *records.Line, first, last int) error

func (o *Options) layout() layout {
	switch {
	case o.gathers():
		return (*formatter).gatherLine
	case o.JSON:
		return (*formatter).jsonLine
	case o.OnlyMatching:
		return (*formatter).onlyMatches
	case o.EachMatch:
		return (*formatter).eachMatch
	case o.editsLines() || !shortcut.On("unedited-lines"):
		return (*formatter).editedLine
	}
	return (*formatter).uneditedLine
}

// lineState is how far a line has been printed, which may come on several pages.
type lineState struct {
	head             head
	at               int // the end of the text printed
	counted, columns int // a place in the text, and the characters of the line before it
	excerpts         bool
	owed             int  // characters of an excerpt that are still to follow at
	hasSpan          bool // one has been printed
}

// uneditedLine prints a line as it is, with its matches in their colour.
func (f *formatter) uneditedLine(l *records.Line, first, last int) error {
	page, k := f.page, kind(l.Context)
	if page.Repeat {
		return nil
	}
	text, at, end := page.Text, l.Start, l.End
	b := f.buffer
	switch {
	case page.Resumed:
		at = f.line.at
	case f.places:
		f.appendHead(head{l.Number, l.Offset, f.lineColumn(l, first, last), k}, end > at+1 || end > at && text[at] != f.style.eol)
		b = f.buffer
	default:
		b = f.appendNumbered(b, l.Number, k)
	}
	if color := &f.style.match[k]; first < last && color.on != "" {
		end = f.textEnd(l)
		for i := first; i < last; i++ {
			if s := &page.Spans[i]; s.Length > 0 && s.Start <= end {
				b = append(b, text[at:s.Start]...)
				at = min(s.End, end)
				b = paint(b, color, text[s.Start:at])
			}
		}
		end = l.End
	}
	if page.More {
		f.buffer, f.line.at = b, at
		return nil
	}
	for ; end-at > 2*output.BufferSize; at += output.BufferSize { // so that a long line is not held twice
		f.buffer = append(b, text[at:at+output.BufferSize]...)
		if err := f.send(); err != nil {
			return err
		}
		b = f.buffer
	}
	b = append(b, text[at:end]...)
	if at == end || text[end-1] != f.style.eol {
		b = append(b, f.style.eol)
	}
	f.buffer = b
	return nil
}

// mergedLines prints adjacent lines. One head serves until its number needs a carry.
func (f *formatter) mergedLines(l *records.Line, _, _ int) error {
	const mostLines = 32 // which keeps their heads within a buffer's spare room
	text, k, h := f.page.Text, kind(l.Context), &f.heading
	if f.page.More || f.page.Resumed {
		return f.partOfLine(l)
	}
	for at, number := l.Start, l.Number; at < l.End; {
		h.Head = f.appendNumbered(h.Head[:0], number, k)
		h.Counter, h.Lines, h.Terminator = len(h.Head), mostLines, f.style.eol
		if f.opts.LineNumber {
			h.Counter, h.Lines = len(h.Head)-len(f.label.closing[k])-1, int(10-number%10)
		}
		read, lines := l.End-at, 0
		if len(h.Head) == 0 {
			f.buffer = append(f.buffer, text[at:l.End]...)
		} else {
			f.buffer, read, lines = h.AppendLines(f.buffer, text[at:], l.End-at)
		}
		at, number = at+read, number+int64(lines)
		if text[at-1] != f.style.eol {
			f.buffer = append(f.buffer, f.style.eol)
		}
		if err := f.endLine(); err != nil {
			return err
		}
	}
	return nil
}

// partOfLine prints the next part of a long line that has no spans.
func (f *formatter) partOfLine(l *records.Line) error {
	if !f.page.Resumed {
		f.buffer = f.appendNumbered(f.buffer, l.Number, kind(l.Context))
	}
	f.buffer = append(f.buffer, f.page.Text[l.Start:l.End]...)
	if !f.page.More && f.textEnd(l) == l.End {
		f.buffer = append(f.buffer, f.style.eol)
	}
	return nil
}

// textEnd returns where a line ends without its terminator.
func (f *formatter) textEnd(l *records.Line) int {
	if l.End > l.Start && f.page.Text[l.End-1] == f.style.eol {
		return l.End - 1
	}
	return l.End
}

// shown returns what stands for the page's ith span in the output, as far as end.
func (f *formatter) shown(i, end int) []byte {
	if f.opts.Replace {
		return f.page.Replacements[i]
	}
	s := &f.page.Spans[i]
	return f.page.Text[min(s.Start, end):min(s.End, end)]
}

func (f *formatter) onlyMatches(l *records.Line, first, last int) error {
	o, page, k := f.opts, f.page, kind(l.Context)
	color := &f.style.match[k]
	if o.Column && !page.Resumed {
		f.line.counted, f.line.columns = l.Start, 0
	}
	for i := first; i < last; i++ {
		s := &page.Spans[i]
		text, start, end := page.Text, s.Start, s.End
		switch {
		case o.Replace:
			text, start, end = page.Replacements[i], 0, len(page.Replacements[i])
		case o.Multiline && end > start && text[end-1] == f.style.eol:
			end = start + len(bytes.TrimRight(text[start:end-1], "\r"))
		}
		if s.Length == 0 || start == end && !o.Replace {
			continue
		}
		if o.EscapeBinary {
			text = f.visible(text[start:end])
			start, end = 0, len(text)
		}
		f.appendHead(head{l.Number, s.Offset, f.column(l, s), k}, true)
		f.buffer = append(paint(f.buffer, color, text[start:end]), f.style.eol)
	}
	return nil
}

// eachMatch prints the line once for each match, or once if it has only empty ones.
func (f *formatter) eachMatch(l *records.Line, first, last int) error {
	if l.Context || first == last {
		return f.editedLine(l, first, last)
	}
	for i := first; i < last; i++ {
		if f.page.Spans[i].Length == 0 && (i > first || f.page.Resumed) {
			continue
		}
		own := *l
		if f.opts.Multiline {
			f.narrowToStartOf(&own, &f.page.Spans[i])
		}
		f.startLine(&own, i, i+1)
		f.appendMatches(&own, i, i+1)
		f.finishLine(&own)
		if err := f.endLine(); err != nil {
			return err
		}
	}
	return nil
}

// narrowToStartOf makes l, which may be several lines, the one in which s starts.
func (f *formatter) narrowToStartOf(l *records.Line, s *records.Span) {
	text, eol := f.page.Text, f.style.eol
	if i := bytes.IndexByte(text[s.Start:l.End], eol); i >= 0 {
		l.End = s.Start + i + 1
	}
	if before := text[l.Start:s.Start]; bytes.IndexByte(before, eol) >= 0 {
		l.Number += int64(bytes.Count(before, []byte{eol}))
		l.Start, l.Offset = l.Start+bytes.LastIndexByte(before, eol)+1, s.Offset
	}
}

// editedLine prints a line that may have replacements, cuts or a colour of its
// own, in the same escape sequences as grep.
func (f *formatter) editedLine(l *records.Line, first, last int) error {
	if f.page.Repeat {
		return nil
	}
	if !f.page.Resumed {
		f.startLine(l, first, last)
	}
	f.appendMatches(l, first, last)
	if !f.page.More {
		f.finishLine(l)
	}
	return nil
}

func (f *formatter) startLine(l *records.Line, first, last int) {
	state, limit, text := &f.line, f.opts.MaxColumns, f.page.Text[l.Start:f.textEnd(l)]
	state.head = head{l.Number, l.Offset, f.lineColumn(l, first, last), kind(l.Context)}
	state.at, state.owed, state.hasSpan = l.Start, limit, false
	state.excerpts = limit > 0 && len(text) > limit && afterChars(text, limit) < len(bytes.TrimRight(text, "\r"))
	f.appendHead(state.head, len(text) > 0)
}

// appendMatches prints the line up to the end of some of its matches.
func (f *formatter) appendMatches(l *records.Line, first, last int) {
	state, k, end := &f.line, kind(l.Context), f.textEnd(l)
	if f.style.match[k].on == "" && !f.opts.Replace && !state.excerpts {
		return
	}
	for i := first; i < last; i++ {
		s := &f.page.Spans[i]
		if s.Length == 0 && !f.opts.Replace || s.Start > end {
			continue
		}
		f.buffer = append(f.buffer, f.style.line[k].on...)
		if between, match := f.page.Text[state.at:s.Start], f.shown(i, end); state.excerpts {
			f.appendExcerpt(between, match, s.End >= end)
		} else {
			f.appendText(between, &ink{})
			f.appendText(match, &f.style.match[k])
		}
		state.at = min(s.End, end)
	}
}

// finishLine prints what follows the last match.
func (f *formatter) finishLine(l *records.Line) {
	state := &f.line
	rest := f.page.Text[state.at:f.textEnd(l)]
	tail := bytes.TrimSuffix(rest, []byte{'\r'})
	cut := len(tail)
	if state.excerpts {
		cut = afterChars(tail, state.owed)
	}
	f.appendText(tail[:cut], &f.style.line[state.head.kind])
	if cut < len(tail) {
		f.buffer = append(f.buffer, ellipsis...)
	}
	f.buffer = append(append(f.buffer, rest[len(tail):]...), f.style.eol)
}

// appendText appends part of a line. Where a match spans lines it may hold line
// endings, and then each further line gets a head.
func (f *formatter) appendText(text []byte, color *ink) {
	for f.opts.Multiline {
		line, rest, found := bytes.Cut(text, []byte{f.style.eol})
		if !found {
			break
		}
		f.buffer = append(paint(f.buffer, color, f.visible(line)), f.style.eol)
		f.line.head.number++
		f.appendHead(f.line.head, true)
		text = rest
	}
	if len(text) > 0 {
		f.buffer = paint(f.buffer, color, f.visible(text))
	}
}

// afterChars returns the offset after the first n characters of text, or its end.
func afterChars(text []byte, n int) (at int) {
	for ; n > 0 && at < len(text); n-- {
		_, size := utf8.DecodeRune(text[at:])
		at += size
	}
	return at
}
