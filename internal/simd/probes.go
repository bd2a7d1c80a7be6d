package simd

// A Shape is what every match of a needle looks like: each byte of it, ORed with
// the same byte of Mask, equals that of Value.
type Shape struct {
	Size  int // bytes in a code unit: 1 or 2
	Value []byte
	Mask  []byte // nil for none
}

// lane returns the unit of b at the given offset, repeated over four bytes.
func (s *Shape) lane(b []byte, offset int) uint32 {
	switch {
	case b == nil:
		return 0
	case s.Size == 1:
		return uint32(b[offset]) * 0x01010101
	}
	return uint32(unitAt(b, offset, false)) * 0x00010001
}

// MaxProbes is the most anchors that a filter compares. Four leave one position
// in 256 of a four-letter text, and each costs a load per vector.
const MaxProbes = 4

// Probes is the filter for one needle. A position passes if each of a few units
// after it, the anchors, agrees with the needle's [Shape].
type Probes struct {
	// The assembly depends on this layout.
	offset      [MaxProbes]int    // in bytes
	value, mask [MaxProbes]uint32 // the stored unit, repeated

	count  uint8
	wide   bool // units are 16 bits
	masked bool // some mask is not zero
}

// Reset makes p a filter for s that has no anchor yet.
func (p *Probes) Reset(s *Shape) { *p = Probes{wide: s.Size == 2} }

// Add makes the unit at the given offset of s one more anchor.
func (p *Probes) Add(s *Shape, offset int) {
	p.count++
	p.Put(int(p.count)-1, s, offset)
}

// Put makes the unit at the given offset of s anchor i.
func (p *Probes) Put(i int, s *Shape, offset int) {
	p.offset[i], p.value[i], p.mask[i] = offset, s.lane(s.Value, offset), s.lane(s.Mask, offset)
	p.masked = p.mask != [MaxProbes]uint32{}
}

// Offsets returns where the anchors are, in bytes.
func (p *Probes) Offsets() []int { return p.offset[:p.count] }

func (p *Probes) size() int {
	if p.wide {
		return 2
	}
	return 1
}

// probeWindow is the fewest positions, in bytes, that a vector kernel needs: its
// last window reaches back, even before from, but not before 0.
const probeWindow = 64

// Next returns the first position in [from, until) that passes, or until. Both
// are on unit boundaries, and every anchor of the position before until lies in text.
func (p *Probes) Next(text []byte, from, until int) int {
	var found [1]int
	for from < until {
		var n int
		n, from = p.Collect(found[:], text, from, until)
		if n > 0 {
			return found[0]
		}
	}
	return until
}

// Collect is Next for as many positions as fit in found, given from < until. It
// returns how many there are, and where to go on: it may stop before until.
func (p *Probes) Collect(found []int, text []byte, from, until int) (n, next int) {
	if until < probeWindow || !haveKernels {
		return p.collectPortable(found, text, from, until)
	}
	until = from + min(until-from, perCall)
	room := collect(p, &text[0], from, until, &found[0], len(found))
	if room > 0 {
		return len(found) - room, until
	}
	return len(found), found[len(found)-1] + p.size()
}

func (p *Probes) collectPortable(found []int, text []byte, from, until int) (n, next int) {
	for n < len(found) && from < until {
		from = p.nextPortable(text, from, until)
		if from < until {
			found[n] = from
			n, from = n+1, from+p.size()
		}
	}
	return n, from
}
