package needleset

import (
	"encoding/binary"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

// A dense automaton is Aho-Corasick with a table that has every transition, so it
// takes one look-up for each code unit. Its speed does not depend on the needles,
// which makes it the engine for sets whose letters are everywhere. Folding costs
// it nothing, though it knows no long letters, and if it is built for words it
// never starts a match inside one.
type dense struct {
	size  int      // of a code unit
	words *wordSet // nil unless built for words; in UTF-16, indexed as columns is

	// The state after s on a unit is next[columns[unit]+s], with the unit as a
	// little-endian load sees it. Units that behave alike share a column.
	columns []uint32
	next    []uint16

	// Below busy are the idle states, in which no key is under way. From
	// accepting on are those in which one ends.
	busy, accepting uint16
	states          []denseState
}

// The first idle states. No state is numbered 0.
const (
	insideWord = 1 // no key may start
	root       = 2
)

// A denseState measures in bytes.
type denseState struct {
	depth   uint16 // read since the earliest key that may still match began
	longest uint16 // the longest key that ends here, or 0
}

// unit returns the index in columns of the unit at data[at:].
func (d *dense) unit(data []byte, at int) uint16 {
	if d.size == 1 {
		return uint16(data[at])
	}
	return uint16(data[at]) | uint16(data[at+1])<<8
}

func (d *dense) step(s uint16, data []byte, at int) uint16 {
	return d.next[d.columns[d.unit(data, at)]+uint32(s)]
}

// startAt returns the state in which to start at the given offset.
func (d *dense) startAt(data []byte, at int) uint16 {
	if d.words != nil && at > 0 && d.wordBefore(data, at) {
		return insideWord
	}
	return root
}

// confirm looks at a candidate. It reads from the offset at until it has a match,
// or no key is under way, or it reaches limit. Without a match it returns -1 and
// the offset reached.
func (d *dense) confirm(data []byte, at, limit int) (start, end int) {
	for s := d.startAt(data, at); at < limit; {
		s, at = d.step(s, data, at), at+d.size
		if s < d.busy {
			break
		}
		if s >= d.accepting {
			start, end = d.extend(data, at, s)
			if start >= 0 {
				return start, end
			}
		}
	}
	return -1, at
}

// find returns the leftmost-longest match that starts at or after the offset at,
// provided that one ends by limit. Otherwise it may return -1 and the offset reached.
func (d *dense) find(t *trace, data []byte, at, limit int) (start, end int) {
	for s := d.startAt(data, at); at < limit; {
		s, at = t.advance(d, data, at, s)
		if s >= d.accepting {
			start, end = d.extend(data, at, s)
			if start >= 0 {
				return start, end
			}
		}
	}
	return -1, at
}

// run steps from state s to the first accepting state, or to the end of data.
func (d *dense) run(data []byte, at int, s uint16) (uint16, int) {
	next, accepting := d.next, d.accepting
	if d.size == 1 {
		for columns := (*[1 << 8]uint32)(d.columns); at < len(data); {
			s, at = next[columns[data[at]]+uint32(s)], at+1
			if s >= accepting {
				break
			}
		}
		return s, at
	}
	for columns := (*[1 << 16]uint32)(d.columns); at < len(data)-1; {
		s, at = next[columns[binary.LittleEndian.Uint16(data[at:at+2])]+uint32(s)], at+2
		if s >= accepting {
			break
		}
	}
	return s, at
}

// extend takes the first accepting state, and reads on for as long as a match
// that starts no later is possible. It returns -1, -1 if a word goes on at once.
func (d *dense) extend(data []byte, at int, s uint16) (start, end int) {
	if d.words != nil && d.wordAt(data, at) {
		return -1, -1
	}
	start, end = at-int(d.states[s].longest), at
	for at < len(data) {
		s, at = d.step(s, data, at), at+d.size
		state := d.states[s]
		if at-int(state.depth) > start {
			break
		}
		if at-int(state.longest) <= start && (d.words == nil || !d.wordAt(data, at)) {
			start, end = at-int(state.longest), at
		}
	}
	return start, end
}

// wordAt reports whether data[at:] starts with one of d.words.
func (d *dense) wordAt(data []byte, at int) bool {
	if at == len(data) {
		return false
	}
	r := rune(d.unit(data, at))
	if r >= utf8.RuneSelf && d.size == 1 {
		r, _ = text.UTF8.Decode(data[at:])
	}
	return d.words.has(r)
}

// wordBefore reports whether data[:at] ends with one of d.words.
func (d *dense) wordBefore(data []byte, at int) bool {
	r := rune(d.unit(data, at-d.size))
	if r >= utf8.RuneSelf && d.size == 1 {
		r = text.UTF8.Last(data[:at])
	}
	return d.words.has(r)
}
