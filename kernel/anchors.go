package kernel

import (
	"math"
	"math/bits"

	"github.com/u16find/u16find/internal/rarity"
)

const (
	// rankedUnits is how many units compete to be an anchor. That many hold
	// rare ones, and preparing a longer needle then costs no more.
	rankedUnits = 96
	// longestPeriod is the longest repeat, in units, whose break is sought
	// before searching. Re-anchoring finds the break in longer ones.
	longestPeriod = 8
	// enoughHalvings ends the choice of anchors once one position in 2^13 is
	// expected to pass: another anchor would cost more than it saved.
	enoughHalvings = 13
	// kinship is the handicap of a unit that is next to an anchor or equal to
	// one, since text that has the one tends to have the other.
	kinship = 2 * rarity.Halving
)

// chooseProbes picks the anchors that the filter starts with.
func (l *literal) chooseProbes() (p probes) {
	if at, period := l.periodBreak(); period > 0 {
		p.add(l, at)
		p.add(l, at-period)
		return p
	}

	const taken = math.MaxInt16
	size := l.form.Size()
	var buffer [rankedUnits]int16
	ranks := buffer[:min(len(l.shape)/size, rankedUnits)]
	for i := range ranks {
		ranks[i] = int16(l.rank(i * size))
	}
	for rareness := 0; ; {
		best := 0
		for i, rank := range ranks {
			if rank < ranks[best] {
				best = i
			}
		}
		p.add(l, best*size)
		// The top rank stands for one unit in four, which is two halvings.
		rareness += max(0, math.MaxUint8+2*rarity.Halving-int(ranks[best]))
		if rareness >= enoughHalvings*rarity.Halving || int(p.count) == min(len(ranks), maxProbes) {
			return p
		}
		ranks[best] = taken
		chosen := storedIn(l.form, l.shape, best*size)
		for i, rank := range ranks {
			if rank != taken && (i == best-1 || i == best+1 || storedIn(l.form, l.shape, i*size) == chosen) {
				ranks[i] += kinship
			}
		}
	}
}

// periodBreak looks for a needle that repeats itself for most of its length and
// then stops. It returns the offset of the unit that breaks the repeat and the
// period, both in bytes, or zeros. That unit differs from the one a period
// before it, so the pair passes nowhere in a text that keeps repeating.
func (l *literal) periodBreak() (at, period int) {
	const repeats = 4 // ordinary words repeat a letter or a syllable fewer times
	size := l.form.Size()
	for period = size; period <= longestPeriod*size && repeats*period < len(l.shape); period += size {
		at = period + commonPrefix(l.shape, l.shape[period:])&^(size-1)
		if at < len(l.shape) && at >= max(repeats*period, len(l.shape)/2) {
			return at, period
		}
	}
	return 0, 0
}

// rank estimates how often an anchor at the given offset passes, on the scale
// of package rarity.
func (l *literal) rank(offset int) int {
	u := valueIn(l.form, l.shape, offset)
	if l.mask == nil {
		return l.rankUnit(u)
	}
	// Clearing the mask's high half leads back from a far-off variant to the
	// letter's own script. There one bit of mask admits the two cases, and each
	// further bit admits other letters too.
	mask := valueIn(l.form, l.mask, offset)
	u &^= mask & 0xFF00
	strays := max(0, bits.OnesCount8(uint8(mask))-1)
	return max(l.rankUnit(u), l.rankUnit(u&^mask), l.rankUnit(u&^(mask&0x20))) + strays*rarity.Halving
}

func (l *literal) rankUnit(u uint16) int {
	if l.form == UTF8 {
		return int(rarity.Byte(byte(u)))
	}
	return int(rarity.Unit(u))
}

// rarestMismatch returns the offset of the rarest unit, from the given offset
// on, at which an anchor would have rejected the start of text, or -1.
func (l *literal) rarestMismatch(text []byte, offset int) int {
	size := l.form.Size()
	offset &^= size - 1
	best, bestRank := -1, math.MaxInt
	for i := offset; i < min(len(l.shape), offset+rankedUnits*size); i += size {
		u := storedIn(l.form, text, i)
		if l.mask != nil {
			u |= storedIn(l.form, l.mask, i)
		}
		if u == storedIn(l.form, l.shape, i) {
			continue
		}
		if rank := l.rank(i); rank < bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}
