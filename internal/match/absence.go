package match

import (
	"bytes"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/charset"
	engine "github.com/u16find/u16find/internal/literal"
	"github.com/u16find/u16find/internal/prefilter"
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
var spacings = [...]int{1, 2, 4}

// spacedFinders finds a core of each needle, at each spacing.
type spacedFinders [len(spacings)]func() *engine.Finder

// An Absence proves that an input has no match without asking what it is. However
// ASCII is read or mended, and in whichever byte order, its bytes stand in a row with
// no, one or three NULs between them. It is for one goroutine.
type Absence struct {
	finders *spacedFinders
	states  [len(spacings)]engine.State
	backoff prefilter.Backoff
}

// NewAbsence returns an Absence for p, or nil if its matches need not hold any ASCII.
func (p *Pattern) NewAbsence() *Absence {
	if finders := p.spaced(); finders != nil {
		return &Absence{finders: finders}
	}
	return nil
}

func (p *Pattern) newSpacedFinders() *spacedFinders {
	spec := &p.spec
	usual := spec.Forced == charset.Auto && spec.Algorithm == kernel.Auto && p.narrow == nil
	if !usual || !p.asciiNeedles() || len(p.needles) > maxAbsent {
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
	// The likeliest spacing goes first, and the others only if data could hold them.
	const narrow, wide, widest = 0, 1, 2
	switch body, marked := bytes.CutPrefix(data, []byte("\xFF\xFE")); {
	case simd.PlainUnits(body, 0xFF, false) == len(body): // every other byte is NUL, and no other is
		return a.lacks(data, wide)
	case marked && len(data) > proofSaving: // its search takes fewer passes
		return false
	}
	return a.lacks(data, narrow) && (bytes.IndexByte(data, 0) < 0 || a.lacks(data, wide) && a.lacks(data, widest))
}

// lacks reports whether data has no core at one of the spacings.
func (a *Absence) lacks(data []byte, spacing int) bool {
	start, _ := a.finders[spacing]().Find(&a.states[spacing], data, 0)
	if start >= 0 {
		a.backoff.Spend(start, proofCredit)
		return false
	}
	a.backoff.Advance(len(data)/2 + proofSaving)
	return true
}
