package syntax

import (
	"unicode"
	"unicode/utf8"
)

// SplitsCharacters reports whether a Rust pattern can match a part of a character of
// UTF-8, or between two parts.
func SplitsCharacters(tree *Node) bool {
	mayBeEmpty := tree.Nullable()
	return tree.Any(func(n *Node) bool {
		return n.Op == Char && n.Set.Overlaps(Raw()) || mayBeEmpty && n.Op == Assert && n.Set != nil && !n.Set.beyondASCII()
	})
}

// InUTF8 returns a tree that matches, byte by byte, what n does in UTF-8. It fails if
// an assertion needs to know the characters.
func InUTF8(n *Node) (spelled *Node, ok bool) {
	switch {
	case n.Op == Assert:
		return n, !n.Set.beyondASCII()
	case n.Op == Char && n.Set.beyondASCII() && !n.Set.Overlaps(Raw()):
		return utf8Sequences(n.Set), true
	}
	changed := *n
	changed.Sub = make([]*Node, len(n.Sub))
	for i, sub := range n.Sub {
		if changed.Sub[i], ok = InUTF8(sub); !ok {
			return nil, false
		}
	}
	if n.Op == Concat {
		return Sequence(changed.Sub...), true
	}
	return &changed, true
}

func (s Set) beyondASCII() bool { return len(s) > 0 && s[len(s)-1].Hi >= utf8.RuneSelf }

// utf8Sequences returns a tree for the bytes of any character of set.
func utf8Sequences(set Set) *Node {
	var branches []*Node
	if single := set.Intersect(ascii()); len(single) > 0 {
		branches = append(branches, OneOf(single))
	}
	for i, length := range [...]struct {
		leads Range
		codes Set
	}{
		{Range{0xC0, 0xDF}, Set{{0x80, 0x7FF}}},
		{Range{0xE0, 0xEF}, Set{{0x800, 0xD7FF}, {0xE000, 0xFFFF}}},
		{Range{0xF0, 0xF7}, Set{{0x10000, unicode.MaxRune}}},
	} {
		branches = append(branches, byteBranches(set.Intersect(length.codes), length.leads, 0, i+1)...)
	}
	return Choice(branches...)
}

// byteBranches returns the ways to spell members of set with one of the given bytes and
// some more after it. The lowest of all such sequences stands for the code first.
func byteBranches(set Set, bytes Range, first rune, more int) (branches []*Node) {
	continuation := Range{0x80, 0xBF}
	size := rune(1) << (6 * more)
	var whole Set // the bytes after which any others will do
	for b := bytes.Lo; b <= bytes.Hi; b, first = b+1, first+size {
		if around, found := set.Around(first); found && around.Hi >= first+size-1 {
			whole = extend(whole, Range{RawBase + b, RawBase + b})
		} else if set.Overlaps(Set{{first, first + size - 1}}) {
			branches = append(branches, Sequence(OneOf(Single(RawBase+b)), Choice(byteBranches(set, continuation, first, more-1)...)))
		}
	}
	if whole == nil {
		return branches
	}
	parts := []*Node{OneOf(whole)}
	for range more {
		parts = append(parts, OneOf(Set{{RawBase + continuation.Lo, RawBase + continuation.Hi}}))
	}
	return append(branches, Sequence(parts...))
}
