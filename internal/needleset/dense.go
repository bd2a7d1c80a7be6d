package needleset

import (
	"encoding/binary"
	"math"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

// A dense automaton is Aho-Corasick with a table that has every transition, so
// it takes one look-up for each symbol: a character of UTF-8, or a unit of UTF-16.
// Its speed does not depend on the needles, which makes it the engine for sets
// whose letters are everywhere. Folding costs it nothing, and if it is built for
// words it never starts a match inside one.
type dense struct {
	form text.Form

	// Symbols that behave alike share a class. UTF-16 units index classes as a
	// little-endian load sees them.
	classes *[1 << 16]uint16
	astral  map[rune]uint16
	isWord  []bool // by class

	// The state after s on a class is next[class*stride+s]. States are numbered
	// breadth first, so the busy ones share a few cache lines of each class.
	next   []uint16
	stride int
	kinds  *[1 << 16]stateKind
	states []denseState
}

// The classes of the symbols that no key holds.
const otherClass, otherWordClass = 0, 1

// The states in which no key is under way. Only at the root can one start.
const root, insideWord = 0, 1

type stateKind uint8

const (
	idle      stateKind = 1 << iota // root or insideWord
	accepting                       // a key ends here
)

type denseState struct {
	depth   uint16 // symbols read since the earliest key that may still match began
	longest uint16 // symbols in the longest key that ends here, or 0
}

// find returns the leftmost-longest match that starts at or after the offset at.
// Once past until, it gives up as soon as no key is under way, and returns -1 and
// the offset reached.
func (d *dense) find(data []byte, at, until int) (start, end int) {
	var s uint16 = root
	if at > 0 && d.isWord[otherWordClass] && d.isWord[d.classBefore(data, at)] {
		s = insideWord
	}
	for {
		limit, stops := until, accepting
		if at >= until {
			limit, stops = len(data), accepting|idle
		}
		if d.form == text.UTF8 {
			s, at = d.runUTF8(data, at, limit, s, stops)
		} else {
			s, at = d.runUTF16(data[:limit], at, s, stops)
		}
		if d.kinds[s] == accepting {
			start, end = d.settle(data, at, s)
			if start >= 0 {
				return start, end
			}
		}
		if at >= len(data) || at >= until && d.kinds[s] == idle {
			return -1, at
		}
	}
}

// runUTF8 steps from state s until it reaches limit, or a state of a kind in stops.
func (d *dense) runUTF8(data []byte, at, limit int, s uint16, stops stateKind) (uint16, int) {
	classes, kinds, next, stride := d.classes[:], d.kinds[:], d.next, d.stride
	// The loop decodes only what is common, and calls nothing, so that all it
	// needs stays in registers.
	for end := min(limit, len(data)-3); at < end; {
		var r uint16
		switch w := binary.LittleEndian.Uint32(data[at : at+4]); {
		case w&0x80 == 0:
			r, at = uint16(w&0x7F), at+1
		case w&0xC0E0 == 0x80C0 && w&0x1E != 0:
			r, at = uint16(w&0x1F<<6|w>>8&0x3F), at+2
		case w&0xC0C0F0 == 0x8080E0 && w&0x200F != 0:
			r, at = uint16(w<<12|w>>2&0xFC0|w>>16&0x3F), at+3 // a surrogate is in otherClass
		default:
			return d.stepRare(data, at, s)
		}
		s = next[int(classes[r])*stride+int(s)]
		if kinds[s]&stops != 0 {
			return s, at
		}
	}
	if at < limit {
		return d.stepRare(data, at, s)
	}
	return s, at
}

func (d *dense) stepRare(data []byte, at int, s uint16) (uint16, int) {
	class, size := d.classAt(data, at)
	return d.next[class*d.stride+int(s)], at + size
}

// runUTF16 is like runUTF8, with the end of data for a limit.
func (d *dense) runUTF16(data []byte, at int, s uint16, stops stateKind) (uint16, int) {
	classes, kinds, next, stride := d.classes[:], d.kinds[:], d.next, d.stride
	for at < len(data)-1 {
		s = next[int(classes[binary.LittleEndian.Uint16(data[at:at+2])])*stride+int(s)]
		at += 2
		if kinds[s]&stops != 0 {
			break
		}
	}
	return s, at
}

// settle takes the first accepting state, and reads on for as long as a match
// that starts no later is possible. It returns -1, -1 if a word goes on at once.
func (d *dense) settle(data []byte, at int, s uint16) (start, end int) {
	length, behind := 0, 1 // symbols in the best match, and from its start to at
	for behind <= int(d.states[s].depth) {
		class, size := otherClass, 0
		if at < len(data) {
			class, size = d.classAt(data, at)
		}
		if n := int(d.states[s].longest); n >= behind && !d.isWord[class] {
			end, length, behind = at, n, n
		}
		if length == 0 {
			return -1, -1
		}
		if size == 0 {
			break
		}
		s, at, behind = d.next[class*d.stride+int(s)], at+size, behind+1
	}
	if d.form != text.UTF8 {
		return end - 2*length, end
	}
	for start = end; length > 0; {
		start--
		if utf8.RuneStart(data[start]) {
			length--
		}
	}
	return start, end
}

// classAt returns the class of the symbol at data[at:], and its size.
func (d *dense) classAt(data []byte, at int) (class, size int) {
	switch {
	case d.form != text.UTF8:
		return int(d.classes[binary.LittleEndian.Uint16(data[at:])]), 2
	case data[at] < utf8.RuneSelf:
		return int(d.classes[data[at]]), 1
	}
	r, size := d.form.Decode(data[at:])
	switch {
	case r < 0:
		return otherClass, size
	case r > math.MaxUint16:
		return int(d.astral[r]), size
	}
	return int(d.classes[r]), size
}

// classBefore returns the class of the symbol that ends at the offset at, which
// is not 0, or otherClass if none does.
func (d *dense) classBefore(data []byte, at int) int {
	start := at - d.form.Size()
	for d.form == text.UTF8 && start > max(0, at-utf8.UTFMax) && !utf8.RuneStart(data[start]) {
		start--
	}
	class, size := d.classAt(data, start)
	if start+size != at {
		return otherClass
	}
	return class
}
