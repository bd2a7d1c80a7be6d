package prefilter

import "slices"

// MaxRows is the most alternatives that a filter can tell apart: the bits of a byte.
const MaxRows = 8

// Pick chooses anchors one by one, each to let the least text through, until
// picked is full or no other would help. It returns their indexes in offsets, the
// most telling first, and the fraction of positions expected to pass them all.
//
// Offsets says where each possible anchor lies, in units. A position passes if
// some row does, which is one needle or a group of them. With rows of those,
// shares[i*rows+r] is the fraction of text that anchor i passes for row r. Pick
// overwrites shares.
func Pick(picked, offsets []int, shares []float32) (_ []int, passing float32) {
	picked = picked[:0]
	if len(offsets) == 0 {
		return picked, 1
	}
	rows := len(shares) / len(offsets)
	passes := [MaxRows]float32{1, 1, 1, 1, 1, 1, 1, 1}
	passing = float32(rows)
	for len(picked) < cap(picked) {
		best := -1
		for i := range offsets {
			var total float32
			for r, share := range shares[i*rows:][:rows] {
				total += passes[r] * share
			}
			if total < passing && !slices.Contains(picked, i) {
				best, passing = i, total
			}
		}
		if best < 0 {
			break
		}
		picked = append(picked, best)
		for r, share := range shares[best*rows:][:rows] {
			passes[r] *= share
		}
		for i, offset := range offsets {
			if offset == offsets[best]-1 || offset == offsets[best]+1 {
				for r := range rows {
					shares[i*rows+r] = besideAnother(shares[i*rows+r])
				}
			}
		}
	}
	return picked, min(passing, 1)
}
