package codepage

import (
	"bytes"
	"encoding/binary"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
)

const (
	// How many bytes are priced: to check a line against its context, of the text
	// near a line, and of a line or a head. More would cost time and change little.
	quickLook, shortLook, fullLook = 32, 128, 384
	// leastLook is enough to check a line that reads as well as its language usually does.
	leastLook = 12
	// wordsLook is how many bytes of ASCII words hint at the language.
	wordsLook = 128

	gap = 0 // stands for what is left out; see model.Gap
	// longestRepeat is how much is kept of a run of one byte, such as a ruled line.
	longestRepeat = 4
)

// Evidence is the part of some text that tells code pages apart: each run of bytes
// beyond ASCII, with the byte before and the byte after it.
type evidence struct {
	bytes  [fullLook + 4]byte
	len    int
	starts int // bytes that are not priced: a gap and the one after it

	hasRun bool // two bytes beyond ASCII stand together
}

func (e *evidence) text() []byte { return e.bytes[:e.len] }

// priced returns the number of bytes that have a cost.
func (e *evidence) priced() int { return e.len - e.starts }

func (e *evidence) put(b byte) {
	e.bytes[e.len] = b
	e.len++
}

// add takes from line until there are limit bytes. It leaves out the runs
// line[start:end] for which skip, if not nil, is true.
func (e *evidence) add(line []byte, limit int, skip func(line []byte, start, end int) bool) {
	taken := -1 // the offset of the last ASCII byte that was put
	for at := ASCIIPrefix(line); at < len(line) && e.len < limit; at += ASCIIPrefix(line[at:]) {
		start := at
		for at < len(line) && line[at] >= utf8.RuneSelf {
			at++
		}
		if skip != nil && skip(line, start, at) {
			continue
		}
		e.hasRun = e.hasRun || at-start > 1
		if taken < 0 || taken != start-1 {
			e.put(gap)
			e.put(neighbour(line, start-1))
			e.starts += 2
		}
		if e.putRun(line[start:at], limit) {
			e.put(neighbour(line, at))
			taken = at
		}
	}
}

func isUTF8(line []byte, start, end int) bool { return utf8.Valid(line[start:end]) }

// holds reports whether a run is in the evidence already, with the same neighbours.
// One name on every line of a log is no better evidence than on one line.
func (e *evidence) holds(line []byte, start, end int) bool {
	if end-start > quickLook {
		return false
	}
	var buffer [quickLook + 2]byte
	run := append(append(append(buffer[:0], neighbour(line, start-1)), line[start:end]...), neighbour(line, end))
	return bytes.Contains(e.text(), run)
}

// putRun reports whether all of run had room.
func (e *evidence) putRun(run []byte, limit int) bool {
	for i, repeats := 0, 0; i < len(run); i++ {
		if e.len >= limit {
			return false
		}
		repeats++
		if i > 0 && run[i] != run[i-1] {
			repeats = 1
		}
		if repeats > longestRepeat && i+1 < len(run) && run[i+1] == run[i] {
			i++ // two at a time, so that two-byte codes stay in step
			continue
		}
		e.put(run[i])
	}
	return true
}

// neighbour returns line[at], or a space for a control character and beyond the line.
func neighbour(line []byte, at int) byte {
	if at < 0 || at >= len(line) {
		return ' '
	}
	return max(line[at], ' ')
}

// IsASCII reports whether s has no byte beyond ASCII.
func IsASCII(s string) bool { return ASCIIPrefix([]byte(s)) == len(s) }

// ASCIIPrefix returns the number of ASCII bytes at the start of text.
func ASCIIPrefix(text []byte) int {
	const inline = 64 // most calls end sooner than a kernel would pay
	at := 0
	for at+8 <= len(text) && binary.LittleEndian.Uint64(text[at:])&0x8080_8080_8080_8080 == 0 {
		if at += 8; at == inline {
			if i := simd.IndexAbove(text[at:], utf8.RuneSelf-1, utf8.RuneSelf-1); i >= 0 {
				return at + i
			}
			return len(text)
		}
	}
	for at < len(text) && text[at] < utf8.RuneSelf {
		at++
	}
	return at
}

// words holds ASCII letters of some text, in lower case, with a space between
// words and a gap for whatever else.
type words struct {
	bytes [wordsLook]byte
	len   int
}

func (w *words) text() []byte { return w.bytes[:w.len] }

// add takes the words of line, from a little before its first byte beyond ASCII.
func (w *words) add(line []byte) {
	last := byte(gap)
	put := func(b byte) {
		if w.len < len(w.bytes) && (b > ' ' || b != last && (b == gap || last != gap)) {
			w.bytes[w.len], last = b, b
			w.len++
		}
	}
	line = line[max(ASCIIPrefix(line)-wordsLook/2, 0):]
	for _, b := range line[:min(len(line), 2*wordsLook)] {
		switch lower := b | 0x20; {
		case b >= utf8.RuneSelf:
			put(gap)
		case 'a' <= lower && lower <= 'z':
			put(lower)
		default:
			put(' ')
		}
	}
	put(gap)
}
