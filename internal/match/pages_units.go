package match

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/simd"
)

// UTF16Len returns the length in UTF-16 of t.Data[from:to], which is in encoding e.
// 8-bit text is counted in the code page of its input's head, if that is beyond doubt,
// but for lines that are UTF-8 or long.
func (p *Pattern) UTF16Len(e charset.Encoding, t Text, from, to int) int {
	page := charset.Auto
	if e == charset.UTF8 && p.spec.Forced == charset.Auto {
		page = t.head().decisivePage(p)
	}
	part := t.Slice(from, to)
	switch {
	case page != charset.Auto:
	case e == charset.UTF8 && part.surveyed() && endsWhole(part.Data):
		return simd.ValidUTF16Len(part.Data)
	default:
		return e.UTF16Len(part.Data)
	}
	f, j, units := p.Framing(e), judge{pattern: p}, 0
	line := span{end: f.Start(t.Data, max(from-longLine-1, 0), from)}
	for from < to {
		line = span{line.end, f.End(t.Data[:min(max(to, from+longLine+1), len(t.Data))], from)}
		reading := page
		switch {
		case line.start < t.Lo || line.end > t.Hi || line.end-line.start > longLine:
			reading = charset.UTF8 // which alone counts the same wherever the line is cut
		case utf8.Valid(t.Data[line.start:line.end]):
			if readings, _ := j.readings(t, line.start, line.end); readings[0] != page {
				reading = charset.UTF8
			}
		}
		units += reading.UTF16Len(t.Data[from:min(line.end, to)])
		from = line.end
	}
	return units
}

// endsWhole reports whether the last character of some UTF-8 is complete.
func endsWhole(data []byte) bool {
	last, size := utf8.DecodeLastRune(data)
	return last != utf8.RuneError || size > 1
}
