package dfa

import (
	"encoding/binary"
	"unsafe"

	"github.com/u16find/u16find/kernel"
)

// lanes is how many stretches of text are searched in lockstep. One transition
// must wait some five cycles for the load before it; four independent ones fill
// that time, and their states and addresses still fit in registers.
const lanes = 4

// follow returns table[id+c] without a bounds check, and with the class added to
// the address first, so that only a load lies between one state and the next.
// It is sound because id is at least firstState and came from this table's
// machine since its last flush, and each row has a column for every class.
func follow(table *stateID, id stateID, c uint16) stateID {
	column := unsafe.Add(unsafe.Pointer(table), uintptr(c)*4)
	return *(*stateID)(unsafe.Add(column, uintptr(id)*4))
}

// run follows known transitions from text[i] until the end of the text or one
// that leads below stop. It returns the position and state before that one,
// where it leads, and unless that is unknown the size of its character.
func (c *classifier) run(table []stateID, text []byte, i int, id, stop stateID) (pos int, from, to stateID, size int) {
	base := &table[0]
	if c.form != kernel.UTF8 {
		for units := c.units; i+1 < len(text); i += 2 {
			if to = follow(base, id, units[binary.LittleEndian.Uint16(text[i:i+2])]); to < stop {
				break
			}
			id = to
		}
		return i, id, to, 2
	}
	for i < len(text) {
		b := text[i]
		cl := c.ascii[b]
		size = 1
		// Only sequences that are in the table matter here: the rest, and the
		// last few bytes, take the slow path.
		if b >= 0xC0 && i+2 < len(text) {
			b1 := uint16(text[i+1] ^ 0x80)
			if b < 0xE0 && b1 < 0x40 {
				cl, size = c.units[uint16(b&0x1F)<<6|b1], 2
			} else if b2 := uint16(text[i+2] ^ 0x80); b&0xF0 == 0xE0 && b1|b2 < 0x40 {
				if r := uint16(b)<<12 | b1<<6 | b2; r >= 0x800 {
					cl, size = c.units[r], 3
				}
			}
		}
		if to = follow(base, id, cl); to < stop {
			break
		}
		i, id = i+size, to
	}
	return i, id, to, size
}

// runLanes advances each lane from its start by up to n bytes, as long as all
// follow known transitions on characters of one unit. It returns how far.
func (c *classifier) runLanes(table []stateID, text []byte, starts *[lanes + 1]int, n int, ids *[lanes]stateID) int {
	base := &table[0]
	t0, t1, t2, t3 := text[starts[0]:][:n], text[starts[1]:][:n], text[starts[2]:][:n], text[starts[3]:][:n]
	s0, s1, s2, s3 := ids[0], ids[1], ids[2], ids[3]
	i := 0
	if c.form == kernel.UTF8 {
		for ascii := &c.ascii; i < n; i++ {
			n0, n1 := follow(base, s0, ascii[t0[i]]), follow(base, s1, ascii[t1[i]])
			n2, n3 := follow(base, s2, ascii[t2[i]]), follow(base, s3, ascii[t3[i]])
			if n0 < firstState || n1 < firstState || n2 < firstState || n3 < firstState {
				break
			}
			s0, s1, s2, s3 = n0, n1, n2, n3
		}
	} else {
		le := binary.LittleEndian
		for units := c.units; i < n-1; i += 2 {
			n0, n1 := follow(base, s0, units[le.Uint16(t0[i:i+2])]), follow(base, s1, units[le.Uint16(t1[i:i+2])])
			n2, n3 := follow(base, s2, units[le.Uint16(t2[i:i+2])]), follow(base, s3, units[le.Uint16(t3[i:i+2])])
			if n0 < firstState || n1 < firstState || n2 < firstState || n3 < firstState {
				break
			}
			s0, s1, s2, s3 = n0, n1, n2, n3
		}
	}
	*ids = [lanes]stateID{s0, s1, s2, s3}
	return i
}
