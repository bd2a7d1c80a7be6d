package regex

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

// compileLiterals compiles patterns that are only fixed strings, or returns nil.
// It keeps no trees, since there may be millions of patterns and the caller
// will most likely take the strings elsewhere.
func compileLiterals(patterns []string, opts Options) *Regexp {
	// Those who search for literals take word characters from Unicode.
	if opts.Bytes && opts.Word {
		return nil
	}
	r := &Regexp{opts: opts, literals: make([]string, 0, len(patterns)), firstLiteral: make([]int32, len(patterns))}
	parser := opts.parser()
	parser.Fold = false
	language := opts.Syntax
	if opts.Rust.Fixed {
		language = Fixed
	}
	for i, pattern := range patterns {
		r.firstLiteral[i] = int32(len(r.literals))
		if literal, ok := unescape(pattern, language); ok {
			r.literals = append(r.literals, literal)
			continue
		}
		tree, err := parser.Parse(pattern)
		// Options in a pattern can turn folding off, which the tree does not show.
		if err != nil || opts.ordered() && strings.Contains(pattern, "(?") || !r.addLiterals(tree) {
			return nil
		}
		parser.Named = parser.Named[:0]
	}
	for _, literal := range r.literals {
		if strings.IndexByte(literal, byte(opts.terminator())) >= 0 || opts.Bytes && opts.Fold && strings.ContainsFunc(literal, foldsBeyondASCII) {
			return nil
		}
		r.hasCR = r.hasCR || strings.IndexByte(literal, '\r') >= 0
	}
	switch {
	case opts.Syntax == Rust && !opts.suitsLiteralSearch(r.literals):
		return nil
	case opts.Line:
	case opts.Syntax == Rust:
		r.dropOutranked()
	case opts.Syntax == Perl && hasPrefixPair(r.literals, opts.Fold):
		return nil
	}
	r.warnings = parser.Warnings
	r.source = sync.OnceValue(func() *source {
		parsed, _ := parse(patterns, opts) // none has a fault, or is too big
		return parsed
	})
	return r
}

// foldsBeyondASCII reports whether Unicode gives r cases that the C locale lacks.
func foldsBeyondASCII(r rune) bool { return r >= utf8.RuneSelf || strings.ContainsRune("KkSs", r) }

// unescape returns the string that pattern matches, if it holds no operators
// except quoted ones.
func unescape(pattern string, language Syntax) (string, bool) {
	if language == Fixed {
		return pattern, true
	}
	var unquoted []byte
	copied := 0
	for i := 0; i < len(pattern); i++ {
		if !isOperator(pattern[i], language) {
			continue
		}
		if pattern[i] != '\\' || i+1 == len(pattern) || !isOperator(pattern[i+1], language) {
			return "", false
		}
		unquoted = append(unquoted, pattern[copied:i]...)
		i++
		copied = i
	}
	if copied == 0 {
		return pattern, true
	}
	return string(unquoted) + pattern[copied:], true
}

func isOperator(b byte, language Syntax) bool {
	switch b {
	case '\\', '.', '[', '*', '^', '$':
		return true
	case '+', '?', '{', '|', '(', ')':
		return language != Basic
	}
	return false
}

// addLiterals adds the strings that n matches, if it is a choice of strings.
func (r *Regexp) addLiterals(n *syntax.Node) bool {
	chars := []*syntax.Node{n}
	switch n.Op {
	case syntax.Alternate, syntax.Capture:
		return !slices.ContainsFunc(n.Sub, func(sub *syntax.Node) bool { return !r.addLiterals(sub) })
	case syntax.Concat:
		chars = n.Sub
	}
	var literal []byte
	for _, char := range chars {
		if char.Op != syntax.Char || char.Set.Len() != 1 {
			return false
		}
		switch only := char.Set[0].Lo; {
		case r.opts.Bytes:
			literal = append(literal, byte(only))
		case syntax.IsRaw(only):
			return false // bytes that were apart in the pattern might join up in a string
		default:
			literal = utf8.AppendRune(literal, only)
		}
	}
	r.literals = append(r.literals, string(literal))
	return true
}

// hasPrefixPair reports whether one string starts another, which is when Perl's
// order can differ from the longest match.
func hasPrefixPair(literals []string, folded bool) bool {
	sorted := slices.Clone(literals)
	if folded {
		for i, literal := range sorted {
			sorted[i] = strings.Map(text.Fold, literal)
		}
	}
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	for i := 1; i < len(sorted); i++ {
		if strings.HasPrefix(sorted[i], sorted[i-1]) {
			return true
		}
	}
	return false
}

func nonASCII(literals []string) syntax.Set {
	var ranges []syntax.Range
	seen := map[rune]bool{}
	for _, literal := range literals {
		for i, r := range literal {
			if r >= utf8.RuneSelf && !seen[r] && (r != utf8.RuneError || strings.HasPrefix(literal[i:], "\uFFFD")) {
				seen[r], ranges = true, append(ranges, syntax.Range{Lo: r, Hi: r})
			}
		}
	}
	return syntax.NewSet(ranges)
}
