package print

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/rivo/uniseg"
)

// appendPassage lays a passage out as ripgrep does.
func (f *formatter) appendPassage(p *passage) error {
	o := f.opts
	switch {
	case o.Multiline && !p.context:
		return f.appendLines(p)
	case len(p.marks) == 0:
		f.appendLinkedHead(p, 0, 0, p.offsets[0])
		f.appendLine(p, 0, len(p.text), nil)
	case !o.OnlyMatching && !o.EachMatch:
		f.appendLinkedHead(p, 0, p.marks[0].start+1, p.offsets[0])
		f.appendLine(p, 0, len(p.text), p.marks)
	default:
		for i, m := range p.marks {
			f.appendLinkedHead(p, 0, m.start+1, m.offset)
			if o.OnlyMatching {
				f.appendLine(p, m.start, m.end, p.marks[i:i+1])
			} else {
				f.appendLine(p, 0, len(p.text), p.marks[i:i+1])
			}
			if err := f.endLine(); err != nil {
				return err
			}
		}
	}
	return nil
}

// appendLines is appendPassage where matches may span lines.
func (f *formatter) appendLines(p *passage) error {
	o, marks := f.opts, p.marks
	var end int
	for i, start := 0, 0; start < len(p.text); i, start = i+1, end {
		if end = start + bytes.IndexByte(p.text[start:], f.style.eol) + 1; end == start {
			end = len(p.text)
		}
		for len(marks) > 0 && marks[0].end <= start {
			marks = marks[1:]
		}
		touching := 0
		for touching < len(marks) && marks[touching].start < end {
			touching++
		}
		offset := p.offsets[min(i, len(p.offsets)-1)]
		if o.Replace { // the lines are not those that were stored
			offset = p.offsets[0] + int64(start)
		}
		switch {
		case len(p.marks) == 0:
			f.appendLinkedHead(p, i, 0, offset)
			f.appendLine(p, start, end, nil)
		case o.OnlyMatching:
			for j, m := range marks[:touching] {
				if from, to := max(m.start, f.indented(p, start, end)), min(m.end, f.unended(p, start, end)); from < to {
					f.appendLinkedHead(p, i, m.start+1, m.offset)
					f.appendLimited(p, from, to, marks[j:j+1], ink{})
				}
			}
		case o.EachMatch:
			for j, m := range marks[:touching] {
				if m.start >= start {
					f.appendLinkedHead(p, i, m.start-start+1, offset)
					f.appendLimited(p, f.indented(p, start, end), end, marks[j:j+1], ink{})
				}
			}
		default:
			f.appendLinkedHead(p, i, p.marks[0].start+1, offset)
			f.appendLimited(p, f.indented(p, start, end), end, marks[:touching], f.style.line[0])
		}
		if err := f.endLine(); err != nil {
			return err
		}
	}
	return nil
}

// appendLinkedHead appends the head of the ith line of p. A column of 0 is none.
func (f *formatter) appendLinkedHead(p *passage, i, column int, offset int64) {
	o, h := f.opts, head{p.number + int64(i), offset, column, kind(p.context)}
	if !o.Column {
		h.column = 0
	}
	if f.label.target == "" || o.Heading && !o.Link.Uses("line") {
		f.appendHead(h, true)
		return
	}
	line, separator := h.number, len(f.style.separator[h.kind])
	if !o.LineNumber {
		line = 0
	}
	if !o.LineNumber && h.column == 0 && !o.ByteOffset {
		if o.Heading {
			separator = 0
		} else if o.NullName {
			separator = 1
		}
	}
	f.buffer = o.Link.appendStart(f.buffer, f.label.target, line, column)
	f.appendHead(h, true)
	f.buffer = slices.Insert(f.buffer, len(f.buffer)-separator, []byte(linkEnd)...)
}

// indented returns where a line of p starts under Options.Trim.
func (f *formatter) indented(p *passage, start, end int) int {
	for f.opts.Trim && start < end && bytes.IndexByte([]byte(" \t\n\v\f\r"), p.text[start]) >= 0 &&
		bytes.IndexByte([]byte(f.style.ending), p.text[start]) < 0 {
		start++
	}
	return start
}

