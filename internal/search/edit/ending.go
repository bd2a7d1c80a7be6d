package edit

import (
	"bytes"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// An ending is what a newline in a replacement becomes.
type ending struct {
	until      int  // it serves the matches before this position in the stored text
	crlf       bool // it has a CR first
	terminator byte // EBCDIC has two
}

// findEnding takes the ending of the line at a position, or if that has none, of the line
// before. Where a CR is ordinary text, a newline is LF alone.
func (p *pass) findEnding(at int) error {
	if at < p.ending.until {
		return nil
	}
	e, data := p.page.Encoding, p.page.Stored().Data
	f := e.Framing()
	p.ending = ending{until: f.End(data, at) + 1, terminator: f.Terminator}
	line := data[:p.ending.until-1]
	if f.Terminated(line) {
		p.ending.until--
	} else if start := f.Start(data, 0, len(data)); start > 0 {
		line = data[:start]
	} else { // what comes before is no longer at hand
		line = make([]byte, f.Whole(int(min(p.line.Offset, int64(2*f.Size())))))
		if _, err := p.file.ReadAt(line, p.line.Offset-int64(len(line))); err != nil && len(line) > 0 {
			return err
		}
	}
	if f.Terminated(line) {
		last := len(line) - f.Size()
		p.ending.terminator = byte(f.Unit(line[last:]))
		p.ending.crlf = p.pattern.CRLF(e) && last >= f.Size() && f.Unit(line[last-f.Size():]) == '\r'
	}
	return nil
}

// appendTo appends text that is stored in e, with this terminator.
func (n *ending) appendTo(dst, text []byte, e charset.Encoding) []byte {
	if f := e.Framing(); f.Second != 0 && n.terminator == f.Second {
		text = bytes.ReplaceAll(text, []byte{f.Terminator}, []byte{f.Second})
	}
	return append(dst, text...)
}
