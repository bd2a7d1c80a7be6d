package simd

import (
	"bytes"
	"slices"
)

// lineOverrun is how far copyLines reads and writes beyond what it needs.
const lineOverrun = 64

// A Heading says what goes before each of some lines.
type Heading struct {
	Head []byte
	// Counter is the index of a byte of Head that goes up by one from each line to
	// the next, or else the length of Head.
	Counter    int
	Lines      int // the most that it serves, at least one
	Terminator byte
}

// AppendLines appends lines of text[:end], each after its head: at least one, if end
// is not 0. The last may lack its terminator. It returns how many bytes and lines it
// has taken. It may read the rest of text, and overwrite dst's spare capacity.
func (h *Heading) AppendLines(dst, text []byte, end int) (_ []byte, read, lines int) {
	if limit := min(end, len(text)-lineOverrun, perCall); haveKernels && limit > 0 {
		h.Head = slices.Grow(h.Head, lineOverrun)
		dst = slices.Grow(dst, limit+h.Lines*len(h.Head)+lineOverrun)
		var written int
		read, written, lines = copyLines(&dst[:cap(dst)][len(dst)], &text[0], limit, h.Head, h.Counter, h.Lines, h.Terminator)
		if lines > 0 {
			return dst[:len(dst)+written], read, lines
		}
	}
	return h.appendPortable(dst, text[:end])
}

func (h *Heading) appendPortable(dst, text []byte) (_ []byte, read, lines int) {
	for ; read < len(text) && lines < h.Lines; lines++ {
		dst = append(dst, h.Head...)
		if h.Counter < len(h.Head) {
			dst[len(dst)-len(h.Head)+h.Counter] += byte(lines)
		}
		line := text[read:]
		if i := bytes.IndexByte(line, h.Terminator); i >= 0 {
			line = line[:i+1]
		}
		dst, read = append(dst, line...), read+len(line)
	}
	return dst, read, lines
}
