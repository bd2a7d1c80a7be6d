package print

import (
	"bytes"

	"github.com/u16find/u16find/internal/records"
)

// A passage is what ripgrep prints as one result: a line with all its matches or,
// where matches span lines, all the adjacent lines that they touch.
type passage struct {
	text    []byte // with its last line ending, if it has one
	number  int64
	offsets []int64 // of each line in stored bytes; beyond the first only under Options.ByteOffset
	context bool
	marks   []mark

	replacements []byte // of the marks, one after another
	joined       []byte // the memory of text, under Options.joinsLines
	replaced     []byte // and of the text with its replacements
}

// A mark is a match in a passage.
type mark struct {
	start, end     int
	offset         int64 // in stored bytes
	replacementEnd int
}

// gatherLine is the layout under Options.Ripgrep. It puts a passage together from
// the pages on which it comes, and prints it unless the next line may belong to it.
func (f *formatter) gatherLine(l *records.Line, first, last int) error {
	o, page, p := f.opts, f.page, &f.passage
	if page.Repeat && !o.OnlyMatching && !o.EachMatch && !o.JSON && !o.Silent {
		return nil
	}
	if f.joins {
		p = &f.held
	}
	text := page.Text[l.Start:l.End]
	if !page.Resumed {
		f.addLine(p, l, text)
	}
	shift := len(p.text) - l.End
	for i := first; i < last; i++ {
		s := &page.Spans[i]
		if o.Replace {
			p.replacements = append(p.replacements, page.Replacements[i]...)
		}
		p.marks = append(p.marks, mark{s.Start + shift, s.End + shift, s.Offset, len(p.replacements)})
	}
	if page.More || f.joins && !l.Context {
		return nil
	}
	return f.printPassage(p)
}

// addLine starts p with the text of l, or adds that to the lines that p holds.
func (f *formatter) addLine(p *passage, l *records.Line, text []byte) {
	if len(p.offsets) == 0 {
		p.number, p.context = l.Number, l.Context
	}
	p.text, p.offsets = text, append(p.offsets, l.Offset)
	if !f.opts.Multiline {
		return
	}
	if f.joins {
		p.joined = append(p.joined, text...)
		p.text = p.joined
	}
	for offset := l.Offset; ; {
		n := bytes.IndexByte(text, f.style.eol) + 1
		if n == 0 || n == len(text) {
			return
		}
		if !l.Context {
			f.joined++
		}
		if f.opts.ByteOffset {
			stored := text[:n]
			if !f.page.Shown.Verbatim() {
				stored, _ = f.page.Shown.Encode(string(stored)) // it has been converted from there
			}
			offset += int64(len(stored))
			p.offsets = append(p.offsets, offset)
		}
		text = text[n:]
	}
}

// release prints the lines that have been held for the next to join, if there are any.
func (f *formatter) release() error {
	if len(f.held.offsets) == 0 {
		return nil
	}
	return f.printPassage(&f.held)
}

// printPassage prints p, and empties it.
func (f *formatter) printPassage(p *passage) (err error) {
	o := f.opts
	if p.context && o.PastLimit && (len(p.marks) == 0) == o.Invert {
		p.context = false
		f.joined++
	}
	// After a last line with no ending, ripgrep sees no place for an empty match.
	if n := len(p.marks); n > 0 && p.marks[n-1].start >= len(p.text) {
		p.marks = p.marks[:n-1]
	}
	switch {
	case p.context:
	case o.Silent:
		f.matches += int64(max(len(p.marks), 1))
	default:
		f.matches += int64(len(p.marks))
	}
	switch {
	case o.Silent:
	case o.JSON:
		f.appendMessage(p)
	default:
		if !f.showsMarks {
			p.marks = p.marks[:0]
		}
		if o.Replace && len(p.marks) > 0 {
			p.replace()
		}
		err = f.appendPassage(p)
	}
	p.text, p.offsets, p.marks, p.replacements, p.joined = nil, p.offsets[:0], p.marks[:0], p.replacements[:0], p.joined[:0]
	return err
}

// replace puts the replacements in the text, and moves the marks to them.
func (p *passage) replace() {
	text, at, from := p.replaced[:0], 0, 0
	for i := range p.marks {
		m := &p.marks[i]
		text, at = append(text, p.text[at:m.start]...), m.end
		m.offset, m.start = m.offset+int64(len(text)-m.start), len(text)
		text, from = append(text, p.replacements[from:m.replacementEnd]...), m.replacementEnd
		m.end = len(text)
	}
	p.replaced = append(text, p.text[at:]...)
	p.text = p.replaced
}

// appendMessage appends p as JSON, with none but ripgrep's members.
func (f *formatter) appendMessage(p *passage) {
	if n := len(p.text) - 1; n >= 0 && p.text[n] == 0 && !f.opts.NullData && !f.opts.BinaryIsText { // a NUL that ends a line is shown as a newline
		p.replaced = append(append(p.replaced[:0], p.text[:n]...), '\n')
		p.text = p.replaced
	}
	b := appendData(append(f.buffer, f.label.opening[kind(p.context)]...), p.text)
	if b = append(b, `,"line_number":`...); f.opts.LineNumber {
		b = appendDecimal(b, p.number)
	} else {
		b = append(b, "null"...)
	}
	b = append(appendDecimal(append(b, `,"absolute_offset":`...), p.offsets[0]), `,"submatches":[`...)
	from := 0
	for i, m := range p.marks {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendData(append(b, `{"match":`...), p.text[m.start:m.end])
		if f.opts.Replace {
			b, from = appendData(append(b, `,"replacement":`...), p.replacements[from:m.replacementEnd]), m.replacementEnd
		}
		b = appendDecimal(append(b, `,"start":`...), int64(m.start))
		b = append(appendDecimal(append(b, `,"end":`...), int64(m.end)), '}')
	}
	f.buffer = append(b, "]}}\n"...)
}
