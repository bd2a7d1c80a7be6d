package detect

import (
	"bytes"

	"github.com/u16find/u16find/internal/shortcut"
)

// A pass is one call of Split. It alternates between stretches that the vector
// watch clears and single lines that need a decision.
type pass struct {
	*Splitter
	data     []byte
	base     int64 // the input offset of data[0]
	at       int   // the first byte that is not yet in a run
	goal     int
	end      End
	st       State
	boms     int // dropped since the last run
	overlap  int // see lineStart
	runs     []Run
	given    int  // how many of runs belong to the caller
	discards bool // only the state is wanted
}

func (p *pass) run() {
	stopped := false // the watch has, at this line
	for more := true; more && p.at < p.goal && !p.full(); {
		p.st.moveTo(p.base + int64(p.at))
		switch {
		case p.st.midLine && p.st.damage != 0:
			more = p.takeDamagedPiece()
		case p.st.midLine:
			more = p.takePiece()
		case mayPrecedeHole(p.data[p.at]) && p.skipLongHole():
		case p.st.expectsChange():
			more = p.takeLineAmongChanges()
		case stopped:
			more, stopped = p.takeLine(), false
		default:
			p.takeCleanLines()
			stopped = true
		}
	}
	p.st.moveTo(p.base + int64(p.at))
}

// full reports whether there are enough runs for one call. The head of the input
// is split in one call, to see whether it turns binary.
func (p *pass) full() bool { return len(p.runs)-p.given >= maxRuns && p.base+int64(p.at) >= longLine }

// room returns how many bytes from start on may go into a run, so that the
// margin still follows it.
func (p *pass) room(start int, e Encoding, atNewline bool) int {
	return max(len(p.data)-start-p.margin(e, atNewline, p.end), 0)
}

// takeCleanLines takes some whole lines that need no decision. It may stop
// early, since takeLine can take any line.
func (p *pass) takeCleanLines() {
	switch {
	case p.st.encoding == Auto || p.st.decided > 0:
	case p.st.damage == CREndings && shortcut.On("cr-lines"):
		p.emit(Run{Len: p.cleanCRLines(), Damage: CREndings})
	case p.st.damage == 0:
		n, plain := p.cleanLines()
		p.emit(plain.run(n))
	}
}

// worthPlainRun is how much plain 8-bit text is kept in a run of its own, since later stages
// pass it faster. One odd line then does not slow the whole block.
const worthPlainRun = 4 << 10

// cleanLines returns the length of the lines that the watch clears, and how far
// from their start it found the text plain.
func (p *pass) cleanLines() (n int, plain plainness) {
	e := p.st.encoding
	data, f := p.data[p.at:], p.framing(e)
	f.AtNUL = f.AtNUL && p.end != Stalled
	n = f.Whole(min(p.goal-p.at, p.room(p.at, e, !f.AtNUL)))
	if e == Binary {
		return f.Start(data, 0, n), plain
	}
	// Wide text may start some lines before its first NUL, or the input's end.
	margin := 0
	if e == UTF8 && p.detects() {
		margin = horizon
	}
	if p.end == More || margin > 0 && !endsAsNarrow(data) {
		n = f.Whole(max(min(n, len(data)-margin-f.Size()), 0))
	}
	watched := data[:min(len(data), n+margin+f.Size())]
	if plain = plainStart(watched, p.st); e == UTF8 && worthPlainRun <= plain.plain && plain.plain < n {
		n = plain.plain
		watched = watched[:min(len(watched), n+margin+f.Size())]
	}
	suspect := p.watchBeyond(plain, watched, p.st)
	if suspect >= 0 {
		n = min(n, suspect) // which may be only a BOM
		if nul := bytes.IndexByte(data[suspect:min(suspect+margin, len(data))], 0); nul >= 0 {
			n = max(min(n, suspect+nul-margin), 0)
		}
	}
	if long := f.FirstLong(data[:n], 0, longLine); long >= 0 {
		return long, plain
	}
	return f.Start(data, 0, n), plain
}

