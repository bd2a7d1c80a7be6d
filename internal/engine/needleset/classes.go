package needleset

import (
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// newCaseMap joins the lanes that stand at the same place in two cases of one of
// the letters. Cases of different lengths are left to Set.longLetters.
func newCaseMap(letters []rune, opts Options) simd.LaneMap {
	m := simd.LaneMap{Wide: opts.wide(), BigEndian: opts.Form.BigEndian()}
	last := func(lane byte) byte {
		for m.Of(lane) != lane {
			lane = m.Of(lane)
		}
		return lane
	}
	var a, b [4]uint16
	var orbit [4]rune
	for _, letter := range letters {
		folded := opts.appendUnits(a[:0], letter)
		for _, member := range text.Orbit(orbit[:0], letter)[1:] {
			if units := opts.appendUnits(b[:0], member); len(units) == len(folded) {
				for i, u := range units {
					m.Set(last(byte(u)), last(byte(folded[i])))
				}
			}
		}
	}
	for lane := range 256 {
		m.Set(byte(lane), last(byte(lane)))
	}
	return m
}
