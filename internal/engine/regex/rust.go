package regex

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

// RustOptions are the options of ripgrep that change how its patterns are read.
type RustOptions = syntax.RustOptions

var errWordsOfBytes = errors.New(`a Unicode word boundary (\b or -w) is not supported in a pattern that matches ` +
	`single bytes beyond ASCII; use (?-u:\b) or --no-unicode`)

// AllLowerCase reports whether ripgrep's smart case would ignore case in Rust patterns.
func AllLowerCase(patterns []string, opts RustOptions) bool {
	return Options{Syntax: Rust, Rust: opts}.parser().AllLowerCase(patterns)
}

// IsRustWord is IsWord under Rust, where marks, joiners and all connecting punctuation count.
func IsRustWord(r rune) bool { return r >= 0 && syntax.IsRustWord(r) }

// SplitsCharacters reports whether Rust patterns match single bytes of UTF-8, as
// (?-u:.) does. They are then for 8-bit text only.
func (r *Regexp) SplitsCharacters() bool { return r.opts.Syntax == Rust && r.opts.Bytes }

// parseRust is parse for patterns that share their groups, and have at most one fault.
func parseRust(patterns []string, opts Options) (*source, Errors) {
	parser := opts.parser()
	trees, err := parser.ParseRust(patterns)
	if err != nil {
		return nil, Errors{{Err: err}}
	}
	parsed := &source{groups: syntax.GroupNumber(parser.Groups + 1), named: syntax.NewSet(parser.Named)}
	if whole := opts.whole(trees); syntax.SplitsCharacters(whole) {
		if _, ok := syntax.InUTF8(whole); !ok {
			return nil, Errors{{Err: errWordsOfBytes}}
		}
		parsed.inBytes, parsed.named = true, nil
	}
	limit := maxGrowth
	for i, tree := range trees {
		if parsed.inBytes {
			trees[i], _ = syntax.InUTF8(tree)
		}
		parsed.patterns = append(parsed.patterns, pattern{trees[i], syntax.GroupNumber(1), parser.Groups, parser.Names})
		limit = min(limit+2*len(patterns[i])+2, far)
	}
	if syntax.Choice(trees...).Size(limit) == limit {
		return nil, Errors{{Err: errTooBig}}
	}
	return parsed, nil
}

// suitsLiteralSearch reports whether a search for fixed strings gives what Rust's
// rules would for these.
func (o Options) suitsLiteralSearch(literals []string) bool {
	if o.Line && (o.Rust.CRLF || o.NullData) || o.Word && o.Rust.NoUnicode {
		return false
	}
	return !slices.ContainsFunc(literals, func(s string) bool {
		return !utf8.ValidString(s) || o.Rust.BanNUL && strings.Contains(s, "\x00") || o.Rust.CRLF && strings.Contains(s, "\r") ||
			o.Rust.NoUnicode && o.Fold && strings.ContainsFunc(s, foldsBeyondASCII)
	})
}

// dropOutranked removes each literal that cannot match without an earlier one, which
// starts it, matching too. Of the others the longest match is the first.
func (r *Regexp) dropOutranked() {
	keys, order := slices.Clone(r.literals), make([]int, len(r.literals))
	for i := range keys {
		if order[i] = i; r.opts.Fold {
			keys[i] = strings.Map(text.Fold, keys[i])
		}
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(strings.Compare(keys[a], keys[b]), a-b) })
	outranked := make([]bool, len(keys))
	var prefixes []int // those that are kept and start the current key
	for _, i := range order {
		for len(prefixes) > 0 && !strings.HasPrefix(keys[i], keys[prefixes[len(prefixes)-1]]) {
			prefixes = prefixes[:len(prefixes)-1]
		}
		outranked[i] = slices.ContainsFunc(prefixes, func(prefix int) bool {
			next, _ := utf8.DecodeRuneInString(keys[i][len(keys[prefix]):])
			return prefix < i && (!r.opts.Word || !IsRustWord(next))
		})
		if !outranked[i] {
			prefixes = append(prefixes, i)
		}
	}
	kept, pattern := r.literals[:0], 0
	for i, literal := range r.literals {
		for ; pattern < len(r.firstLiteral) && int(r.firstLiteral[pattern]) == i; pattern++ {
			r.firstLiteral[pattern] = int32(len(kept))
		}
		if !outranked[i] {
			kept = append(kept, literal)
		}
	}
	r.literals = kept
}

// HasLineAnchor reports whether a pattern has ^, $ or the like.
func (r *Regexp) HasLineAnchor() bool {
	anchors := func(n *syntax.Node) bool {
		return n.Op == syntax.Assert && n.When <= syntax.LineEnd || n.Op == syntax.Peek
	}
	return slices.ContainsFunc(r.source().trees(), func(tree *syntax.Node) bool { return tree.Any(anchors) })
}
