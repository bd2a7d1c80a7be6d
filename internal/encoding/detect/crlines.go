package detect

import (
	"bytes"

	"github.com/u16find/u16find/internal/text"
)

// This file frames text whose lines end with CR, as on the classic Mac OS and from
// serial devices. An LF ends a line too. Where it leaves its encoding, the rest is detected
// as an input of its own.

// hasCREndings reports whether the head of the input, data, has CRs and no LF.
func (p *pass) hasCREndings(data []byte, e Encoding) bool {
	if !p.Mends || p.KeepCR || p.NullData || e == Binary || e == Raw {
		return false
	}
	f := e.Framing()
	head := data[:min(len(data), longLine)]
	if f.Terminator != '\n' || f.Index(head) >= 0 || len(data) <= longLine && p.end != EOF {
		return false
	}
	// A CR at the very end of the head may be half of a CRLF.
	return f.Form.Index(head[:min(len(head), longLine-f.Size())], '\r') >= 0
}

// leavesCRLines reports whether the line that starts data is not in the encoding of those before it.
func (p *pass) leavesCRLines(data []byte) bool {
	if p.st.encoding == UTF8 {
		return p.holdsNUL(data, p.st)
	}
	start := data[:min(len(data), segmentLen)]
	if end := bytes.IndexAny(start, "\r\n"); end >= 0 {
		start = start[:end]
	}
	return narrowAfterAll(start, p.st.encoding.Framing())
}

// nextCRSpot returns the first line ending of data that starts before limit.
func nextCRSpot(data []byte, limit int, f text.Framing) spot {
	const step = 1 << 10 // so that an ending of one kind costs little when the other is near
	limit = min(limit, len(data))
	for from := 0; from < limit; from += step {
		part := data[from:min(from+step, limit)]
		at := f.Form.Index(part, '\r')
		if at >= 0 {
			part = part[:at]
		}
		if lf := f.Index(part); lf >= 0 {
			return spot{at: from + lf, len: f.Size(), endsLine: true}
		}
		if at >= 0 {
			return spot{at: from + at, len: crEndingLen(data[from+at:], f), endsLine: true}
		}
	}
	return spot{at: -1}
}

// crEndingLen returns the length of the CR or CRLF that starts data.
func crEndingLen(data []byte, f text.Framing) int {
	if len(data) >= 2*f.Size() && f.Unit(data[f.Size():]) == '\n' {
		return 2 * f.Size()
	}
	return f.Size()
}

// cleanCRLines returns the length of some whole lines from p.at on that are not
// long, and that cleanPrefix clears.
func (p *pass) cleanCRLines() int {
	e := p.st.encoding
	data, f := p.data[p.at:], p.framing(e)
	limit := f.Whole(max(min(p.goal-p.at, p.room(p.at, e, true), len(data))-f.Size(), 0))
	n := 0
	for n < limit {
		part := data[n:min(n+horizon, limit)]
		cr := f.Form.LastIndex(part, '\r')
		end := f.Start(part, max(cr, 0), len(part))
		if end == cr {
			end += crEndingLen(data[n+cr:], f)
		}
		if clean := p.cleanPrefix(part, e); clean < len(part) || end == 0 {
			cr = f.Form.LastIndex(part[:clean], '\r')
			if cr >= 0 {
				n += cr + crEndingLen(data[n+cr:], f)
			}
			break
		}
		n += end
	}
	return n
}

// cleanPrefix returns how many bytes of data come before any BOM, any NUL in 8-bit text, and
// anything in wide text that may be 8-bit.
func (p *pass) cleanPrefix(data []byte, e Encoding) int {
	from := plainPrefix(data, e)
	if e != UTF8 && p.detects() {
		return from
	}
	if p.dropsBOM(e) {
		if i := bytes.Index(data[from:], []byte(e.BOM())); i >= 0 {
			data = data[:from+i]
		}
	}
	if nul := bytes.IndexByte(data[from:], 0); nul >= 0 && e == UTF8 {
		return from + nul
	}
	return len(data)
}
