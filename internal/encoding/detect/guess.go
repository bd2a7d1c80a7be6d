package detect

import (
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/text"
)

// replaySpan is how much text before its target Guess splits. Detection has
// forgotten all but the encoding by then, and has put that right if it was wrong.
const replaySpan = 2 * formerSpan

// Guess returns the state in which Split would stop, given the goal at, from
// the text just before there. Data is the input from its start, and like is a
// state at any earlier place, the nearer the better.
//
// What the text nearby cannot show is taken from like: that the input has turned
// binary, that CR ends its lines, and the byte order of text that is all Latin-1.
func (s *Splitter) Guess(data []byte, at int, like State) State {
	s, at = s.serving(like, data), min(at, len(data))
	st := s.replay(data, at-replaySpan, at, like)
	if st.encoding == Binary && like.encoding != Binary { // which a bad start can cause, and nothing would undo
		st = s.replay(data, at-2*replaySpan, at, like)
	}
	return st
}

// replay splits data from about offset from to the goal at.
func (s *Splitter) replay(data []byte, from, at int, like State) State {
	st := like
	if int64(from) > like.offset {
		st = s.restartPoint(data, from, at, like)
	}
	p := pass{Splitter: s, data: data[st.offset:], base: st.offset, goal: at - int(st.offset), end: EOF, st: st, discards: true}
	p.run()
	return p.st
}

// restartPoint returns a state near from, and before at, in which splitting can start.
func (s *Splitter) restartPoint(data []byte, from, at int, like State) State {
	f := like.encoding.Framing()
	from = int(like.offset) + f.Whole(from-int(like.offset))
	st := State{offset: int64(from), encoding: like.encoding, damage: like.damage, orderUnproven: like.orderUnproven, midLine: true}
	stretch := data[from:at]
	switch {
	case like.encoding == Binary, like.encoding != Auto && !s.detects(), like.damage == CREndings:
		return st
	case s.skipsHoles() && !like.midLine && leadingZeros(stretch) >= sureHole:
		st.midLine = false
		return st
	}
	unchanged := like.encoding != Auto && like.damage == 0 && s.watch(stretch, st) < 0
	if unchanged && (f.Index(stretch) >= 0 || len(stretch) >= replaySpan/2 && longWideLineStays(stretch, like.encoding)) {
		return st
	}
	if start, ok := s.lineBefore(data, from, like); ok {
		return start
	}
	if unchanged || like.damage != 0 && text.UTF8.Index(stretch, '\n') < 0 { // inside a long line
		return st
	}
	return State{offset: int64(from)}
}

// lineBefore looks back from offset from for a line whose form is evident.
func (s *Splitter) lineBefore(data []byte, from int, like State) (State, bool) {
	const tries = 256 // bytes 0x0A, of which nearly all end a line in any text but Indic
	floor := max(from-longLine, 0)
	for range tries {
		lf := text.UTF8.LastIndex(data[floor:from], '\n')
		if lf < 0 {
			break
		}
		from = floor + lf
		for _, st := range [...]State{
			{encoding: like.encoding, damage: like.damage}, {encoding: like.former},
			{encoding: UTF16LE}, {encoding: UTF16BE}, {encoding: UTF8},
		} {
			start := from + 1
			if !st.encoding.BigEndian() && (st.damage == 0 || st.damage == CRBeforeLF) {
				start += st.encoding.UnitSize() - 1
			}
			st.offset = int64(start)
			if s.startsEvidently(data[start:], st) {
				if st.encoding == UTF8 && like.encoding.UnitSize() > 1 {
					st.former, st.formerUntil = like.encoding, st.offset+formerSpan
				}
				return st, true
			}
		}
		// Where every line changes, none follows an ending in its own encoding.
		changed := State{offset: int64(from + 1), encoding: UTF16LE, former: UTF8, formerUntil: int64(from + 1 + formerSpan)}
		if like.former != Auto && from > 0 && data[from-1] != 0 && data[from+1] != 0 && s.startsEvidently(data[from+1:], changed) {
			return changed, true
		}
	}
	return State{}, false
}

// startsEvidently reports whether data starts with a line that is evidently in st's form.
func (s *Splitter) startsEvidently(data []byte, st State) bool {
	e := st.encoding
	if e.HasBOM(data) {
		return true
	}
	data = data[:min(len(data), horizon)]
	switch {
	case st.damage != 0:
		return st.damage.isEvident(data, e.Framing(), true, More)
	case e == UTF8:
		line, ok := narrowLine(data)
		return ok && (evidentlyNarrow(line) || len(line) > 2 && !legible.HoldsControl(line) && len(line) < len(data) && data[len(line)] != 0)
	case e.UnitSize() == 2:
		return s.wideLineLen(data, e) > 0
	}
	return e.UnitSize() == 4 && startsAsText(data, e, false)
}
