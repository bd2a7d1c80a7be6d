package simd

import "unicode/utf8"

// MaxClassProbes bounds the time that a position can take.
const MaxClassProbes = 8

// firstProbes are tested at every position, and the rest only where those pass.
const firstProbes = 2

// classStep is how many positions a class filter's kernel takes at a time.
const classStep = 32

// A UnitSet is a set of code units that treats all beyond ASCII alike, except that
// it may name single bytes of 8-bit text.
type UnitSet struct {
	ascii [16]byte // bit h of element l stands for the unit h<<4|l
	upper [16]byte // the same, for that byte plus 0x80
	High  bool     // whether it holds all the units beyond ASCII
}

// Add adds the characters from lo to hi.
func (s *UnitSet) Add(lo, hi rune) {
	for r, last := lo, min(hi, utf8.RuneSelf-1); r <= min(last, lo+15); r++ {
		// These are the bits for r, r+16 and so on up to last.
		s.ascii[r&15] |= byte((2<<((last-r)>>4) - 1) << (r >> 4))
	}
	s.High = s.High || hi >= utf8.RuneSelf
}

// AddBytes adds the bytes from lo, which is beyond ASCII, to hi. They stand for no 16-bit unit.
func (s *UnitSet) AddBytes(lo, hi byte) {
	for b := int(lo); b <= int(hi); b++ {
		s.upper[b&15] |= 1 << (b >> 4 & 7)
	}
}

// Join adds the units of other.
func (s *UnitSet) Join(other *UnitSet) {
	for i, members := range other.ascii {
		s.ascii[i] |= members
		s.upper[i] |= other.upper[i]
	}
	s.High = s.High || other.High
}

// Contains reports whether s holds a byte, or a unit that is no byte beyond ASCII.
func (s *UnitSet) Contains(unit uint16) bool {
	if unit >= utf8.RuneSelf {
		return s.High || unit <= 0xFF && s.upper[unit&15]>>(unit>>4&7)&1 != 0
	}
	return s.ascii[unit&15]>>(unit>>4)&1 != 0
}

// setTable is a UnitSet as the kernels read it: its ascii and, for 8-bit text, its
// upper. For 16-bit text the second half has, for each high nibble, the bits that a member
// must find in the first. A unit beyond ASCII finds none.
type setTable = [32]byte

func (s *UnitSet) table(size int) (t setTable) {
	copy(t[:], s.ascii[:])
	if size == 1 {
		for i, members := range s.upper {
			if t[16+i] = members; s.High {
				t[16+i] = 0xFF
			}
		}
		return t
	}
	for nibble := range 8 {
		t[16+nibble] = 1 << nibble
		if !s.High {
			t[24+nibble] = 1
		}
	}
	return t
}

// unitLayout is how the text of a ClassFilter or a Runs is stored.
type unitLayout struct {
	size      int
	bigEndian bool
}

func (l unitLayout) unit(text []byte, at int) uint16 {
	if l.size == 1 {
		return uint16(text[at])
	}
	return unitAt(text, at, l.bigEndian)
}

func (l unitLayout) holds(set *UnitSet, unit uint16) bool {
	if l.size == 2 && unit >= utf8.RuneSelf {
		return set.High
	}
	return set.Contains(unit)
}

// A ClassProbe tests the unit at Offset, in units, from a position.
type ClassProbe struct {
	Offset int
	Set    UnitSet
}

// A ClassFilter finds the places where a few nearby code units each belong to a set,
// such as a digit, a dot and a digit. It is immutable. Unless Available, it is
// slower than an automaton.
type ClassFilter struct {
	unitLayout
	probes        []ClassProbe
	tests         []classTest // at least firstProbes
	behind, ahead int         // the probes' reach, in bytes
}

// classTest is a probe as the kernels read it.
type classTest struct {
	table  setTable
	offset int64 // in bytes
}

// NewClassFilter returns a class filter of up to MaxClassProbes probes, for units of 1 or
// 2 bytes. It is fastest if the first two are seldom passed together.
func NewClassFilter(probes []ClassProbe, size int, bigEndian bool) *ClassFilter {
	s := &ClassFilter{unitLayout: unitLayout{size, bigEndian}, probes: probes, tests: make([]classTest, max(len(probes), firstProbes))}
	var all UnitSet
	all.Add(0, utf8.RuneSelf)
	for p := len(probes); p < firstProbes; p++ {
		s.tests[p].table = all.table(size)
	}
	for p, probe := range probes {
		offset := probe.Offset * size
		s.tests[p] = classTest{probe.Set.table(size), int64(offset)}
		s.behind, s.ahead = max(s.behind, -offset), max(s.ahead, offset)
	}
	return s
}

// Find returns the offset of the first unit at or after from that passes every
// probe, or -1. A probe that falls outside the text is passed.
func (s *ClassFilter) Find(text []byte, from int) int {
	// The kernels can test the positions from i to end.
	step, i, end := classStep*s.size, max(from, s.behind), (len(text)-s.ahead)&-s.size
	if !haveKernels || end-i < step {
		return s.findPortable(text, from, len(text))
	}
	if i > from {
		if at := s.findPortable(text, from, i); at >= 0 {
			return at
		}
	}
	for i < end {
		// The last step may go over positions that have failed already.
		i = min(i, end-step)
		n := min(end-i, perCall) & -step
		var skipped int
		switch {
		case s.size == 1:
			skipped = skipClasses8(&s.tests[0], len(s.tests), &text[i], n)
		case s.bigEndian:
			skipped = skipClasses16BE(&s.tests[0], len(s.tests), &text[i], n)
		default:
			skipped = skipClasses16LE(&s.tests[0], len(s.tests), &text[i], n)
		}
		i += skipped
		if skipped < n {
			return i
		}
	}
	return s.findPortable(text, end, len(text))
}

func (s *ClassFilter) findPortable(text []byte, from, to int) int {
	for i := from; i+s.size <= to; i += s.size {
		if s.passes(text, i) {
			return i
		}
	}
	return -1
}

// passes is the kernels' portable twin, for one position.
func (s *ClassFilter) passes(text []byte, i int) bool {
	for p := range s.probes {
		at := i + s.probes[p].Offset*s.size
		if at >= 0 && at+s.size <= len(text) && !s.holds(&s.probes[p].Set, s.unit(text, at)) {
			return false
		}
	}
	return true
}
