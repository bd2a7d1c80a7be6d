package rival

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/kernel"
)

const (
	// A proof spares the search of its input and, besides, as much work as to search
	// this many bytes.
	proofSaving = 64 << 10
	proofCredit = 1 << 20
)

// An Absence proves that an input has no match without asking what it is. It is for one
// goroutine, and has one of two arguments:
//
//   - However ASCII is read or mended, and in whichever byte order, its bytes stand in
//     a row with no, one or three NULs between them.
//   - Most other needles have, in every spelling, a byte that ASCII text lacks.
type Absence struct {
	plan *Plan
	// By the size of a unit. There are none for the second argument.
	finders [5]*literal.Finder
	states  [5]literal.State
	foreign simd.ByteSet
	backoff prefilter.Backoff
}

// NewAbsence returns an Absence for p, or nil if neither argument holds for its needles.
func (p *Plan) NewAbsence() *Absence {
	spec := p.Spec()
	if !p.on || spec.Algorithm != kernel.Auto || spec.Bytes || len(p.List) == 0 || len(p.List) > match.MaxSpaced {
		return nil
	}
	a := &Absence{plan: p}
	if a.finders[1] = p.Spaced(1); a.finders[1] != nil {
		return a
	}
	if slices.ContainsFunc(p.List, p.mayBeInASCII) {
		return nil
	}
	a.foreign.AddRange(0, '\t'-1)
	a.foreign.Add(codepage.Shift[0])
	a.foreign.AddRange(utf8.RuneSelf, 0xFF)
	return a
}

// mayBeInASCII reports whether a needle could be in ASCII text, as 8-bit text or as UTF-16.
func (p *Plan) mayBeInASCII(needle string) bool {
	var room [4]rune
	inASCII := func(r rune) bool { return r >= '\t' && r < utf8.RuneSelf }
	narrow, wide := true, true
	for _, r := range needle {
		cases := p.Cases(room[:0], r)
		narrow = narrow && slices.Min(cases) < utf8.RuneSelf
		wide = wide && slices.ContainsFunc(cases, func(c rune) bool { return inASCII(c>>8) && inASCII(c&0xFF) })
	}
	return narrow || wide
}

// Proves reports whether data, which is a whole input, surely has no match in any
// reading. It stops trying for a while where most inputs have one.
func (a *Absence) Proves(data []byte) bool {
	if a.backoff.Level() > 0 {
		a.backoff.Advance(len(data))
		return false
	}
	if a.finders[1] == nil {
		return a.foundNothing(data, a.foreign.Index(data))
	}
	// The likeliest spacing goes first, and the others only if data could hold them.
	switch body, marked := bytes.CutPrefix(data, []byte("\xFF\xFE")); {
	case simd.PlainUnits(body, 0xFF, false) == len(body): // every other byte is NUL, and no other is
		return a.lacks(data, 2)
	case marked && len(data) > proofSaving: // its search takes fewer passes
		return false
	}
	return a.lacks(data, 1) && (bytes.IndexByte(data, 0) < 0 || a.lacks(data, 2) && a.lacks(data, 4))
}

// lacks reports whether data has no needle with its characters so many bytes apart.
func (a *Absence) lacks(data []byte, spacing int) bool {
	if a.finders[spacing] == nil {
		a.finders[spacing] = a.plan.Spaced(spacing)
	}
	start, _ := a.finders[spacing].Find(&a.states[spacing], data, 0)
	return a.foundNothing(data, start)
}

// foundNothing accounts for a pass over data, which has stopped at an offset or is -1.
func (a *Absence) foundNothing(data []byte, at int) bool {
	if at >= 0 {
		a.backoff.Spend(at, proofCredit)
		return false
	}
	a.backoff.Advance(len(data)/2 + proofSaving)
	return true
}