// unended returns where a line of p ends without its ending.
func (f *formatter) unended(p *passage, start, end int) int {
	if end > start && p.text[end-1] == f.style.eol {
		end--
		if f.opts.CRLF && end > start && p.text[end-1] == '\r' {
			end--
		}
	}
	return end
}

func (f *formatter) exceeds(length int) bool {
	return f.opts.MaxColumns > 0 && length > f.opts.MaxColumns
}

// appendLine appends one line of p, or one match as a line. With no colour to
// put in, it keeps its own ending.
func (f *formatter) appendLine(p *passage, start, end int, marks []mark) {
	indented := f.indented(p, start, end)
	switch painted := len(marks) > 0 && f.style.paintsMatches; {
	case painted && f.exceeds(end-start): // here ripgrep counts the indent
		f.appendOmitted(p, indented, end, marks)
	case painted:
		f.appendLimited(p, indented, end, marks, f.style.line[kind(p.context)])
	case f.exceeds(end - indented):
		if !f.opts.OnlyMatching {
			marks = p.marks
		}
		f.appendOmitted(p, indented, end, marks)
	default:
		f.appendShown(p.text[indented:end])
		if end == indented || p.text[end-1] != f.style.eol {
			f.buffer = append(f.buffer, f.style.ending...)
		}
	}
}

// appendLimited appends a line in colour, unless it is too long.
func (f *formatter) appendLimited(p *passage, start, end int, marks []mark, highlight ink) {
	if f.exceeds(end - start) {
		f.appendOmitted(p, start, end, marks)
		return
	}
	f.appendPainted(p, start, end, marks, highlight)
	f.buffer = append(f.buffer, f.style.ending...)
}

// appendPainted appends a line without its ending. Matches that touch share their colour.
func (f *formatter) appendPainted(p *passage, start, end int, marks []mark, highlight ink) {
	color, inMatch := &f.style.match[0], false
	after := color.off
	if highlight.on != "" {
		after = highlight.on
	}
	end = f.unended(p, start, end)
	f.buffer = append(f.buffer, highlight.on...)
	for _, m := range marks {
		from, to := max(m.start, start), min(m.end, end)
		if from >= to {
			continue
		}
		if inMatch && from > start {
			f.buffer, inMatch = append(f.buffer, after...), false
		}
		if f.appendShown(p.text[start:from]); !inMatch {
			f.buffer = append(f.buffer, color.on...)
		}
		f.appendShown(p.text[from:to])
		start, inMatch = to, true
	}
	if inMatch {
		f.buffer = append(f.buffer, after...)
	}
	f.appendShown(p.text[start:end])
	f.buffer = append(f.buffer, highlight.off...)
}

func (f *formatter) appendShown(text []byte) { f.buffer = append(f.buffer, f.visible(text)...) }

// appendOmitted appends what stands for a line that is too long.
func (f *formatter) appendOmitted(p *passage, start, end int, marks []mark) {
	switch o := f.opts; {
	case o.Preview:
		f.appendPreview(p, start, end, marks)
	case len(p.marks) > 0 && !o.OnlyMatching:
		f.buffer = fmt.Appendf(f.buffer, "[Omitted long line with %d matches]", len(p.marks))
	case p.context:
		f.buffer = append(f.buffer, "[Omitted long context line]"...)
	default:
		f.buffer = append(f.buffer, "[Omitted long matching line]"...)
	}
	f.buffer = append(f.buffer, f.style.ending...)
}

// appendPreview appends the first graphemes of a line, and says what follows them.
func (f *formatter) appendPreview(p *passage, start, end int, marks []mark) {
	rest, state := p.text[start:end], -1
	for n := 0; n < f.opts.MaxColumns && len(rest) > 0; n++ {
		_, rest, _, state = uniseg.FirstGraphemeCluster(rest, state)
	}
	cut, later := end-len(rest), 0
	if len(p.marks) == 0 {
		f.appendPainted(p, start, cut, nil, ink{})
		f.buffer = append(f.buffer, " [... omitted end of long line]"...)
		return
	}
	f.appendPainted(p, start, cut, marks, f.style.line[kind(p.context)])
	for _, m := range marks {
		if cut <= m.start && m.start < end {
			later++
		}
	}
	if later == 1 {
		f.buffer = append(f.buffer, " [... 1 more match]"...)
	} else {
		f.buffer = fmt.Appendf(f.buffer, " [... %d more matches]", later)
	}
}
