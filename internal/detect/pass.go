package detect

import (
	"bytes"

	"github.com/u16find/u16find/internal/text"
)

// A pass is one call of Split. It alternates between stretches that the vector
// watch clears and single lines that need a decision.
type pass struct {
	*Splitter
	data  []byte
	base  int64 // the input offset of data[0]
	at    int   // the first byte that is not yet in a run
	goal  int
	end   End
	st    State
	boms  int // dropped since the last run
	back  int // see lineStart
	runs  []Run
	given int // how many of runs belong to the caller
}

func (p *pass) run() {
	for more := true; more && p.at < p.goal; {
		if p.st.midLine {
			more = p.takePiece()
			continue
		}
		if p.base+int64(p.at) >= p.st.settled && p.st.encoding != Auto {
			p.st.settled, p.st.doubt = 0, 0
			p.emit(p.cleanLines(), false)
		}
		more = p.at < p.goal && p.takeLine()
	}
	if p.st.offset = p.base + int64(p.at); p.st.offset >= p.st.settled {
		p.st.settled = 0
		if !p.st.midLine {
			p.st.doubt = 0
		}
	}
}

// room returns how many bytes from start on may go into a run, so that the
// reserve still follows it.
func (p *pass) room(start int, e Encoding, atNewline bool) int {
	n := len(p.data) - start
	if p.end != EOF && p.Reserve != nil {
		n -= p.Reserve(e, atNewline, p.end)
	}
	return max(n, 0)
}

// cleanLines returns the length of some whole lines from p.at on that need no
// decision. It may stop early, since takeLine can take any line.
func (p *pass) cleanLines() int {
	e := p.st.encoding
	text, f := p.data[p.at:], p.framing(e)
	f.AtNUL = f.AtNUL && p.end != Stalled
	n := f.Whole(min(p.goal-p.at, p.room(p.at, e, !f.AtNUL)))
	if e == Binary {
		return f.Start(text, 0, n)
	}
	// Wide text may start some lines before its first NUL, or the input's end.
	back := 0
	if e == UTF8 && p.detects() {
		back = horizon
		if p.end == More || text[len(text)-1] != '\n' {
			n = max(min(n, len(text)-back-1), 0)
		}
	}
	if suspect := p.watch(text[:min(len(text), n+back+f.Size())], p.st); suspect >= 0 {
		n = min(n, suspect) // which may be only a BOM
		if nul := bytes.IndexByte(text[suspect:min(suspect+back, len(text))], 0); nul >= 0 {
			n = max(min(n, suspect+nul-back), 0)
		}
	}
	if long := f.FirstLong(text[:n], 0, longLine); long >= 0 {
		return long
	}
	return f.Start(text, 0, n)
}

// takeLine settles the encoding of the line at p.at and takes it, or its first
// piece if it is long. It reports false, and changes nothing, if it needs more data.
func (p *pass) takeLine() bool {
	line, ok := p.decide()
	if !ok {
		return false
	}
	text, f := p.data[line.start:], p.framing(line.st.encoding)
	n := f.Index(text[:min(len(text), longLine)])
	switch {
	case n >= 0:
		n += f.Size()
		if n > p.room(line.start, line.st.encoding, f.Unit(text[n-f.Size():]) == uint32(f.Terminator)) {
			return false
		}
	case len(text) <= longLine && p.end != EOF:
		return false
	case len(text) <= longLine:
		n = len(text)
	case p.pieceRoom(line.start, line.st.encoding) == 0:
		return false
	}
	p.at, p.st, p.boms, p.back = line.start, line.st, line.boms, line.back
	if n < 0 {
		return p.takePiece()
	}
	p.emit(n, false)
	return true
}

// pieceRoom is room for a cut inside a line: it ends on a character boundary,
// and leaves something for the line's last piece.
func (p *pass) pieceRoom(start int, e Encoding) int {
	text, f := p.data[start:], p.framing(e)
	n := f.Whole(max(min(p.room(start, e, false), len(text)-4), 0))
	for f.Inside(text, n) {
		n -= f.Size()
	}
	return n
}

// takePiece takes the next piece of a long line, up to its end at most.
func (p *pass) takePiece() bool {
	e := p.st.encoding
	text, f := p.data[p.at:], p.framing(e)
	n, unfinished := stopAt(text, max(p.goal-p.at, 1), f)
	if i := f.Index(text[:n]); i >= 0 {
		n, unfinished = i+f.Size(), false
	}
	switch {
	case p.end == EOF:
	case unfinished || !f.Terminated(text[:f.Whole(n)]):
		n, unfinished = min(n, p.pieceRoom(p.at, e)), true
	case n > p.room(p.at, e, f.Unit(text[n-f.Size():]) == uint32(f.Terminator)):
		return false
	}
	if n == 0 {
		return false
	}
	inLine := State{encoding: e, midLine: true}
	switch {
	case f.Size() == 2 && p.detects():
		p.doubtPiece(text[:n], f, inLine, !unfinished)
	case e == UTF8 || e == Raw:
		// What is before the NUL may be gone already, so the line turns binary here.
		if nul := p.watch(text[:n], inLine); nul >= 0 {
			p.emit(nul, true)
			p.st = State{encoding: Binary, midLine: true}
			return true
		}
	}
	p.emit(n, unfinished)
	return true
}

// doubtPiece looks around each suspect in a piece of a long UTF-16 line for
// text in another encoding. It is too late to change the line's own.
func (p *pass) doubtPiece(text []byte, f text.Framing, st State, last bool) {
	const around = 256
	for at := 0; at < len(text) && p.st.doubt == 0; at += around {
		suspect := p.watch(text[at:], st)
		if suspect < 0 && !last {
			return
		}
		if at += suspect; suspect < 0 {
			at = f.Whole(len(text))
		}
		p.st.doubt = foreign(text[max(at-around, 0):min(at+around, len(text))], f, false)
	}
}

// emit adds the next n bytes to the runs, less a stray part of a unit at their end.
func (p *pass) emit(n int, unfinished bool) {
	run := Run{
		Offset:     p.base + int64(p.at-p.back),
		Len:        p.st.encoding.Framing().Whole(n + p.back),
		Encoding:   p.st.encoding,
		Doubt:      p.st.doubt,
		BOMs:       p.boms,
		Continues:  p.st.midLine,
		Unfinished: unfinished,
	}
	p.at += n
	if run.Len == 0 {
		return
	}
	p.boms, p.back, p.st.midLine = 0, 0, unfinished
	if len(p.runs) > p.given && run.BOMs == 0 && !run.Continues && !unfinished {
		last := &p.runs[len(p.runs)-1]
		if last.Offset+int64(last.Len) == run.Offset && last.Encoding == run.Encoding && last.Doubt == run.Doubt && !last.Continues {
			last.Len += run.Len
			return
		}
	}
	p.runs = append(p.runs, run)
}
