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
	o := f.opts
	f.buffer = append(f.buffer, f.label.name[h.kind]...)
	if o.LineNumber {
		f.appendField(h.number, &f.style.number, h.kind)
	}
	if h.column > 0 {
		f.appendField(int64(h.column), &f.style.number, h.kind)
	}
	if o.ByteOffset {
		f.appendField(h.offset, &f.style.offset, h.kind)
	}
	if o.InitialTab && hasText && (len(f.label.name[0]) > 0 || o.LineNumber || o.ByteOffset) {
		f.buffer = append(f.buffer, '\t')
	}
}

func (f *formatter) appendField(n int64, color *ink, kind int) {
	b := f.buffer
	if color.on == "" && f.label.width == 0 && len(f.style.separator[kind]) == 1 {
		f.buffer = append(appendDecimal(b, n), f.style.separator[kind][0])
		return
	}
	b = append(b, color.on...)
	if f.label.width > 0 {
		for range f.label.width - len(strconv.FormatInt(n, 10)) {
			b = append(b, ' ')
		}
	}
	f.buffer = append(append(appendDecimal(b, n), color.off...), f.style.separator[kind]...)
}

// column returns the column of s in l, or 0 if columns are not wanted.
func (f *formatter) column(l *records.Line, s *records.Span) int {
	switch state := &f.line; {
	case !f.opts.Column:
		return 0
	case f.opts.EachMatch: // Vim counts bytes
		return s.Start + 1
	default:
		state.columns += utf8.RuneCount(l.Text[state.counted:s.Start])
		state.counted = s.Start
		return state.columns + 1
	}
}
