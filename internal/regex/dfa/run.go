package dfa

import (
	"encoding/binary"
	"unsafe"

	"github.com/u16find/u16find/kernel"
)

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

// pairAt returns the two bytes at text+i as little-endian. It is sound where the
// caller has checked that both lie in one slice with text.
func pairAt(text *byte, i int) uint16 {
	return binary.LittleEndian.Uint16((*[2]byte)(unsafe.Add(unsafe.Pointer(text), i))[:])
}

// runLanes advances each lane by up to n bytes, as long as all follow known
// transitions, and returns how far. No lane may be at the start of the text.
func (c *classifier) runLanes(table []stateID, text []byte, at *[lanes]int, ids *[lanes]stateID, n int) int {
	classes, size := c.units, c.form.Size()
	if c.form == kernel.UTF8 {
		classes = c.pairs
	}
	var texts [lanes]*byte
	for k, i := range at {
		// The pair for a unit is the two bytes that end with it.
		texts[k] = &text[i+size-2 : i+n][0]
	}
	done := lockstep(&table[0], classes, &texts, ids, n, size)
	for k := range at {
		if at[k] += done; done > 0 && c.form == kernel.UTF8 && startsPair(text[at[k]-1]) {
			at[k]--
		}
	}
	return done
}

func lockstep(table *stateID, classes *[1 << 16]uint16, texts *[lanes]*byte, ids *[lanes]stateID, n, size int) int {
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
