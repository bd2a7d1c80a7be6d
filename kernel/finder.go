package kernel

import (
	"iter"

	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// Options says how a [Finder] searches. The zero value is an exact search of
// UTF-8 with the best algorithm.
type Options struct {
	Form      Form // how the text is stored
	Fold      bool // compare under Unicode simple case folding
	Algorithm Algorithm
}

// Finder searches for a fixed set of needles. It is immutable, so goroutines
// may share it, each with a [State] of its own.
type Finder literal.Finder

// State is what one goroutine has learnt about the texts that it searches with
// one [Finder]. The zero value is ready. It affects speed only, so it can be
// carried from text to text. A nil *State works too, and learns nothing.
//
// It has two exported fields of type int64: Candidates counts the positions that
// passed the filter, and FalseCandidates those among them that were no match.
type State literal.State

// Compile returns a Finder for needles, which it encodes from UTF-8 to
// opts.Form.
//
// For the form UTF8 a needle may hold any bytes, and those that are not valid
// UTF-8 match only themselves. Such a needle never matches 16-bit text. The
// empty needle matches at every unit and at the end; no needles match nowhere.
//
// With valid options, the only error is to ask for [SIMD] without a vector unit.
func Compile(needles []string, opts Options) (*Finder, error) {
	f, err := literal.Compile(needles, literal.Options{
		Form: text.Form(opts.Form), Fold: opts.Fold, Algorithm: literal.Algorithm(opts.Algorithm),
	})
	return (*Finder)(f), err
}

// MaxLen returns the most bytes that one match can span.
func (f *Finder) MaxLen() int { return (*literal.Finder)(f).MaxLen() }

// Find returns the byte offsets of the leftmost match that starts at or after
// from, the longest if several start there, or -1, -1. It does not allocate,
// except that a Finder for several needles builds an automaton once a text calls
// for one.
func (f *Finder) Find(st *State, text []byte, from int) (start, end int) {
	return (*literal.Finder)(f).Find((*literal.State)(st), text, from)
}

// FindOverlapping returns the first match that starts after start, given that
// text[start:end] is a match, or -1, -1. For one needle, except under [Naive] and
// [BMH], it reuses what that match shows, so visiting every match takes linear
// time however they overlap.
func (f *Finder) FindOverlapping(st *State, text []byte, start, end int) (int, int) {
	return (*literal.Finder)(f).FindOverlapping((*literal.State)(st), text, start, end)
}

// All yields the start and end of each match, left to right and without
// overlap. It allocates no more than [Finder.Find] does.
func (f *Finder) All(text []byte) iter.Seq2[int, int] { return (*literal.Finder)(f).All(text) }

// Describe returns one line, for people, about how f searches: the engine, its
// anchors with their positions in units, and how st, which may be nil, has had
// to adapt.
func (f *Finder) Describe(st *State) string {
	return (*literal.Finder)(f).Describe((*literal.State)(st))
}

// Vector names the kernels in use: "avx2", "neon" or "portable".
func Vector() string { return simd.Name() }