// takeLine decides the encoding of the line at p.at and takes it, or its first
// piece if it is long. It reports false, and changes nothing, if it needs more data.
func (p *pass) takeLine() bool {
	line, ok := p.decide()
	if !ok {
		return false
	}
	e, damage := line.st.encoding, line.st.damage
	if line.unended > 0 {
		return p.takeUnended(line)
	}
	data, f := p.data[line.start:], p.framing(e)
	if damage != 0 && p.end == More && len(data) <= longLine+spotReach {
		return false
	}
	n := damage.lineLen(data, f)
	switch {
	case n >= 0:
		if n > p.room(line.start, e, damage != 0 || f.Unit(data[n-f.Size():]) == uint32(f.Terminator)) {
			return false
		}
	case len(data) <= longLine && p.end != EOF:
		return false
	case len(data) <= longLine:
		n = len(data)
	case p.pieceRoom(line.start, e) == 0:
		return false
	}
	p.at, p.st, p.boms, p.overlap = line.start, line.st, line.boms, line.overlap
	switch {
	case n >= f.Size() && damage != 0, n > 0 && damage == NarrowLF:
		p.emit(Run{Len: n, Damage: damage})
	case n >= 0:
		p.emitText(n, false)
	case damage != 0:
		return p.takeDamagedPiece()
	default:
		return p.takePiece()
	}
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
	if (e == UTF8 || e == Raw) && !p.NullData {
		// What is before the NUL may be gone already, so the line turns binary here.
		if nul := bytes.IndexByte(text[:n], 0); nul >= 0 {
			p.emitText(nul, true)
			p.st = State{encoding: Binary, midLine: true}
			return true
		}
	}
	p.emitText(n, unfinished)
	return true
}

// emitText adds the next n bytes to the runs, less a stray part of a unit at their end.
func (p *pass) emitText(n int, unfinished bool) {
	e, end := p.st.encoding, p.at+n
	whole := e.Form().Whole(n)
	run := Run{Len: whole}
	if p.overlap == 0 {
		run = plainnessOf(p.data[p.at:][:whole], e).run(whole)
	}
	run.Unfinished = unfinished
	p.emit(run)
	p.at = end
}

// emit completes run, which is the next run.Len bytes, from the state, and adds
// it to the runs.
func (p *pass) emit(run Run) {
	run.Offset, run.Encoding, run.Doubt = p.base+int64(p.at-p.overlap), p.st.encoding, p.st.doubt
	run.BOMs, run.Continues = p.boms, p.st.midLine
	run.BesideDamage = p.st.damage == CRBeforeLF && (run.Continues || run.Unfinished)
	p.at += run.Len
	run.Len += p.overlap
	if run.Len == 0 {
		return
	}
	p.boms, p.overlap, p.st.midLine = 0, 0, run.Unfinished
	switch {
	case p.discards:
	case len(p.runs) > p.given && p.runs[len(p.runs)-1].joins(&run):
		last := &p.runs[len(p.runs)-1]
		last.Len += run.Len
		last.Latin1, last.Plain = last.Latin1 && run.Latin1, last.Plain && run.Plain
	default:
		p.runs = append(p.runs, run)
	}
}

// joins reports whether r and the run after it can be one.
func (r *Run) joins(next *Run) bool {
	alike := r.Encoding == next.Encoding && r.Doubt == next.Doubt && r.Damage == next.Damage
	wholeLines := !r.Continues && !next.Continues && !next.Unfinished
	spoils := r.Encoding == UTF8 && r.Plain != next.Plain && (r.Plain && r.Len >= worthPlainRun/2 || next.Plain && next.Len >= worthPlainRun/2)
	return alike && !spoils && wholeLines && next.BOMs == 0 && r.Offset+int64(r.Len) == next.Offset
}
