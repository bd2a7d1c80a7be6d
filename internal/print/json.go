package print

import (
	"encoding/base64"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// Tally holds the figures of ripgrep's "stats" object.
type Tally struct {
	Elapsed               time.Duration
	Searches, WithMatch   int64
	Searched, Printed     int64
	MatchedLines, Matches int64

	binaryOffset int64 // of the first binary line shown, plus one
}

// Add adds other to t.
func (t *Tally) Add(other Tally) {
	t.Elapsed += other.Elapsed
	t.Searches += other.Searches
	t.WithMatch += other.WithMatch
	t.Searched += other.Searched
	t.Printed += other.Printed
	t.MatchedLines += other.MatchedLines
	t.Matches += other.Matches
}

// End finishes the input and returns its figures.
func (p *Printer) End(result scan.Result, elapsed time.Duration) Tally {
	t := p.tally
	t.Elapsed, t.Searches, t.WithMatch = elapsed, 1, min(result.Selected, 1)
	t.Searched, t.MatchedLines = result.Searched, result.Selected
	t.Printed += int64(len(p.buffer))
	if p.opts.JSON && p.started {
		p.openMessage("end")
		if p.buffer = append(p.buffer, `,"binary_offset":`...); t.binaryOffset > 0 {
			p.buffer = strconv.AppendInt(p.buffer, t.binaryOffset-1, 10)
		} else {
			p.buffer = append(p.buffer, "null"...)
		}
		p.buffer = append(t.appendJSON(p.buffer), "}}\n"...)
	}
	return t
}

// Summary returns the last message of JSON output.
func Summary(t Tally, elapsed time.Duration) []byte {
	b := appendDuration([]byte(`{"type":"summary","data":{"elapsed_total":`), elapsed)
	return append(t.appendJSON(b), "}}\n"...)
}

func (t *Tally) appendJSON(b []byte) []byte {
	b = appendDuration(append(b, `,"stats":{"elapsed":`...), t.Elapsed)
	b = appendNumber(b, "searches", t.Searches)
	b = appendNumber(b, "searches_with_match", t.WithMatch)
	b = appendNumber(b, "bytes_searched", t.Searched)
	b = appendNumber(b, "bytes_printed", t.Printed)
	b = appendNumber(b, "matched_lines", t.MatchedLines)
	return append(appendNumber(b, "matches", t.Matches), '}')
}

func appendDuration(b []byte, d time.Duration) []byte {
	b = strconv.AppendInt(append(b, `{"secs":`...), int64(d/time.Second), 10)
	b = append(appendNumber(b, "nanos", int64(d%time.Second)), `,"human":"`...)
	return append(strconv.AppendFloat(b, d.Seconds(), 'f', 6, 64), `s"}`...)
}

// appendNumber appends a member that is not its object's first.
func appendNumber(b []byte, key string, n int64) []byte {
	return strconv.AppendInt(append(append(append(b, `,"`...), key...), `":`...), n, 10)
}

func (p *Printer) openMessage(kind string) {
	p.buffer = append(append(append(p.buffer, `{"type":"`...), kind...), `","data":{"path":`...)
	p.buffer = appendData(p.buffer, []byte(p.name))
}

func (p *Printer) jsonLine(l *scan.Line) error {
	if l.Encoding == decode.Binary {
		return p.jsonBinary(l)
	}
	p.text = l.AppendText(p.text[:0])
	p.openLine(l, p.text, l.Offset, l.TextEncoding())
	if l.Context == p.opts.Invert {
		for m := range l.Matches {
			p.appendSubmatch(m, 0)
		}
	}
	p.buffer = append(p.buffer, "]}}\n"...)
	return p.endLine()
}

// jsonBinary gives each match a message of its own, with what is printable around it.
func (p *Printer) jsonBinary(l *scan.Line) error {
	if p.tally.binaryOffset == 0 {
		p.tally.binaryOffset = l.Offset + 1
	}
	if p.opts.Invert {
		p.text = l.AppendText(p.text[:0])
		_, end := window(p.text, 0, 0)
		p.openLine(l, p.text[:end], l.Offset, l.Encoding)
		p.buffer = append(p.buffer, "]}}\n"...)
		return p.endLine()
	}
	for m := range l.Matches {
		start, end := window(m.Text, m.Start, m.End)
		encoding, before := decode.UTF8, m.Start-start
		if m.Encoding != decode.Binary {
			encoding, before = m.Encoding, 2*decode.UTF8.UTF16Len(m.Text[start:m.Start])
		}
		p.openLine(l, m.Text[start:end], m.Offset-int64(before), encoding)
		p.appendSubmatch(m, start)
		p.buffer = append(p.buffer, "]}}\n"...)
		if err := p.endLine(); err != nil || m.Length == 0 {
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
func (p *Printer) openLine(l *scan.Line, text []byte, offset int64, encoding decode.Encoding) {
	if !p.started {
		p.started = true
		p.openMessage("begin")
		p.buffer = append(p.buffer, "}}\n"...)
	}
	if l.Context {
		p.openMessage("context")
	} else {
		p.openMessage("match")
	}
	b := appendData(append(p.buffer, `,"lines":`...), text)
	b = appendNumber(appendNumber(b, "line_number", l.Number), "absolute_offset", offset)
	p.buffer = append(append(append(b, `,"encoding":"`...), encoding.String()...), `","submatches":[`...)
}

// appendSubmatch appends m, whose text is shown from offset shownFrom on.
func (p *Printer) appendSubmatch(m *scan.Match, shownFrom int) {
	b := p.buffer
	if b[len(b)-1] != '[' {
		b = append(b, ',')
	}
	b = appendData(append(b, `{"match":`...), m.Text[m.Start:m.End])
	b = appendNumber(appendNumber(b, "start", int64(m.Start-shownFrom)), "end", int64(m.End-shownFrom))
	b = appendNumber(appendNumber(b, "byte_offset", m.Offset), "byte_length", int64(m.Length))
	p.buffer = append(appendNumber(b, "utf16_index", m.Index), '}')
	p.tally.Matches++
}

// appendData appends ripgrep's object for text that may not be UTF-8.
func appendData(b, text []byte) []byte {
	if !utf8.Valid(text) {
		return append(base64.StdEncoding.AppendEncode(append(b, `{"bytes":"`...), text), `"}`...)
	}
	b = append(b, `{"text":"`...)
	plain := 0
	for i, c := range text {
		if c >= ' ' && c != '"' && c != '\\' && c != 0x7F {
			continue
		}
		b, plain = append(append(b, text[plain:i]...), '\\'), i+1
		switch c {
		case '"', '\\':
			b = append(b, c)
		case '\n':
			b = append(b, 'n')
		case '\r':
			b = append(b, 'r')
		case '\t':
			b = append(b, 't')
		default:
			const hex = "0123456789abcdef"
			b = append(b, 'u', '0', '0', hex[c>>4], hex[c&15])
		}
	}
	return append(append(b, text[plain:]...), `"}`...)
}
