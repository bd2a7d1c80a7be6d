package print

import (
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/records"
)

// openMessage starts a message about the input.
func (p *Printer) openMessage(b []byte, kind string) []byte {
	return append(append(append(append(b, `{"type":"`...), kind...), `","data":{"path":`...), p.label.path...)
}

func (f *formatter) jsonLine(l *records.Line) error {
	if l.Encoding == charset.Binary {
		return f.jsonBinary(l)
	}
	if !l.Resumed {
		f.openLine(l, f.converted(l), l.Offset, l.Shown)
	}
	for i := range l.Spans {
		f.appendSubmatch(l, &l.Spans[i], 0)
	}
	if !l.More {
		f.buffer = append(f.buffer, "]}}\n"...)
	}
	return f.endLine()
}

// jsonBinary gives each match a message of its own, with its wide string or with
// what is printable around it.
func (f *formatter) jsonBinary(l *records.Line) error {
	if f.opts.Invert && !l.Context {
		_, end := window(l.Stored, 0, 0)
		f.openLine(l, l.Stored[:end], l.Offset, l.Encoding)
		f.buffer = append(f.buffer, "]}}\n"...)
		return f.endLine()
	}
	for i := range l.Spans {
		s := &l.Spans[i]
		if s.Length == 0 && (l.Resumed || i > 0) {
			continue
		}
		start, end, encoding := 0, len(l.Text), l.Shown
		if encoding.Verbatim() {
			start, end = window(l.Text, s.Start, s.End)
			encoding = charset.UTF8
		}
		f.openLine(l, l.Text[start:end], l.Offset+int64(start), encoding)
		f.appendSubmatch(l, s, start)
		f.buffer = append(f.buffer, "]}}\n"...)
		if err := f.endLine(); err != nil {
			return err
		}
	}
	return nil
}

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

// openLine starts a match or context message, up to its submatches.
func (f *formatter) openLine(l *records.Line, text []byte, offset int64, encoding charset.Encoding) {
	kind := "match"
	if l.Context {
		kind = "context"
	}
	b := append(f.openMessage(f.buffer, kind), `,"lines":`...)
	if encoding.Verbatim() {
		b = appendData(b, text)
	} else {
		b = appendString(b, text)
	}
	b = appendDecimal(append(b, `,"line_number":`...), l.Number)
	b = appendDecimal(append(b, `,"absolute_offset":`...), offset)
	if encoding != f.encoding || f.encodingName == "" {
		f.encoding, f.encodingName = encoding, encoding.String()
	}
	f.buffer = append(append(append(b, `,"encoding":"`...), f.encodingName...), `","submatches":[`...)
	f.line.hasSpan = false
}

// appendSubmatch appends s, whose line is shown from offset shownFrom on.
func (f *formatter) appendSubmatch(l *records.Line, s *records.Span, shownFrom int) {
	b := f.buffer
	if f.line.hasSpan {
		b = append(b, ',')
	}
	b = appendData(append(b, `{"match":`...), l.Text[s.Start:s.End])
	if f.opts.Replace {
		b = appendData(append(b, `,"replacement":`...), s.Replacement)
	}
	b = appendDecimal(append(b, `,"start":`...), int64(s.Start-shownFrom))
	b = appendDecimal(append(b, `,"end":`...), int64(s.End-shownFrom))
	b = appendDecimal(append(b, `,"byte_offset":`...), s.Offset)
	b = appendDecimal(append(b, `,"byte_length":`...), int64(s.Length))
	b = appendDecimal(append(b, `,"utf16_index":`...), s.Index)
	b = appendDecimal(append(b, `,"needle":`...), int64(s.Needle))
	if s.Spelling != "" {
		b = append(append(append(b, `,"spelling":"`...), s.Spelling...), '"')
	}
	f.buffer, f.line.hasSpan = append(b, '}'), true
	if !l.Context {
		f.matches++
	}
}
