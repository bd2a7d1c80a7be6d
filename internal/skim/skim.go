// Package skim passes over text that needs no further look, in one reading.
//
// Watching for a change of encoding and searching for a needle are each faster
// than memory, but one after the other they are not. A Skimmer does the cheap
// half of both in the same loop, so a rare needle costs no more than the fetch.
package skim

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

const (
	block = simd.SkimBlock

	// missPrice is the least distance between false candidates, on average, at
	// which skimming still pays; the kernels adapt, and a Skimmer does not.
	missPrice = 4 << 10
	// credit is small, because to stop skimming costs little.
	credit = 2 * missPrice
)

// A Skimmer is immutable, so goroutines may share it.
type Skimmer struct {
	finder *kernel.Finder
	form   text.Form
	loop   simd.Skim
	first  int // the offset of the anchor under which the loop checks the text
	span   int // bytes from a position to the end of its furthest anchor
}

// Scope says what text a Skimmer passes.
type Scope uint8

// The scopes, in the words of package text.
const (
	Plain Scope = iota
	ASCII       // for 8-bit text: only what is plain and ASCII
	Prose       // for UTF-16LE
)

// New returns a Skimmer for text in the form that finder was compiled for, or nil
// if there would be no gain.
func New(finder *kernel.Finder, form text.Form, scope Scope) *Skimmer {
	if !simd.Available() {
		return nil
	}
	return compile(finder, form, scope)
}

func compile(finder *kernel.Finder, form text.Form, scope Scope) *Skimmer {
	needle, ok := (*literal.Finder)(finder).Outline(simd.SkimAnchors)
	if !ok {
		return nil
	}
	// The loop bounds each byte on its own, which is right for a low byte of FF.
	bounds := simd.Bounds{Ceiling: []byte{text.MaxPlainByte}}
	switch {
	case scope == Prose:
		bounds = simd.Bounds{Ceiling: form.AppendRune(nil, text.MaxPlainUnit), Shift: form.AppendRune(nil, text.ProseShift)}
	case form != text.UTF8:
		bounds.Ceiling = form.AppendRune(nil, text.MaxPlainUnit)
	case scope == ASCII:
		bounds.Ceiling[0] = utf8.RuneSelf - 1
	case needle.LongLetters != nil:
		bounds.Ceiling[0] = min(bounds.Ceiling[0], needle.LongLetters.LeastLead()-1) // the anchors cannot follow those
	}
	return &Skimmer{
		finder: finder, form: form, loop: simd.NewSkim(needle.Shape, needle.Anchors, bounds),
		first: needle.Anchors[0], span: slices.Max(needle.Anchors) + form.Size(),
	}
}

// Prefix returns a length n of at most limit such that data[:n] is within the
// scope, and holds no whole match.
func (s *Skimmer) Prefix(st *kernel.State, data []byte, limit int) int {
	limit = s.form.Whole(min(limit, len(data)-s.span))
	if limit <= 0 || !s.loop.Dull(data[:s.first]) {
		return 0
	}
	var backoff prefilter.Backoff
	for at := 0; ; at += block {
		n := (limit - at) &^ (block - 1)
		skipped := s.loop.Skip(data[at:], n)
		at += skipped
		backoff.Advance(skipped)
		if skipped == n || backoff.Spend(missPrice, credit) {
			return at
		}
		start, _ := s.finder.Find(st, data[:min(at+block+s.finder.MaxLen(), len(data))], at)
		if start >= 0 || !s.loop.Dull(data[at+s.first:][:block]) {
			return at
		}
	}
}
