package print

import (
	"strconv"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/records"
)

// A head is what goes before a line's text.
type head struct {
	number, offset int64
	column         int // 0 for none
	kind           int
}

func (f *formatter) appendHead(h head, hasText bool) {
	o, b := f.opts, f.appendNumbered(f.buffer, h.number, h.kind)
	if h.column > 0 {
		b = f.appendField(b, int64(h.column), &f.style.column, h.kind)
	}
	if o.ByteOffset {
		b = f.appendField(b, h.offset, &f.style.offset, h.kind)
	}
	if o.InitialTab && hasText && (f.label.named || o.LineNumber || o.ByteOffset) {
		b = append(b, '\t')
	}
	f.buffer = b
}

// appendNumbered appends the input's name and the line's number, as far as they are wanted.
func (f *formatter) appendNumbered(b []byte, number int64, kind int) []byte {
	b = append(b, f.label.opening[kind]...)
	if !f.opts.LineNumber {
		return b
	}
	if f.label.width > 0 {
		b = f.appendPadding(b, number)
	}
	b = appendDecimal(b, number)
	closing := f.label.closing[kind]
	if len(closing) == 1 { // which spares a call
		return append(b, closing[0])
	}
	return append(b, closing...)
}

func (f *formatter) appendField(b []byte, n int64, color *ink, kind int) []byte {
	b = appendDecimal(f.appendPadding(append(b, color.on...), n), n)
	return append(append(b, color.off...), f.style.separator[kind]...)
}

// appendPadding appends the spaces that go before n under Options.InitialTab.
func (f *formatter) appendPadding(b []byte, n int64) []byte {
	if f.label.width > 0 {
		for range f.label.width - len(strconv.FormatInt(n, 10)) {
			b = append(b, ' ')
		}
	}
	return b
}

// lineColumn returns the column of a whole line with the given spans, or 0 if it has none.
func (f *formatter) lineColumn(l *records.Line, first, last int) int {
	switch {
	case !f.opts.Column || l.Context:
		return 0
	case first == last:
		return 1
	}
	f.line.counted, f.line.columns = l.Start, 0
	return f.column(l, &f.page.Spans[first])
}

// column returns the column of s in l, or 0 if columns are not wanted.
func (f *formatter) column(l *records.Line, s *records.Span) int {
	switch state := &f.line; {
	case !f.opts.Column:
		return 0
	case f.opts.EachMatch: // Vim counts bytes
		return s.Start - l.Start + 1
	default:
		state.columns += utf8.RuneCount(f.page.Text[state.counted:s.Start])
		state.counted = s.Start
		return state.columns + 1
	}
}
