package simd

import (
	"math/bits"
	"unicode/utf8"
)

const (
	maskUnits = 64
	// A call's cost is lost in this many masks, and little is wasted after a find.
	masksPerCall = 8
)

// unitMasks has a bit for each unit of a stretch of text.
type unitMasks struct {
	members [masksPerCall]uint64
	// trailing marks the continuation bytes of UTF-8. It stays empty in 16-bit text.
	trailing [masksPerCall]uint64
}

// A Runs finds the runs of at least some number of characters from a set. It is
// immutable. Unless Available, it is slower than an automaton.
type Runs struct {
	unitLayout
	set   UnitSet
	table setTable
	least int
	// uncounted is all ones if continuation bytes add nothing to a run's length.
	uncounted uint64
	// shifts erode a mask until only the starts of least set bits in a row are left.
	shifts [6]uint8
}

// NewRuns returns a search for least or more characters of set in a row, in units
// of 1 or 2 bytes. Each unit counts as a character, except that with multibyte
// the continuation bytes of UTF-8 do not.
func NewRuns(set UnitSet, least, size int, bigEndian, multibyte bool) *Runs {
	r := &Runs{unitLayout: unitLayout{size, bigEndian}, set: set, table: set.table(size), least: least}
	if multibyte {
		r.uncounted = ^uint64(0)
	}
	covered := 1
	for i := range r.shifts {
		shift := min(covered, min(least, maskUnits)-covered)
		r.shifts[i] = uint8(shift)
		covered += shift
	}
	return r
}

// Find returns the offset of the first long enough run in text[from:], or -1.
func (r *Runs) Find(text []byte, from int) int {
	var masks unitMasks
	start, length := 0, 0 // of the run that reaches base, in units from from and in characters
	units := (len(text) - from) >> (r.size - 1)
	for base, room := 0, 2; base < units; room = masksPerCall {
		count := r.classify(&masks, text[from+base*r.size:], min(units-base, room*maskUnits))
		for i, members := range masks.members[:count] {
			counted := members &^ (masks.trailing[i] & r.uncounted)
			gaps := ^members
			length += bits.OnesCount64(counted & (gaps - 1) &^ gaps)
			if length >= r.least {
				return from + start*r.size
			}
			if gaps != 0 {
				if starts := r.erode(members); starts != 0 {
					if at := r.firstLong(starts, members, counted); at >= 0 {
						return from + (base+at)*r.size
					}
				}
				last := bits.Len64(gaps)
				start, length = base+last, bits.OnesCount64(counted>>1>>((last-1)&63))
			}
			base += maskUnits
		}
	}
	return -1
}

// erode keeps the members that begin least of them in a row.
func (r *Runs) erode(members uint64) uint64 {
	members &= members >> (r.shifts[0] & 63)
	members &= members >> (r.shifts[1] & 63)
	members &= members >> (r.shifts[2] & 63)
	members &= members >> (r.shifts[3] & 63)
	members &= members >> (r.shifts[4] & 63)
	return members & (members >> (r.shifts[5] & 63))
}

// firstLong returns the first of starts whose run holds enough counted units, or -1.
func (r *Runs) firstLong(starts, members, counted uint64) int {
	for starts != 0 {
		// The carry clears the run.
		run := members &^ (members + starts&-starts)
		if bits.OnesCount64(run&counted) >= r.least {
			return bits.TrailingZeros64(starts)
		}
		starts &^= run
	}
	return -1
}

// classify fills masks for some of the first units of text, at least one, and
// returns how many masks that took. Only the text's last mask can be part full.
func (r *Runs) classify(masks *unitMasks, text []byte, units int) int {
	count := units / maskUnits
	switch n := count * maskUnits * r.size; {
	case !haveKernels || count == 0:
		r.classifyPortable(masks, text, min(units, maskUnits))
		return 1
	case r.size == 1:
		classify8(masks, &r.table, &text[0], n)
	case r.bigEndian:
		classify16BE(masks, &r.table, &text[0], n)
	default:
		classify16LE(masks, &r.table, &text[0], n)
	}
	return count
}

// classifyPortable is the kernels' twin, for one mask.
func (r *Runs) classifyPortable(masks *unitMasks, text []byte, units int) {
	var members, trailing uint64
	for i := range units {
		unit := r.unit(text, i*r.size)
		if r.holds(&r.set, unit) {
			members |= 1 << i
		}
		if r.size == 1 && !utf8.RuneStart(byte(unit)) {
			trailing |= 1 << i
		}
	}
	masks.members[0], masks.trailing[0] = members, trailing
}
