// Package skim passes over text that needs no further look, in one reading.
//
// Watching for a change of encoding and searching for a needle are each faster
// than memory, but one after the other they are not. A Skimmer does the cheap
// half of both in the same loop, so a rare needle costs no more than the fetch.
package skim

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/rarity"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

const (
	anchors = 3
	block   = 128 // bytes that share one verdict

	// reach is how many units of the needle may be anchors. It bounds what is left
	// unskimmed at the end of a text.
	reach = 64

	// bytesPerMiss is the least distance between false candidates, on average, at
	// which skimming still pays; the kernels adapt, and a Skimmer does not.
	bytesPerMiss = 4 << 10
)

// A Skimmer is immutable, so goroutines may share it.
type Skimmer struct {
	finder *kernel.Finder
	size   int
	span   int          // bytes from a position to the end of its furthest anchor
	offset [anchors]int // of each anchor, in bytes
	// Each lane holds its unit as stored, repeated: the anchors' values, their
	// masks, and last the ceiling of each byte of a plain unit.
	lanes [2*anchors + 1]uint32
}

// New returns a Skimmer for the one needle that finder finds, or nil if there
// would be no gain. With ascii, 8-bit text is plain only if it is ASCII.
func New(needle string, finder *kernel.Finder, opts kernel.Options, ascii bool) *Skimmer {
	if !hasKernel() {
		return nil
	}
	return compile(needle, finder, opts, ascii)
}

// An anchor is a unit that every match holds at an offset, but for the bits of mask.
type anchor struct {
	offset, rank int
	value, mask  uint16
}

func compile(needle string, finder *kernel.Finder, opts kernel.Options, ascii bool) *Skimmer {
	choices := anchorsOf(needle, opts)
	if len(choices) == 0 {
		return nil
	}
	slices.SortStableFunc(choices, func(a, b anchor) int { return a.rank - b.rank })
	s := &Skimmer{finder: finder, size: opts.Form.Size()}
	for i := range anchors {
		a := choices[i%len(choices)]
		s.offset[i], s.span = a.offset, max(s.span, a.offset+s.size)
		s.lanes[i], s.lanes[anchors+i] = lane(a.value|a.mask, opts.Form), lane(a.mask, opts.Form)
	}
	switch {
	case s.size == 2:
		s.lanes[2*anchors] = lane(0x08FF, opts.Form)
	case ascii || opts.Fold: // in UTF-8 a letter's other case may have another length
		s.lanes[2*anchors] = lane(utf8.RuneSelf-1, opts.Form)
	default:
		s.lanes[2*anchors] = lane(0xEE, opts.Form)
	}
	return s
}

func anchorsOf(needle string, opts kernel.Options) []anchor {
	var units []uint16
	if opts.Form == kernel.UTF8 {
		for _, b := range []byte(needle[:min(len(needle), reach)]) {
			if opts.Fold && b >= utf8.RuneSelf {
				break
			}
			units = append(units, uint16(b))
		}
	} else if utf8.ValidString(needle) {
		for _, r := range needle {
			if units = utf16.AppendRune(units, r); len(units) >= reach {
				break
			}
		}
	}
	var choices []anchor
	for i, unit := range units {
		if opts.Fold && utf16.IsSurrogate(rune(unit)) {
			break
		}
		a := anchor{offset: i * opts.Form.Size(), value: unit, rank: int(rarity.Unit(unit))}
		if opts.Form == kernel.UTF8 {
			a.rank = int(rarity.Byte(byte(unit)))
		}
		if opts.Fold {
			a.fold(opts.Form)
		}
		choices = append(choices, a)
	}
	return choices
}

// fold makes the anchor pass its other cases, as far as plain text can hold them.
func (a *anchor) fold(form kernel.Form) {
	for _, other := range text.Orbit(nil, rune(a.value)) {
		if other < utf8.RuneSelf || form != kernel.UTF8 && other < 0x900 {
			a.mask |= a.value ^ uint16(other)
			a.rank = max(a.rank, int(rarity.Unit(uint16(other))))
		}
	}
	a.rank += 32 * bits.OnesCount16(a.mask) // each bit lets twice as many through
}

// lane returns unit as it is stored, repeated over four bytes that are read low byte first.
func lane(unit uint16, form kernel.Form) uint32 {
	switch form {
	case kernel.UTF8:
		return uint32(unit) * 0x01010101
	case kernel.UTF16BE:
		unit = bits.ReverseBytes16(unit)
	}
	return uint32(unit) * 0x00010001
}

// Prefix returns a length n of at most limit such that text[:n] is plain and
// holds no whole match, nor the start of one that is plain. Plain means units
// from 1 to 0x8FF in UTF-16, and bytes from 1 to 0xEE in 8-bit text.
func (s *Skimmer) Prefix(st *kernel.State, text []byte, limit int) int {
	limit = min(limit, len(text)-s.span) &^ (s.size - 1)
	// The loop tests the units under its first anchor, so those before are left to here.
	if limit <= 0 || !s.plain(text[:s.offset[0]]) {
		return 0
	}
	at := 0
	for misses := 0; misses <= at/bytesPerMiss+2; misses++ {
		end := at + (limit-at)&^(block-1)
		if at += s.skip(text[at:], end-at); at == end {
			break
		}
		if start, _ := s.finder.Find(st, text[:min(at+block+s.finder.MaxLen(), len(text))], at); start >= 0 ||
			!s.plain(text[at+s.offset[0]:][:block]) {
			break
		}
		at += block
	}
	return at
}

func (s *Skimmer) unit(text []byte) uint32 {
	if s.size == 1 {
		return uint32(text[0])
	}
	return uint32(binary.LittleEndian.Uint16(text))
}

func (s *Skimmer) plain(text []byte) bool {
	ceiling := s.lanes[2*anchors]
	for ; len(text) > 0; text = text[s.size:] {
		if u := s.unit(text); u == 0 || u&0xFF > ceiling&0xFF || u>>8 > ceiling>>8&0xFF {
			return false
		}
	}
	return true
}

// skipPortable returns the offset of the first block of text[:n] that has a
// candidate, or a unit under the first anchor that is not plain; n if none has.
// Text goes on for s.span bytes beyond n, which is a multiple of block.
func (s *Skimmer) skipPortable(text []byte, n int) int {
	width := uint32(1)<<(8*s.size) - 1
	for at := 0; at < n; at += s.size {
		candidate := true
		for i, offset := range s.offset {
			candidate = candidate && (s.unit(text[at+offset:])|s.lanes[anchors+i])&width == s.lanes[i]&width
		}
		if candidate || !s.plain(text[at+s.offset[0]:][:s.size]) {
			return at &^ (block - 1)
		}
	}
	return n
}
