package literal

import (
	"github.com/u16find/u16find/internal/engine/prefilter"
)

const (
	// rankedUnits is how many units compete to be an anchor. That many hold
	// rare ones, and preparing a longer needle then costs no more.
	rankedUnits = 64
	// longestPeriod is the longest repeat, in units, whose break is sought
	// before searching. Re-anchoring finds the break in longer ones.
	longestPeriod = 8
	// So rare a unit starts out as the only anchor, which reads the text as fast
	// as the cache can supply it.
	rareEnough = 1.0 / 1024
)

// chooseProbes sets the one or two anchors that the filter starts with. The text
// then shows, better than a table could, whether it needs more.
func (l *literal) chooseProbes() {
	p := &l.probes
	p.Reset(&l.shape)
	if at, period := l.periodBreak(); period > 0 {
		p.Add(&l.shape, at)
		p.Add(&l.shape, at-period)
		return
	}
	var buffer [2]int
	for _, offset := range l.pickAnchors(buffer[:]) {
		p.Add(&l.shape, offset)
		if l.shareAt(offset) <= rareEnough {
			break
		}
	}
}

// pickAnchors returns the offsets of the most telling units: at least one, and as
// many as fit in dst.
func (l *literal) pickAnchors(dst []int) []int {
	var units [rankedUnits]int
	var shares [rankedUnits]float32
	n := min(len(l.shape.Value)/l.shape.Size, rankedUnits)
	for i := range n {
		units[i], shares[i] = i, l.shareAt(i*l.shape.Size)
	}
	dst, _ = prefilter.Pick(dst, units[:n], shares[:n])
	if len(dst) == 0 {
		return append(dst, 0)
	}
	for i := range dst {
		dst[i] *= l.shape.Size
	}
	return dst
}

// shareAt estimates how much text passes an anchor at the given offset.
func (l *literal) shareAt(offset int) float32 {
	var mask uint32
	if l.shape.Mask != nil {
		mask = l.form.Unit(l.shape.Mask[offset:])
	}
	return prefilter.MaskedShare(l.form, uint16(l.form.Unit(l.shape.Value[offset:])), uint16(mask))
}

// periodBreak looks for a needle that repeats itself for most of its length and
// then stops. It returns the offset of the unit that breaks the repeat and the
// period, both in bytes, or zeros. That unit differs from the one a period
// before it, so the pair passes nowhere in a text that keeps repeating.
func (l *literal) periodBreak() (at, period int) {
	const repeats = 4 // ordinary words repeat a letter or a syllable fewer times
	size, needle := l.shape.Size, l.shape.Value
	for period = size; period <= longestPeriod*size && repeats*period < len(needle); period += size {
		at = period + commonPrefix(needle, needle[period:])&^(size-1)
		if at < len(needle) && at >= max(repeats*period, len(needle)/2) {
			return at, period
		}
	}
	return 0, 0
}

// rarestMismatch returns the offset of the rarest unit, at or soon after the
// given offset, at which an anchor would have rejected the start of data, or -1.
func (l *literal) rarestMismatch(data []byte, offset int) int {
	const units = rankedUnits / 4 // fewer than at the start, as this may run often
	offset = l.form.Whole(offset)
	anchor, least := -1, float32(1)
	for at := offset; at < min(len(l.shape.Value), offset+units*l.shape.Size); at += l.shape.Size {
		u := storedIn(l.form, data, at)
		if l.shape.Mask != nil {
			u |= storedIn(l.form, l.shape.Mask, at)
		}
		if u == storedIn(l.form, l.shape.Value, at) {
			continue
		}
		if share := l.shareAt(at); share <= least {
			anchor, least = at, share
		}
	}
	return anchor
}
