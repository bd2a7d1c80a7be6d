// Package sieve finds the places in a text where a few nearby code units each
// belong to a set, such as a digit, a dot and a digit. It filters for patterns
// that have no rare literal.
package sieve

import (
	"unicode/utf8"

	"github.com/u16find/u16find/kernel"
)

// MaxProbes is as many sets as the vector registers hold.
const MaxProbes = 4

const (
	// vectorUnits is how many positions a kernel tests at once.
	vectorUnits = 32
	// maxCall bounds the bytes of one call, since assembly is not pre-empted.
	maxCall = 256 << 10
)

// Set is a set of code units that treats all beyond ASCII alike.
type Set struct {
	ascii [16]byte // bit h of element l stands for the unit h<<4|l
	High  bool     // whether it holds the units beyond ASCII
}

// Add adds the characters from lo to hi.
func (s *Set) Add(lo, hi rune) {
	for r := lo; r <= min(hi, utf8.RuneSelf-1); r++ {
		s.ascii[r&15] |= 1 << (r >> 4)
	}
	s.High = s.High || hi >= utf8.RuneSelf
}

// Contains reports whether s holds unit.
func (s *Set) Contains(unit uint16) bool {
	if unit >= utf8.RuneSelf {
		return s.High
	}
	return s.ascii[unit&15]>>(unit>>4)&1 != 0
}

// Probe tests the unit at Offset, in units, from a position.
type Probe struct {
	Offset int
	Set    Set
}

// table is a set as the kernels read it: the complement of Set.ascii, then 16
// bytes that are 0x80 if units beyond ASCII are rejected.
type table = [32]byte

// Sieve is an immutable search for positions that pass some probes.
type Sieve struct {
	form   kernel.Form
	probes []Probe
	// All in bytes.
	offsets       [MaxProbes]int
	behind, ahead int
	tables        [MaxProbes]table
}

// New returns a sieve of up to MaxProbes probes.
func New(probes []Probe, form kernel.Form) *Sieve {
	s := &Sieve{form: form, probes: probes}
	for p, probe := range probes {
		offset := probe.Offset * form.Size()
		s.offsets[p], s.behind, s.ahead = offset, max(s.behind, -offset), max(s.ahead, offset)
		for i, members := range probe.Set.ascii {
			if s.tables[p][i] = ^members; !probe.Set.High {
				s.tables[p][16+i] = 0x80
			}
		}
	}
	return s
}

// Find returns the offset of the first unit at or after from that passes every
// probe, or -1. A probe that falls outside the text is passed.
func (s *Sieve) Find(text []byte, from int) int {
	size := s.form.Size()
	for i := from; i+size <= len(text); {
		n := min(len(text)-s.ahead-i, maxCall) & -(vectorUnits * size)
		if Fast() && i >= s.behind && n > 0 {
			skipped := s.sift(&text[i], n)
			if i += skipped; skipped < n {
				return i
			}
			continue
		}
		if s.passes(text, i) {
			return i
		}
		i += size
	}
	return -1
}

// passes is the kernels' portable twin, for one position.
func (s *Sieve) passes(text []byte, i int) bool {
	for p := range s.probes {
		at := i + s.offsets[p]
		if at < 0 || at+s.form.Size() > len(text) {
			continue
		}
		unit := uint16(text[at])
		switch s.form {
		case kernel.UTF16LE:
			unit |= uint16(text[at+1]) << 8
		case kernel.UTF16BE:
			unit = unit<<8 | uint16(text[at+1])
		}
		if !s.probes[p].Set.Contains(unit) {
			return false
		}
	}
	return true
}
