package detect

import "bytes"

// ResumeReach is how much text Resume wants on either side of its target.
const ResumeReach = 2*replaySpan + 4*longLine

// Resume returns the state in which Split would stop, given the goal at, for a caller who
// skips most of what comes before. Window is the input from offset base on, which is
// ResumeReach or more before at. Like is a state before base.
//
// Nothing will put this state right, as a later block does a Guess. So Resume reports false
// unless the window evidently has text in like's form. The input must then be split from
// like on.
func (s *Splitter) Resume(window []byte, base, at int64, like State) (State, bool) {
	s, like = s.serving(like, nil), like.shifted(-base)
	goal := int(at - base)
	if f := like.encoding.Framing(); like.damage == CREndings && s.detects() && !bytes.Contains(window[:goal], appendUnit(nil, '\r', f)) {
		return like, false
	}
	inHole := s.skipsHoles() && allZero(window[goal-2*replaySpan:goal])
	if !s.detects() || like.encoding == Binary || like.damage != 0 || inHole {
		st := s.Guess(window, goal, like)
		return st.shifted(base), st.encoding == like.encoding && st.damage == like.damage
	}
	start, ok := s.evidentStart(window[:goal], like)
	if !ok {
		return like, false
	}
	return s.replay(window, 0, goal, start).shifted(base), true
}

// evidentStart returns a state early in data, which follows like, from which the text is
// evidently in like's encoding.
func (s *Splitter) evidentStart(data []byte, like State) (State, bool) {
	const tries = 64 // lines
	e := like.encoding
	if e == Auto {
		return like, false
	}
	f := e.Framing()
	at := int(like.offset) + f.Whole(f.Size()-1-int(like.offset))
	st := State{offset: int64(at), encoding: e, orderUnproven: like.orderUnproven, midLine: true}
	rest := data[at:][:f.Whole(len(data)-at)]
	if f.Index(rest) < 0 {
		return st, s.watch(rest, st) < 0 && (e == UTF8 && isCleanUTF8(rest) || longWideLineStays(rest, e))
	}
	for range tries {
		if rest = rest[f.End(rest, 0):]; len(rest) < replaySpan {
			break
		}
		st.offset, st.midLine = int64(at+f.Whole(len(data)-at)-len(rest)), false
		if s.startsEvidently(rest, st) || f.Index(rest[:horizon]) < 0 && longWideLineStays(rest, e) {
			return st, true
		}
	}
	return like, false
}

// shifted returns st as it would be with n more bytes before it.
func (st State) shifted(n int64) State {
	st.offset += n
	if st.decided != 0 {
		st.decided += n
	}
	if st.formerUntil != 0 {
		st.formerUntil += n
	}
	return st
}
