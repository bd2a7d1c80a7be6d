package regex

import (
	"errors"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
)

// maxGrowth bounds the nodes that counted repetitions may add to the patterns.
// It admits (a{1000}){1000}, in about 100 MiB.
const maxGrowth = 1 << 21

var errTooBig = errors.New("regular expression too big: its repetitions multiply to over two million items")

// An Error is the fault of one pattern.
type Error struct {
	Index int // among the patterns given to Compile
	Err   error
}

func (e *Error) Error() string { return e.Err.Error() }

func (e *Error) Unwrap() error { return e.Err }

// Errors lists the faulty patterns in order. Its message is that of the first.
type Errors []*Error

func (e Errors) Error() string { return e[0].Error() }

func (e Errors) Unwrap() error { return e[0] }

// source is the parsed patterns.
type source struct {
	patterns []pattern
	groups   int // one more than the highest Group in the trees
	named    syntax.Set
	warnings []string
	hasCR    bool
	inBytes  bool // the trees spell UTF-8 out in bytes
}

type pattern struct {
	tree               *syntax.Node
	firstGroup, groups int // the Group of its first capture, and how many it has
	names              map[string][]int
}

func parse(patterns []string, opts Options) (*source, Errors) {
	if opts.Syntax == Rust {
		return parseRust(patterns, opts)
	}
	parser := opts.parser()
	parsed := &source{patterns: make([]pattern, len(patterns))}
	var faults Errors
	room := maxGrowth
	for i, written := range patterns {
		before := parser.Groups
		tree, err := parser.Parse(written)
		if err == nil {
			// A pattern's own length is no growth.
			limit := room + min(2*len(written)+2, far)
			if size := tree.Size(limit); size < limit {
				room = min(limit-size, far)
			} else {
				err = errTooBig
			}
		}
		if err != nil {
			faults = append(faults, &Error{Index: i, Err: err})
		}
		parsed.patterns[i] = pattern{tree, syntax.GroupNumber(before + 1), parser.Groups - before, parser.Names}
	}
	parsed.groups = syntax.GroupNumber(parser.Groups + 1)
	parsed.named, parsed.warnings, parsed.hasCR = syntax.NewSet(parser.Named), parser.Warnings, parser.HasCR
	return parsed, faults
}

func (s *source) trees() []*syntax.Node {
	trees := make([]*syntax.Node, len(s.patterns))
	for i, p := range s.patterns {
		trees[i] = p.tree
	}
	return trees
}

// taggedTrees returns trees that each set a mark of their own, numbered from
// s.groups, if there are several.
func (s *source) taggedTrees() []*syntax.Node {
	trees := s.trees()
	if len(trees) == 1 {
		return trees
	}
	for i, tree := range trees {
		tag := syntax.MarkOf(s.groups + i)
		trees[i] = syntax.Choice(mapped(tree.Parts(syntax.Alternate), func(branch *syntax.Node) *syntax.Node {
			return syntax.Sequence(tag, branch)
		})...)
	}
	return trees
}
