package literal

import (
	"math"

	"github.com/u16find/u16find/internal/text"
)

// bucket maps a unit to its entry in Horspool's table. Adding the halves keeps
// the letters of one script apart in either byte order.
func bucket(u uint16) uint8 { return uint8(u + u>>8) }

// shifts returns Horspool's table: by how many units a window as long as the
// shortest match may move, given its last unit. A shift that is too small is
// still correct, so large ones are cut to a byte.
func (l *literal) shifts() *[256]uint8 {
	size := l.form.Size()
	last := len(l.shape.Value) - size
	shift := new([256]uint8)
	for i := range shift {
		shift[i] = uint8(min(len(l.shape.Value)/size, math.MaxUint8))
	}
	// occurs notes that the units of b may start at any offset in [lo, hi].
	occurs := func(b []byte, lo, hi int) {
		for i := 0; i < len(b) && lo+i < last; i += size {
			entry := &shift[bucket(storedIn(l.form, b, i))]
			*entry = uint8(min(int(*entry), max(1, (last-hi-i)/size)))
		}
	}
	f := l.folded
	if f == nil {
		occurs(l.shape.Value, 0, 0)
		return shift
	}

	occurs([]byte(f.head), 0, 0)
	lo, hi := len(f.head), len(f.head)
	for _, r := range f.runes {
		all := spell(l.form, r)
		for i := range all.count {
			occurs(all.at(i), lo, hi)
		}
		lo, hi = lo+len(all.at(0)), hi+all.longest
	}
	occurs([]byte(f.tail), lo, hi)
	return shift
}

// horspool searches by Boyer-Moore-Horspool.
func (l *literal) horspool(data []byte, from, until int) (start, end int) {
	switch {
	case l.folded != nil:
		size := l.form.Size()
		for pos := from; pos < until; {
			if end := l.folded.matchAt(data, pos); end >= 0 {
				return pos, end
			}
			pos += size * int(l.shift[bucket(storedIn(l.form, data, pos+len(l.shape.Value)-size))])
		}
		return -1, -1
	case l.form == text.UTF8:
		return l.span(horspoolUnits[byte](data, l.shape.Value, l.shift, from, until))
	}
	return l.span(horspoolUnits[uint16](data, l.shape.Value, l.shift, from, until))
}

func horspoolUnits[T unit](data, needle []byte, shift *[256]uint8, from, until int) int {
	last := len(needle) - sizeOf[T]()
	want := stored[T](needle, last)
	for pos := from; pos < until; {
		u := stored[T](data, pos+last)
		if u == want && string(data[pos:pos+last]) == string(needle[:last]) {
			return pos
		}
		pos += sizeOf[T]() * int(shift[bucket(uint16(u))])
	}
	return -1
}
