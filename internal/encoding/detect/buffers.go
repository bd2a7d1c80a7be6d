package detect

import (
	"bytes"
	"slices"
)

// Buffers imitates a program that reads so many bytes at a time, and takes them all for
// binary data if they hold a NUL. Here the buffers start at multiples of their size, and
// one whose first NUL belongs to wide text stays as it is. The zero value has no effect.
type Buffers struct {
	Size      int
	OnlyFirst bool
}

// Split is s.Split, but binary data starts with the first line that ends in the buffer
// of its NUL. The call whose runs first reach a buffer judges all of it.
func (b Buffers) Split(s *Splitter, runs []Run, data []byte, st State, goal int, end End) ([]Run, State) {
	found, after := s.Split(runs, data, st, goal, end)
	if b.Size == 0 || st.encoding == Binary || after.offset == st.offset {
		return found, after
	}
	textEnd := after.offset
	if i := slices.IndexFunc(found[len(runs):], func(r Run) bool { return r.Encoding == Binary }); i >= 0 {
		textEnd = found[len(runs)+i].Offset
	}
	offset := textEnd - textEnd%int64(b.Size)
	if b.OnlyFirst {
		offset = 0
	}
	if textEnd == st.offset || st.offset > 0 && offset <= st.offset {
		return found, after
	}
	start := int(offset - st.offset)
	buffer := data[start:min(start+b.Size, len(data))]
	decided, binary := len(buffer) == b.Size || end != More, false
	if nul := bytes.IndexByte(buffer, 0); nul >= 0 {
		past := s.pastOffset(data, st.offset, after, offset+int64(nul), end)
		decided = past.offset > offset+int64(nul) || past.encoding == Binary || end != More
		binary = past.encoding == Binary && textEnd <= offset+int64(nul)
	}
	switch short := start - longLine - 8; { // a goal from which no run reaches the buffer
	case binary:
		return s.splitTurning(runs, data, st, start, goal, end)
	case decided:
		return found, after
	case short > 0:
		return b.Split(s, runs, data, st, short, end)
	}
	return runs, st
}

// pastOffset splits on from st until it is past an offset, if it can. Data starts at base.
func (s *Splitter) pastOffset(data []byte, base int64, st State, offset int64, end End) State {
	for st.offset <= offset && st.encoding != Binary {
		_, next := s.Split(nil, data[st.offset-base:], st, int(offset-st.offset)+1, end)
		if next.offset == st.offset {
			break
		}
		st = next
	}
	return st
}

// splitTurning splits data as binary from the line that holds data[at]. A long line, of which
// pieces may be gone already, turns where Split would stop.
func (s *Splitter) splitTurning(runs []Run, data []byte, st State, at, goal int, end End) ([]Run, State) {
	start := bytes.LastIndexByte(data[:at], '\n') + 1
	if (start > 0 || !st.midLine) && bytes.IndexByte(data[start:min(start+longLine, len(data))], '\n') >= 0 {
		at = start
	}
	turn := st
	if at > 0 {
		runs, turn = s.Split(runs, data, st, at, end)
	}
	at = int(turn.offset - st.offset)
	binary := State{offset: turn.offset, encoding: Binary, midLine: turn.midLine}
	return s.serving(st, data).split(runs, data[at:], binary, max(goal-at, 1), end)
}
