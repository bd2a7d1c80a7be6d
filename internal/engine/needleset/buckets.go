package needleset

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

const (
	bucketCount = prefilter.MaxRows

	// maxTeddyKeys is where the buckets are too full to filter prose. Smaller
	// sets that fare badly move to the hashed filter as they run.
	maxTeddyKeys = 96
)

// A column is the nibbles that may be found at one offset of a match.
type column struct{ low, high uint16 }

// anything is the column past the end of a key.
var anything = column{0xFFFF, 0xFFFF}

func (c column) union(d column) column { return column{c.low | d.low, c.high | d.high} }

// A shape holds the columns of a key, or of all the keys in a bucket.
type shape [reach]column

func (s *shape) union(t *shape) (u shape) {
	for i := range u {
		u[i] = s[i].union(t[i])
	}
	return u
}

// breadth estimates how many strings pass the first few columns after skip, of
// the union of s and t.
func (s *shape) breadth(t *shape, skip int) int {
	const alphabet = 32 // about as many lanes as are common in any one text
	total := 1
	for i := skip; i < skip+simd.MaxProbes; i++ {
		c := s[i].union(t[i])
		total *= min(alphabet, bits.OnesCount16(c.low)*bits.OnesCount16(c.high))
	}
	return total
}

// A planner chooses buckets and probes.
type planner struct {
	opts    Options
	columns int          // in the longest key
	shares  [256]float32 // of the commonest unit in the keys with each lane
	buckets []shape
}

func newTeddy(keys []string, skip int, opts Options) *simd.Teddy {
	p := planner{opts: opts, buckets: make([]shape, min(len(keys), bucketCount))}
	shapes := make([]shape, len(keys))
	for i, key := range keys {
		shapes[i] = p.shapeOf(key)
	}
	// Broad keys, which are the short ones, get first pick of the empty buckets.
	slices.SortStableFunc(shapes, func(a, b shape) int { return cmp.Compare(b.breadth(&b, skip), a.breadth(&a, skip)) })
	for i := range shapes {
		best, least := i, math.MaxInt
		if len(keys) > bucketCount {
			for j := range p.buckets {
				bucket := &p.buckets[j]
				if growth := bucket.breadth(&shapes[i], skip) - bucket.breadth(bucket, skip); growth < least {
					best, least = j, growth
				}
			}
		}
		p.buckets[best] = p.buckets[best].union(&shapes[i])
	}
	return p.teddy(p.chooseOffsets())
}

// shapeOf leaves out the cases of a letter that are longer than its folded one;
// Set.longLetters finds those.
func (p *planner) shapeOf(key string) (s shape) {
	var buffer [4]uint16
	var orbit [4]rune
	n := 0
	for key != "" && n < reach {
		units, r, rest := p.opts.cut(buffer[:0], key)
		p.add(&s, n, units)
		width := len(units)
		if p.opts.Fold && r >= 0 {
			for _, member := range text.Orbit(orbit[:0], r)[1:] {
				units = p.opts.appendUnits(buffer[:0], member)
				if len(units) == width {
					p.add(&s, n, units)
				}
			}
		}
		key, n = rest, min(n+width, reach)
	}
	p.columns = max(p.columns, n)
	for ; n < reach; n++ {
		s[n] = anything
	}
	return s
}

func (p *planner) add(s *shape, at int, units []uint16) {
	for i, u := range units[:min(len(units), reach-at)] {
		lane := byte(u)
		s[at+i] = s[at+i].union(column{1 << (lane & 15), 1 << (lane >> 4)})
		if p.opts.wide() {
			p.shares[lane] = max(p.shares[lane], prefilter.UnitShare(u))
		}
	}
}

// chance estimates how often a lane of text passes c.
func (p *planner) chance(c column) float32 {
	if c == anything {
		return 1
	}
	var sum float32
	for high := c.high; high != 0; high &= high - 1 {
		for low := c.low; low != 0; low &= low - 1 {
			lane := byte(bits.TrailingZeros16(high)<<4 | bits.TrailingZeros16(low))
			sum += cmp.Or(p.shares[lane], prefilter.ByteShare(lane))
		}
	}
	return min(1, sum)
}

// chooseOffsets picks the columns to probe, at least one.
func (p *planner) chooseOffsets() []int {
	offsets, chances := make([]int, p.columns), make([]float32, 0, p.columns*len(p.buckets))
	for i := range offsets {
		offsets[i] = i
		for b := range p.buckets {
			chances = append(chances, p.chance(p.buckets[b][i]))
		}
	}
	picked, _ := prefilter.Pick(make([]int, simd.MaxProbes), offsets, chances)
	if len(picked) == 0 {
		return offsets[:1]
	}
	return picked
}

// teddy makes a probe for each of the given columns.
func (p *planner) teddy(offsets []int) *simd.Teddy {
	t := &simd.Teddy{Wide: p.opts.wide()}
	for i := range t.Probes {
		probe, lane := &t.Probes[i], offsets[min(i, len(offsets)-1)]
		probe.Offset = int64(lane*p.opts.Form.Size() + p.opts.laneOffset())
		for b := range p.buckets {
			c := p.buckets[b][lane]
			for nibble := range 16 {
				probe.Low[nibble] |= uint8(c.low>>nibble&1) << b
				probe.High[nibble] |= uint8(c.high>>nibble&1) << b
			}
		}
	}
	return t
}
