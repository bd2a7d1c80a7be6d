package print

import (
	"bytes"
	"unicode/utf8"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// A head is what goes before a line's text.
type head struct {
	number, offset int64
	column         int // 0 for none
	context        bool
}

func (p *Printer) textLine(l *scan.Line) error {
	o := p.opts
	matching := l.Context == o.Invert
	switch {
	case o.OnlyMatching && !matching:
		return nil
	case o.OnlyMatching:
		return p.onlyMatches(l)
	case matching && (l.Encoding == decode.Binary || o.Column || p.matchColor(l.Context) != ""):
		return p.lineWithMatches(l)
	}
	h := head{number: l.Number, offset: l.Offset, context: l.Context}
	if o.Column && !l.Context {
		h.column = 1
	}
	if o.InitialTab || p.lineColor(l.Context) != "" {
		p.text = l.AppendText(p.text[:0])
		return p.wholeLine(h, p.text, nil)
	}
	if p.bare && p.named {
		return p.namedLines(h, l)
	}
	p.appendHead(h, false)
	start := len(p.buffer)
	p.buffer = l.AppendText(p.buffer)
	if len(p.buffer) == start || p.buffer[len(p.buffer)-1] != p.eol {
		p.buffer = append(p.buffer, p.eol)
	}
	return p.endLine()
}

// namedLines prints each of the lines in l after the input's name.
func (p *Printer) namedLines(h head, l *scan.Line) error {
	p.text = l.AppendText(p.text[:0])
	for rest, eol := p.text, []byte{p.eol}; len(rest) > 0; {
		var line []byte
		line, rest, _ = bytes.Cut(rest, eol)
		p.appendHead(h, false)
		p.buffer = append(append(p.buffer, line...), p.eol)
		if err := p.endLine(); err != nil {
			return err
		}
	}
	return nil
}

func (p *Printer) matchColor(context bool) string {
	if context {
		return p.opts.Colors.contextMatch
	}
	return p.opts.Colors.selectedMatch
}

func (p *Printer) lineColor(context bool) string {
	if c := &p.opts.Colors; context != (c.reverse && p.opts.Invert) {
		return c.contextLine
	}
	return p.opts.Colors.selectedLine
}

func (p *Printer) appendHead(h head, hasText bool) {
	o, separator := p.opts, byte(':')
	if h.context {
		separator = '-'
	}
	p.appendName(separator)
	if o.LineNumber {
		p.appendField(h.number, o.Colors.number, separator)
	}
	if h.column > 0 {
		p.appendField(int64(h.column), o.Colors.number, separator)
	}
	if o.ByteOffset {
		p.appendField(h.offset, o.Colors.offset, separator)
	}
	if o.InitialTab && hasText && (p.named || o.LineNumber || o.ByteOffset) {
		p.buffer = append(p.buffer, '\t')
	}
}

// columns counts characters along the text that the matches of a line are shown in.
type columns struct {
	textOffset int64
	at, before int
}

// of returns the column of m, or 0 if columns are not wanted.
func (c *columns) of(m *scan.Match, wanted bool) int {
	if !wanted {
		return 0
	}
	if m.TextOffset != c.textOffset || m.Start < c.at {
		*c = columns{textOffset: m.TextOffset}
	}
	c.before += utf8.RuneCount(m.Text[c.at:m.Start])
	c.at = m.Start
	return c.before + 1
}

func (p *Printer) onlyMatches(l *scan.Line) error {
	var cols columns
	for m := range l.Matches {
		if m.Length == 0 {
			continue
		}
		p.appendHead(head{l.Number, m.Offset, cols.of(m, p.opts.Column), l.Context}, true)
		p.buffer = append(paint(&p.opts.Colors, p.buffer, p.matchColor(l.Context), m.Text[m.Start:m.End]), p.eol)
		if err := p.endLine(); err != nil {
			return err
		}
	}
	return nil
}

// A span is a match within a text.
type span struct{ start, end int }

// lineWithMatches prints each text that the line's matches are shown in. That is
// the line itself, except that a wide string in binary data stands on its own.
func (p *Printer) lineWithMatches(l *scan.Line) error {
	var cols columns
	var h head
	pending, lineShown := false, false
	emit := func() error {
		if !pending {
			return nil
		}
		pending = false
		return p.wholeLine(h, p.text, p.spans)
	}
	for m := range l.Matches {
		ownText := l.Encoding != decode.Binary || m.Encoding == decode.Binary
		each := p.opts.EachMatch && !l.Context
		if !pending || m.TextOffset != h.offset || each && m.Length > 0 {
			if ownText && lineShown && !each {
				continue
			}
			if err := emit(); err != nil {
				return err
			}
			h = head{l.Number, m.TextOffset, cols.of(m, p.opts.Column && !l.Context), l.Context}
			p.text, p.spans = append(p.text[:0], m.Text...), p.spans[:0]
			pending, lineShown = true, lineShown || ownText
		}
		if p.matchColor(l.Context) == "" {
			if l.Encoding != decode.Binary && !each {
				break
			}
		} else if m.Length > 0 && m.End <= len(p.text) {
			p.spans = append(p.spans, span{m.Start, m.End})
		}
	}
	if !pending { // the matcher gave up on the line
		h, p.text, p.spans = head{l.Number, l.Offset, 0, l.Context}, l.AppendText(p.text[:0]), nil
		pending = true
	}
	return emit()
}

// wholeLine prints text with its spans in the match colour, in the same escape
// sequences as grep.
func (p *Printer) wholeLine(h head, text []byte, spans []span) error {
	c, lineColor := &p.opts.Colors, p.lineColor(h.context)
	text = bytes.TrimSuffix(text, []byte{p.eol})
	p.appendHead(h, len(text) > 0)
	at := 0
	for _, s := range spans {
		p.buffer = append(c.start(p.buffer, lineColor), text[at:s.start]...)
		at = min(s.end, len(text))
		p.buffer = paint(c, p.buffer, p.matchColor(h.context), text[s.start:at])
	}
	if tail := bytes.TrimSuffix(text[at:], []byte{'\r'}); len(tail) > 0 {
		p.buffer = paint(c, p.buffer, lineColor, tail)
		at += len(tail)
	}
	p.buffer = append(append(p.buffer, text[at:]...), p.eol)
	return p.endLine()
}
