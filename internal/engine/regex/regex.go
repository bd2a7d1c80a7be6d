// Package regex matches grep's basic, extended and Perl regular expressions, and
// ripgrep's, against UTF-8 and UTF-16 text as it is stored.
//
// A search runs up to three steps, each on what the one before lets through: a
// vector filter for the literals, classes or runs that every match needs, a lazy
// DFA, and backtracking for the constructs that no DFA can decide. Lines and spans each
// have their own filters and DFA, since a line is decided by less of the pattern.
package regex

import (
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
)

// Syntax is a pattern language.
type Syntax uint8

// The languages of grep's -G, -E, -P and -F, and that of ripgrep.
const (
	Basic    = Syntax(syntax.Basic)
	Extended = Syntax(syntax.Extended)
	Perl     = Syntax(syntax.Perl)
	Fixed    = Syntax(syntax.Fixed)
	Rust     = Syntax(syntax.Rust)
)

// Options say how patterns are read and matched.
type Options struct {
	Syntax Syntax
	Rust   RustOptions
	// Fold, Word and Line are grep's -i, -w and -x. Line overrides Word.
	Fold, Word, Line bool
	// NullData is -z: lines end with NUL, and newline is ordinary text.
	NullData bool
	// Bytes makes each byte of a pattern and of 8-bit text a character, with the
	// classes and cases of the C locale. Such patterns are not for 16-bit text.
	Bytes bool
	// Multiline lets a match hold line endings, each of which is one character to
	// it: the terminator. ^ and $ match at every line, and . takes no terminator
	// except under (?s). In every syntax but Fixed, \n and \r mean LF and CR.
	Multiline bool
	// PerlEscapes gives \d, \D and \t Perl's meaning in Basic and Extended too.
	PerlEscapes bool

	page *Page // if set, trees are changed to its bytes as they are planned
}

func (o Options) parser() *syntax.Parser {
	return &syntax.Parser{
		Dialect: syntax.Dialect(o.Syntax), Rust: o.Rust, Fold: o.Fold, NullData: o.NullData,
		Bytes: o.Bytes, Multiline: o.Multiline, PerlEscapes: o.PerlEscapes,
	}
}

// ordered reports whether the first alternative that matches wins, not the longest.
func (o Options) ordered() bool { return o.Syntax == Perl || o.Syntax == Rust }

func (o Options) terminator() rune {
	if o.NullData {
		return 0
	}
	return '\n'
}

// Regexp is a compiled set of patterns. It is immutable, and goroutines may
// share it.
type Regexp struct {
	opts         Options
	literals     []string // nil unless the patterns are only literals
	firstLiteral []int32  // the index in literals of each pattern's first
	warnings     []string
	hasCR        bool
	list         *List // if set, source has no patterns and there is no plan
	source       func() *source
	plan         func() *plan
}

// Compile parses patterns, which are alternatives, each with its own numbering
// of groups unless they are Rust's. A byte that is not valid UTF-8 matches itself in 8-bit text. An
// error is of the type Errors.
func Compile(patterns []string, opts Options) (*Regexp, error) {
	r := compileLiterals(patterns, opts)
	if r == nil {
		parsed, faults := parse(patterns, opts)
		if faults != nil {
			return nil, faults
		}
		opts.Bytes = opts.Bytes || parsed.inBytes
		r = &Regexp{opts: opts, warnings: parsed.warnings, hasCR: parsed.hasCR, source: func() *source { return parsed }}
	}
	r.plan = sync.OnceValue(func() *plan { return newPlan(r.source(), opts) })
	return r, nil
}

// Warnings returns GNU grep's warnings about the patterns, without a prefix.
func (r *Regexp) Warnings() []string { return slices.Clone(r.warnings) }

// Literals reports whether the patterns are only a set of fixed strings, to be
// matched leftmost-longest with Fold, Word and Line applied, and returns them.
// The caller must not change the slice.
func (r *Regexp) Literals() ([]string, bool) { return r.literals, r.literals != nil }

// LiteralPattern returns the index of the pattern that gave the ith of Literals.
func (r *Regexp) LiteralPattern(i int) int {
	after, _ := slices.BinarySearch(r.firstLiteral, int32(i)+1)
	return after - 1
}

// GroupIndex returns the number of the group with the given name in one of the
// patterns, or -1. Of several with that name, it is the first.
func (r *Regexp) GroupIndex(pattern int, name string) int {
	if r.list != nil {
		return -1
	}
	if groups := r.source().patterns[pattern].names[name]; groups != nil {
		return groups[0]
	}
	return -1
}

// Required returns strings of which every match contains one, ignoring case if
// fold is set, or nil if there is no useful set. Text before \K counts as part
// of the match.
func (r *Regexp) Required() (needles []string, fold bool) {
	if r.list != nil {
		return nil, false
	}
	required := r.plan().required()
	if r.SplitsCharacters() && required.beyondASCII() {
		return nil, false // they may be no characters
	}
	return slices.Clone(required.strings), required.fold
}

// HasCR reports whether a pattern spells out a carriage return. Under Multiline,
// one in a negated bracket does not count.
func (r *Regexp) HasCR() bool { return r.hasCR }

// Named returns, in rising order, the ranges of non-ASCII characters that the
// patterns spell out as literals or in brackets that are not negated.
func (r *Regexp) Named() [][2]rune {
	var set syntax.Set
	switch {
	case r.literals == nil:
		set = r.source().named
	case !r.opts.Bytes:
		set = nonASCII(r.literals)
	}
	var ranges [][2]rune
	for _, named := range set {
		ranges = append(ranges, [2]rune{named.Lo, named.Hi})
	}
	return ranges
}

// IsWord reports whether r is a word character for \w, \b and -w: a letter, a
// digit or '_', as glibc defines them in C.UTF-8.
func IsWord(r rune) bool { return r >= 0 && r <= utf8.MaxRune && syntax.IsWord(r) }
