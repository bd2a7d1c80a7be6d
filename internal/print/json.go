package print

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/records"
)

// openMessage starts a message about the input.
func (p *Printer) openMessage(b []byte, kind string) []byte {
	return append(append(append(append(b, `{"type":"`...), kind...), `","data":{"path":`...), p.label.path...)
}

func (f *formatter) jsonLine(l *records.Line, first, last int) error {
	page := f.page
	// A long wide string is not repeated for each of its matches.
	if page.Encoding == charset.Binary && (page.Shown.UnitSize() == 1 || l.End-l.Start <= longString) {
		return f.jsonBinary(l, first, last)
	}
	if !page.Resumed {
		if err := f.openLine(l, l.Start, l.End, page.StoredIn(l)); err != nil {
			return err
		}
		if f.opts.Multiline && !l.Context {
			f.joined += int64(bytes.Count(page.Text[l.Start:f.textEnd(l)], []byte{f.style.eol}))
		}
	}
	for i := first; i < last; i++ {
		f.appendSubmatch(l, i, l.Start)
	}
	if !page.More {
		f.buffer = append(f.buffer, "]}}\n"...)
	}
	return nil
}

// jsonBinary gives each match a message of its own, with its wide string or with
// what is printable around it.
func (f *formatter) jsonBinary(l *records.Line, first, last int) error {
	page := f.page
	text := page.Text[l.Start:l.End]
	if f.opts.Invert && !l.Context {
		_, end := window(text, 0, 0)
		if err := f.openLine(l, l.Start, l.Start+end, page.Encoding); err != nil {
			return err
		}
		f.buffer = append(f.buffer, "]}}\n"...)
		return nil
	}
	for i := first; i < last; i++ {
		s := &page.Spans[i]
		if s.Length == 0 && (page.Resumed || i > first) {
			continue
		}
		start, end, encoding := 0, len(text), page.Shown
		if encoding.UnitSize() == 1 {
			start, end = window(text, s.Start-l.Start, s.End-l.Start)
		}
		if encoding.Verbatim() {
			encoding = charset.UTF8
		}
		if err := f.openLine(l, l.Start+start, l.Start+end, encoding); err != nil {
			return err
		}
		f.appendSubmatch(l, i, l.Start+start)
		f.buffer = append(f.buffer, "]}}\n"...)
		if err := f.endLine(); err != nil {
			return err
		}
	}
	return nil
}

// longString is the most bytes of a wide string whose matches get a message each.
const longString = 16 << 10

// windowChars is how many characters a binary match is shown with on each side.
const windowChars = 40

// window widens text[start:end] over the printable characters next to it.
func window(text []byte, start, end int) (int, int) {
	printable := func(r rune) bool { return r != utf8.RuneError && unicode.IsPrint(r) }
	for range windowChars {
		if r, size := utf8.DecodeLastRune(text[:start]); printable(r) {
			start -= size
		}
		if r, size := utf8.DecodeRune(text[end:]); printable(r) {
			end += size
		}
	}
	return start, end
}

// openLine starts a match or context message, up to its submatches. It shows
// the page's text from start to end.
func (f *formatter) openLine(l *records.Line, start, end int, encoding charset.Encoding) error {
	f.buffer = append(f.buffer, f.label.opening[kind(l.Context)]...)
	if err := f.appendLongData(f.page.Text[start:end]); err != nil {
		return err
	}
	b := appendDecimal(append(f.buffer, `,"line_number":`...), l.Number)
	b = appendDecimal(append(b, `,"absolute_offset":`...), f.page.Offset(l, start))
	if encoding != f.encoding || f.encodingName == "" {
		f.encoding, f.encodingName = encoding, encoding.String()
	}
	b = append(append(b, `,"encoding":"`...), f.encodingName...)
	f.buffer, f.line.hasSpan = append(b, `","submatches":[`...), false
	return nil
}

// appendSubmatch appends the page's ith span, whose line is shown from shownFrom on.
func (f *formatter) appendSubmatch(l *records.Line, i, shownFrom int) {
	b, page := f.buffer, f.page
	s := &page.Spans[i]
	if f.line.hasSpan {
		b = append(b, ',')
	}
	b = appendData(append(b, `{"match":`...), page.Text[s.Start:s.End])
	if f.opts.Replace {
		b = appendData(append(b, `,"replacement":`...), page.Replacements[i])
	}
	b = appendDecimal(append(b, `,"start":`...), int64(s.Start-shownFrom))
	b = appendDecimal(append(b, `,"end":`...), int64(s.End-shownFrom))
	b = appendDecimal(append(b, `,"byte_offset":`...), s.Offset)
	b = appendDecimal(append(b, `,"byte_length":`...), int64(s.Length))
	b = appendDecimal(append(b, `,"utf16_index":`...), s.Index)
	b = appendDecimal(append(b, `,"needle":`...), int64(s.Needle))
	if i < len(page.Spellings) && page.Spellings[i] != "" {
		b = append(append(append(b, `,"spelling":"`...), page.Spellings[i]...), '"')
	}
	f.buffer, f.line.hasSpan = append(b, '}'), true
	if !l.Context {
		f.matches++
	}
}
