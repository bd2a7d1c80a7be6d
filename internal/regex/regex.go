// Package regex matches grep's basic, extended and Perl regular expressions
// against UTF-8 and UTF-16 text as it is stored.
//
// A search runs up to three stages, each on what the one before lets through: a
// vector filter for the literals or classes that every match needs, a lazy DFA,
// and regexp2 for the constructs that no DFA can decide.
package regex

import (
	"errors"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/regex/syntax"
)

// Syntax is a pattern language.
type Syntax uint8

// The languages of grep's -G, -E and -P.
const (
	Basic    = Syntax(syntax.Basic)
	Extended = Syntax(syntax.Extended)
	Perl     = Syntax(syntax.Perl)
)

// Options say how patterns are read and matched.
type Options struct {
	Syntax Syntax
	// Fold, Word and Line are grep's -i, -w and -x. Line overrides Word.
	Fold, Word, Line bool
	// NullData is -z: lines end with NUL, and newline is ordinary text.
	NullData bool
}

func (o Options) parser() *syntax.Parser {
	return &syntax.Parser{Dialect: syntax.Dialect(o.Syntax), Fold: o.Fold, NullData: o.NullData}
}

func (o Options) terminator() rune {
	if o.NullData {
		return 0
	}
	return '\n'
}

// maxGrowth bounds the nodes that counted repetitions may add to the patterns.
// It admits (a{1000}){1000}, in about 100 MiB.
const maxGrowth = 1 << 21

// Regexp is a compiled set of patterns. It is immutable, and goroutines may
// share it.
type Regexp struct {
	opts     Options
	literals []string // nil unless the patterns are only literals
	warnings []string
	hasCR    bool
	named    func() syntax.Set
	plan     func() *plan
}

// Compile parses patterns, which are alternatives, each with its own numbering
// of groups. A byte that is not valid UTF-8 matches itself in 8-bit text.
func Compile(patterns []string, opts Options) (*Regexp, error) {
	if r := compileLiterals(patterns, opts); r != nil {
		return r, nil
	}
	parser := opts.parser()
	trees := make([]*syntax.Node, len(patterns))
	limit := maxGrowth
	for i, pattern := range patterns {
		var err error
		if trees[i], err = parser.Parse(pattern); err != nil {
			return nil, err
		}
		limit += min(2*len(pattern), 1<<30-limit)
	}
	tree := syntax.Choice(trees...)
	if tree.Size(limit) == limit {
		return nil, errors.New("regular expression too big: its repetitions multiply to over two million items")
	}
	named := syntax.NewSet(parser.Named)
	return &Regexp{
		opts: opts, warnings: parser.Warnings, hasCR: parser.HasCR,
		named: func() syntax.Set { return named },
		plan:  sync.OnceValue(func() *plan { return newPlan(trees, opts) }),
	}, nil
}

// Warnings returns GNU grep's warnings about the patterns, without a prefix.
func (r *Regexp) Warnings() []string { return slices.Clone(r.warnings) }

// Literals reports whether the patterns are only a set of fixed strings, to be
// matched leftmost-longest with Fold, Word and Line applied, and returns them.
// The caller must not change the slice.
func (r *Regexp) Literals() ([]string, bool) { return r.literals, r.literals != nil }

// Required returns strings of which every match contains one, ignoring case if
// fold is set, or nil if there is no useful set. Text before \K counts as part
// of the match.
func (r *Regexp) Required() (needles []string, fold bool) {
	required := r.plan().required
	return slices.Clone(required.strings), required.fold
}

// HasCR reports whether a pattern spells out a carriage return.
func (r *Regexp) HasCR() bool { return r.hasCR }

// Named returns, in rising order, the ranges of non-ASCII characters that the
// patterns spell out as literals or in brackets that are not negated.
func (r *Regexp) Named() [][2]rune {
	var ranges [][2]rune
	for _, named := range r.named() {
		ranges = append(ranges, [2]rune{named.Lo, named.Hi})
	}
	return ranges
}

// IsWord reports whether r is a word character for \w, \b and -w: a letter, a
// digit or '_', as glibc defines them in C.UTF-8.
func IsWord(r rune) bool { return r >= 0 && r <= utf8.MaxRune && syntax.IsWord(r) }
