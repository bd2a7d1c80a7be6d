package kernel

import (
	"bytes"
	"math"
	"math/bits"
	"slices"

	"github.com/u16find/u16find/internal/rarity"
)

const (
	// rankedUnits is how many units compete to be an anchor. That many hold
	// rare ones, and preparing a longer needle then costs no more.
	rankedUnits = 96
	// longestPeriod is the longest repeat, in units, whose break is sought
	// before searching. Re-anchoring finds the break in longer ones.
	longestPeriod = 8
	// rareEnough is the rank of one unit in 1,024. So rare a unit starts out as
	// the only anchor, which reads the text as fast as the cache can supply it.
	rareEnough = math.MaxUint8 - 8*rarity.Halving
	// kinship is the handicap of a unit that is next to an anchor or equal to
	// one, since text that has the one tends to have the other.
	kinship = 2 * rarity.Halving
)

// chooseProbes sets the zero p to the one or two anchors that the filter starts
// with. The text then shows, better than a table could, whether it needs more.
func (l *literal) chooseProbes(p *probes) {
	p.setSieve(l)
	if at, period := l.periodBreak(); period > 0 {
		p.add(l, at)
		p.add(l, at-period)
		return
	}

	size := l.form.Size()
	var buffer [rankedUnits]uint8
	ranks := buffer[:min(len(l.shape)/size, rankedUnits)]
	l.rankUnits(ranks, 0)
	first := bytes.IndexByte(ranks, slices.Min(ranks))
	p.add(l, first*size)
	if ranks[first] <= rareEnough || len(ranks) == 1 {
		return
	}

	second, best := 0, math.MaxInt
	chosen := storedIn(l.form, l.shape, first*size)
	for i, r := range ranks {
		rank := int(r)
		if rank >= best || i == first {
			continue
		}
		if i == first-1 || i == first+1 || storedIn(l.form, l.shape, i*size) == chosen {
			rank += kinship
		}
		if rank < best {
			second, best = i, rank
		}
	}
	p.add(l, second*size)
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

// rankUnits estimates how often an anchor passes, on the scale of package
// rarity, for consecutive units from the given offset.
func (l *literal) rankUnits(ranks []uint8, offset int) {
	form, shape := l.form, l.shape[offset:]
	switch {
	case l.mask != nil:
		for i := range ranks {
			at := i * form.Size()
			ranks[i] = rankMasked(form, valueIn(form, shape, at), valueIn(form, l.mask, offset+at))
		}
	case form == UTF8:
		for i := range ranks {
			ranks[i] = rarity.Byte(shape[i])
		}
	default:
		for i := range ranks {
			ranks[i] = rarity.Unit(valueIn(form, shape, 2*i))
		}
	}
}

func rankMasked(form Form, u, mask uint16) uint8 {
	// Clearing the mask's high half leads back from a far-off variant to the
	// letter's own script. There one bit of mask admits the two cases, and each
	// further bit admits other letters too.
	u &^= mask & 0xFF00
	var rank uint8
	for _, variant := range [...]uint16{u, u &^ mask, u &^ (mask & 0x20)} {
		if form == UTF8 {
			rank = max(rank, rarity.Byte(byte(variant)))
		} else {
			rank = max(rank, rarity.Unit(variant))
		}
	}
	strays := max(0, bits.OnesCount8(uint8(mask))-1)
	return uint8(min(int(rank)+strays*rarity.Halving, math.MaxUint8))
}

// rarestMismatch returns the offset of the rarest unit, at or soon after the
// given offset, at which an anchor would have rejected the start of text, or -1.
func (l *literal) rarestMismatch(text []byte, offset int) int {
	size := l.form.Size()
	offset &^= size - 1
	var buffer [rankedUnits / 4]uint8 // fewer than at the start, as this may run often
	ranks := buffer[:min((len(l.shape)-offset)/size, len(buffer))]
	l.rankUnits(ranks, offset)

	anchor, best := -1, math.MaxInt
	for i, rank := range ranks {
		if int(rank) >= best {
			continue
		}
		at := offset + i*size
		u := storedIn(l.form, text, at)
		if l.mask != nil {
			u |= storedIn(l.form, l.mask, at)
		}
		if u != storedIn(l.form, l.shape, at) {
			anchor, best = at, int(rank)
		}
	}
	return anchor
}
