package dfa

import (
	"encoding/binary"
	"unicode/utf8"
	"unsafe"

	"github.com/u16find/u16find/internal/shortcut"
)

// follow returns table[id+c] without a bounds check, and with the class added to
// the address first, so that only a load lies between one state and the next.
// It is sound because id is at least firstState and came from this table's
// machine since its last flush, and each row has a column for every class.
func follow(table *stateID, id stateID, c uint16) stateID {
	column := unsafe.Add(unsafe.Pointer(table), uintptr(c)*4)
	return *(*stateID)(unsafe.Add(column, uintptr(id)*4))
}

// run follows known transitions from data[i] until the end of the text or one
// that leads below stop. It returns the position and state before that one,
// where it leads, and unless that is unknown the size of its character.
func (c *classifier) run(table []stateID, data []byte, i int, id, stop stateID) (pos int, from, to stateID, size int) {
	base := &table[0]
	if c.unit == 2 {
		for units := c.units; i+1 < len(data); i += 2 {
			to = follow(base, id, units[pairAt(unsafe.SliceData(data), i)])
			if to < stop {
				break
			}
			id = to
		}
		return i, id, to, 2
	}
	for uint(i) < uint(len(data)) {
		cl := c.narrow[data[i]]
		size = 1
		if cl == uint16(unclassified) && i+2 < len(data) {
			cl, size = sequenceClass(c.units, data[i], data[i+1], data[i+2])
		}
		to = follow(base, id, cl)
		if to < stop {
			break
		}
		i, id = i+size, to
	}
	return i, id, to, size
}

// progress is how far a search for a match's end has come.
type progress struct {
	at     int
	origin int // where the machine was last idle
	end    int // of the best match so far
	id     stateID
	best   stateID // the state that told of that match, or unknown
}

// take follows a transition over a character of the given size, in a machine
// whose idle states lie below busy.
func (p *progress) take(to stateID, size int, busy stateID) {
	if to&acceptBit != 0 {
		p.end, p.best = p.at, to
	}
	p.at, p.id = p.at+size, to
	if to < busy {
		p.origin = p.at
	}
}

// runSpan is run for a machine that finds ends. Its loops do as take does. Those
// for single units are small enough to keep p in registers, and so not to branch.
func (c *classifier) runSpan(table []stateID, data []byte, p *progress, stop, busy stateID) (to stateID, size int) {
	if c.unit == 2 {
		return p.run16(&table[0], c.units, data, stop, busy), 2
	}
	to = p.run8(&table[0], &c.narrow, data, stop, busy)
	if to != unknown || p.at == len(data) || data[p.at] < utf8.RuneSelf || !shortcut.On("utf8-loop") {
		return to, 1
	}
	return p.runSequences(&table[0], c, data, stop, busy)
}

func (p *progress) run16(table *stateID, classes *[1 << 16]uint16, data []byte, stop, busy stateID) (to stateID) {
	i, origin, end, id, best := p.at, p.origin, p.end, p.id, p.best
	for i < len(data) {
		to = follow(table, id, classes[pairAt(unsafe.SliceData(data), i)])
		if to < stop {
			break
		}
		if to&acceptBit != 0 {
			end, best = i, to
		}
		i, id = i+2, to
		if to < busy {
			origin = i
		}
	}
	p.at, p.origin, p.end, p.id, p.best = i, origin, end, id, best
	return to
}

func (p *progress) run8(table *stateID, classes *[1 << 8]uint16, data []byte, stop, busy stateID) (to stateID) {
	i, origin, end, id, best := p.at, p.origin, p.end, p.id, p.best
	for uint(i) < uint(len(data)) {
		to = follow(table, id, classes[data[i]])
		if to < stop {
			break
		}
		if to&acceptBit != 0 {
			end, best = i, to
		}
		i, id = i+1, to
		if to < busy {
			origin = i
		}
	}
	p.at, p.origin, p.end, p.id, p.best = i, origin, end, id, best
	return to
}

// runSequences is run8 for text that has shown characters of several bytes.
func (p *progress) runSequences(table *stateID, c *classifier, data []byte, stop, busy stateID) (to stateID, size int) {
	i, id := p.at, p.id
	for i+2 < len(data) {
		next := data[i : i+3]
		cl := c.narrow[next[0]]
		size = 1
		if cl == uint16(unclassified) {
			cl, size = sequenceClass(c.units, next[0], next[1], next[2])
		}
		to = follow(table, id, cl)
		if to < stop {
			p.at, p.id = i, id
			return to, size
		}
		if to&acceptBit != 0 {
			p.end, p.best = i, to
		}
		i, id = i+size, to
		if to < busy {
			p.origin = i
		}
	}
	p.at, p.id = i, id
	return unknown, 0
}

// pairAt returns the two bytes at text+i as little-endian. It is sound where the
// caller has checked that both lie in one slice with text.
func pairAt(text *byte, i int) uint16 {
	return binary.LittleEndian.Uint16((*[2]byte)(unsafe.Add(unsafe.Pointer(text), i))[:])
}

// runStreams advances each stream by up to n bytes, as long as all follow known
// transitions, and returns how far. No stream may be at the start of the text.
func (c *classifier) runStreams(table []stateID, text []byte, at *[streams]int, ids *[streams]stateID, n int) int {
	classes, size := c.units, c.unit
	if size == 1 {
		classes = c.pairs
	}
	var texts [streams]*byte
	for k, i := range at {
		// The pair for a unit is the two bytes that end with it.
		texts[k] = &text[i+size-2 : i+n][0]
	}
	done := lockstep(&table[0], classes, &texts, ids, n, size)
	for k := range at {
		at[k] += done
		if done > 0 && size == 1 && c.startsPair(text[at[k]-1]) {
			at[k]--
		}
	}
	return done
}

func lockstep(table *stateID, classes *[1 << 16]uint16, texts *[streams]*byte, ids *[streams]stateID, n, size int) int {
	t0, t1, t2, t3 := texts[0], texts[1], texts[2], texts[3]
	s0, s1, s2, s3 := ids[0], ids[1], ids[2], ids[3]
	i := 0
	for ; i < n; i += size {
		// Storing the states here frees the registers that would keep them.
		ids[0], ids[1], ids[2], ids[3] = s0, s1, s2, s3
		s0, s1 = follow(table, s0, classes[pairAt(t0, i)]), follow(table, s1, classes[pairAt(t1, i)])
		s2, s3 = follow(table, s2, classes[pairAt(t2, i)]), follow(table, s3, classes[pairAt(t3, i)])
		if s0 < firstState || s1 < firstState || s2 < firstState || s3 < firstState {
			return i
		}
	}
	ids[0], ids[1], ids[2], ids[3] = s0, s1, s2, s3
	return i
}
