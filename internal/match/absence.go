package match

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	engine "github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

const (
	// maxAbsent is the most needles whose absence is worth proving. Beyond it, most
	// inputs hold one.
	maxAbsent = 64

	// A proof spares the search of its input and, besides, as much work as to search
	// this many bytes.
	proofSaving = 64 << 10
	proofCredit = 1 << 20
)

// spacings are how far apart the characters of ASCII are, in 8-, 16- and 32-bit text.
var spacings = [...]int{narrowSpacing: 1, wideSpacing: 2, widestSpacing: 4}

const (
	narrowSpacing = iota
	wideSpacing
	widestSpacing
)

// spacedFinders finds a core of each needle, at each spacing.
type spacedFinders [len(spacings)]func() *engine.Finder

// An Absence proves that an input has no match without asking what it is. It is for one
// goroutine, and has one of two arguments:
//
//   - However ASCII is read or mended, and in whichever byte order, its bytes stand in
//     a row with no, one or three NULs between them.
//   - Most other needles have, in every spelling, a byte that ASCII text lacks.
type Absence struct {
	finders *spacedFinders // nil for the second argument
	states  [len(spacings)]engine.State
	foreign simd.ByteSet
	backoff prefilter.Backoff
}

// NewAbsence returns an Absence for p, or nil if neither argument holds for its needles.
func (p *Pattern) NewAbsence() *Absence {
	a := &Absence{finders: p.spaced()}
	if a.finders != nil {
		return a
	}
	if !p.hasFewUsualNeedles() || slices.ContainsFunc(p.needles, p.mayBeInASCII) {
		return nil
	}
	a.foreign.AddRange(0, '\t'-1)
	a.foreign.Add(codepage.Shift[0])
	a.foreign.AddRange(utf8.RuneSelf, 0xFF)
	return a
}

func (p *Pattern) hasFewUsualNeedles() bool {
	usual := p.spec.Forced == charset.Auto && p.spec.Algorithm == kernel.Auto && p.narrow == nil
	return usual && len(p.needles) > 0 && len(p.needles) <= maxAbsent
}

// mayBeInASCII reports whether a needle could be in ASCII text, as 8-bit text or as UTF-16.
func (p *Pattern) mayBeInASCII(needle string) bool {
	var room [4]rune
	inASCII := func(r rune) bool { return r >= '\t' && r < utf8.RuneSelf }
	narrow, wide := true, true
	for _, r := range needle {
		cases := p.casesOf(room[:0], r)
		narrow = narrow && slices.Min(cases) < utf8.RuneSelf
		wide = wide && slices.ContainsFunc(cases, func(c rune) bool { return inASCII(c>>8) && inASCII(c&0xFF) })
	}
	return narrow || wide
}

func (p *Pattern) newSpacedFinders() *spacedFinders {
	if !p.hasFewUsualNeedles() || !p.asciiNeedles() {
		return nil
	}
	var cores [len(spacings)][]string
	for _, needle := range p.needles {
		core := p.steadyCore(needle)
		if core == "" {
			return nil
		}
		for i, spacing := range spacings {
			cores[i] = append(cores[i], strings.Join(strings.Split(core, ""), strings.Repeat("\x00", spacing-1)))
		}
	}
	finders := new(spacedFinders)
	for i := range finders {
		finders[i] = sync.OnceValue(func() *engine.Finder { return p.netFinder(cores[i], text.UTF8) })
	}
	return finders
}

// steadyCore returns the longest part of an ASCII needle that every match has as ASCII.
// Line endings are mended, and K and S have cases beyond ASCII.
func (p *Pattern) steadyCore(needle string) (longest string) {
	unsteady := func(r rune) bool { return r < ' ' || p.foldNeedles && (r|0x20 == 'k' || r|0x20 == 's') }
	for part := range strings.FieldsFuncSeq(needle, unsteady) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}

// Proves reports whether data, which is a whole input, surely has no match in any
// reading. It stops trying for a while where most inputs have one.
func (a *Absence) Proves(data []byte) bool {
	if a.backoff.Level() > 0 {
		a.backoff.Advance(len(data))
		return false
	}
	if a.finders == nil {
		return a.foundNothing(data, a.foreign.Index(data))
	}
	// The likeliest spacing goes first, and the others only if data could hold them.
	switch body, marked := bytes.CutPrefix(data, []byte("\xFF\xFE")); {
	case simd.PlainUnits(body, 0xFF, false) == len(body): // every other byte is NUL, and no other is
		return a.lacks(data, wideSpacing)
	case marked && len(data) > proofSaving: // its search takes fewer passes
		return false
	}
	return a.lacks(data, narrowSpacing) && (bytes.IndexByte(data, 0) < 0 || a.lacks(data, wideSpacing) && a.lacks(data, widestSpacing))
}

// lacks reports whether data has no core at one of the spacings.
func (a *Absence) lacks(data []byte, spacing int) bool {
	start, _ := a.finders[spacing]().Find(&a.states[spacing], data, 0)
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
