package print

import (
	"bytes"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/records"
)

// lineState is how far a line has been printed, which may come in several parts.
type lineState struct {
	head             head
	at               int // the end of the text printed
	counted, columns int // a place in the text, and the characters before it
	excerpts         bool
	owed             int  // characters of an excerpt that are still to follow at
	hasSpan          bool // one has been printed
}

func (f *formatter) textLine(l *records.Line) error {
	o := f.opts
	if !l.Resumed {
		f.line = lineState{}
	}
	switch {
	case o.OnlyMatching:
		return f.onlyMatches(l)
	case o.EachMatch && !l.Context && len(l.Spans) > 0:
		return f.eachMatch(l)
	case l.Repeat:
		return nil
	case l.Text != nil:
		return f.wholeLine(l, l.Text, l.Spans, !l.Resumed, !l.More)
	case o.alike():
		return f.plainLines(l)
	}
	return f.wholeLine(l, f.converted(l), nil, true, true)
}

// converted returns the line in UTF-8, valid until the next call.
func (f *formatter) converted(l *records.Line) []byte {
	if l.Text != nil {
		return l.Text
	}
	if l.Shown.Verbatim() {
		return l.Stored
	}
	f.text = l.AppendText(f.text[:0])
	return f.text
}

// plainLines prints any number of lines, which differ only in number and text.
func (f *formatter) plainLines(l *records.Line) error {
	h, eol := head{number: l.Number, kind: kind(l.Context)}, f.style.eol
	if !f.opts.LineNumber && len(f.label.name[0]) == 0 {
		f.buffer = l.AppendText(f.buffer)
	} else {
		for rest := f.converted(l); len(rest) > 0; h.number++ {
			end := bytes.IndexByte(rest, eol) + 1
			if end == 0 {
				end = len(rest)
			}
			f.appendHead(h, false)
			f.buffer, rest = append(f.buffer, rest[:end]...), rest[end:]
		}
	}
	if len(f.buffer) == 0 || f.buffer[len(f.buffer)-1] != eol {
		f.buffer = append(f.buffer, eol)
	}
	return f.endLine()
}

// shown returns what stands for a match in the output.
func (f *formatter) shown(text []byte, s *records.Span) []byte {
	if f.opts.Replace {
		return s.Replacement
	}
	return text[min(s.Start, len(text)):min(s.End, len(text))]
}

func (f *formatter) onlyMatches(l *records.Line) error {
	h := head{number: l.Number, kind: kind(l.Context)}
	for i := range l.Spans {
		s := &l.Spans[i]
		match := f.shown(l.Text, s)
		if f.opts.Multiline && !f.opts.Replace && len(match) > 0 && match[len(match)-1] == f.style.eol {
			match = bytes.TrimRight(match[:len(match)-1], "\r")
		}
		if s.Length == 0 || len(match) == 0 && !f.opts.Replace {
			continue
		}
		h.offset, h.column = s.Offset, f.column(l, s)
		f.appendHead(h, true)
		f.buffer = append(paint(f.buffer, &f.style.match[h.kind], match), f.style.eol)
		if err := f.endLine(); err != nil {
			return err
		}
	}
	return nil
}

// eachMatch prints the line once for each match, or once if it has only empty ones.
func (f *formatter) eachMatch(l *records.Line) error {
	for i := range l.Spans {
		if l.Spans[i].Length == 0 && (i > 0 || l.Resumed) {
			continue
		}
		if err := f.wholeLine(l, l.Text, l.Spans[i:i+1], true, true); err != nil {
			return err
		}
	}
	return nil
}

// wholeLine prints text with its spans in the match colour, in the same escape
// sequences as grep. A line may take several calls, from its first to its last.
func (f *formatter) wholeLine(l *records.Line, text []byte, spans []records.Span, first, last bool) error {
	state, k := &f.line, kind(l.Context)
	if n := len(text); n > 0 && text[n-1] == f.style.eol {
		text = text[:n-1]
	}
	if first {
		f.startLine(l, text, spans)
	}
	marks := f.style.match[k].on != "" || f.opts.Replace || state.excerpts
	for i := 0; marks && i < len(spans); i++ {
		s := &spans[i]
		if s.Length == 0 && !f.opts.Replace || s.Start > len(text) {
			continue
		}
		f.buffer = append(f.buffer, f.style.line[k].on...)
		if state.excerpts {
			f.appendExcerpt(text, s)
		} else {
			f.appendText(text[state.at:s.Start], &ink{})
			f.appendText(f.shown(text, s), &f.style.match[k])
		}
		state.at = min(s.End, len(text))
	}
	if last {
		f.finishLine(text[state.at:])
	}
	return f.endLine()
}

func (f *formatter) startLine(l *records.Line, text []byte, spans []records.Span) {
	state, limit := &f.line, f.opts.MaxColumns
	h := head{number: l.Number, offset: l.Offset, kind: kind(l.Context)}
	switch {
	case l.Context || !f.opts.Column:
	case len(spans) > 0:
		h.column = f.column(l, &spans[0])
	default:
		h.column = 1
	}
	state.head, state.at, state.owed, state.hasSpan = h, 0, limit, false
	state.excerpts = limit > 0 && len(text) > limit && afterChars(text, limit) < len(bytes.TrimRight(text, "\r"))
	f.appendHead(h, len(text) > 0)
}

// finishLine prints what follows the last match.
func (f *formatter) finishLine(rest []byte) {
	state := &f.line
	tail := bytes.TrimSuffix(rest, []byte{'\r'})
	ending := rest[len(tail):]
	cut := len(tail)
	if state.excerpts {
		cut = afterChars(tail, state.owed)
	}
	if cut > 0 {
		f.appendText(tail[:cut], &f.style.line[state.head.kind])
	}
	if cut < len(tail) {
		f.buffer = append(f.buffer, ellipsis...)
	}
	f.buffer = append(append(f.buffer, ending...), f.style.eol)
}

// appendText appends part of a line. Where a match spans lines it may hold line
// endings, and then each further line gets a head.
func (f *formatter) appendText(text []byte, color *ink) {
	for f.opts.Multiline {
		line, rest, found := bytes.Cut(text, []byte{f.style.eol})
		if !found {
			break
		}
		f.buffer = append(paint(f.buffer, color, line), f.style.eol)
		f.line.head.number++
		f.appendHead(f.line.head, true)
		text = rest
	}
	if len(text) > 0 {
		f.buffer = paint(f.buffer, color, text)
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
