package syntax

import (
	"unicode"
	"unicode/utf8"
)

// Under Parser.Bytes a pattern is parsed as Latin-1 with the C locale's classes
// and cases, so that ranges and negation need no rules of their own, and its
// sets are then moved to the characters that stand for bytes.

const maxByte = 0xFF

func ascii() Set { return Set{{0, unicode.MaxASCII}} }

// decode returns the first character of a non-empty piece of a pattern.
func (p *Parser) decode(s string) (r rune, size int) {
	if p.Bytes {
		return rune(s[0]), 1
	}
	r, size = utf8.DecodeRuneInString(s)
	if r == utf8.RuneError && size == 1 {
		r = RawBase + rune(s[0])
	}
	return r, size
}

// folded returns set with the other cases of its letters.
func (p *Parser) folded(set Set) Set {
	if p.Bytes {
		return set.foldedInASCII()
	}
	return set.Folded()
}

func (s Set) foldedInASCII() Set { return s.Union(s.Intersect(ascii()).Folded().Intersect(ascii())) }

// OtherBytes returns the bytes that are not in a set of bytes.
func (s Set) OtherBytes() Set {
	others := ascii().Minus(s)
	for r := rune(rawFirst); r <= rawLast; r++ {
		if !s.Contains(r) {
			others = extend(others, Range{r, r})
		}
	}
	return others
}

// localised returns the part of a class that the locale knows. A nil class,
// which is no class at all, stays nil.
func (p *Parser) localised(class Set) Set {
	if p.Bytes && class != nil {
		return class.Intersect(ascii())
	}
	return class
}

// escapeClass returns the class that a backslash and letter name, or nil.
func (p *Parser) escapeClass(letter rune) Set {
	switch {
	case p.Bytes && letter == 'w':
		return ASCIIWord()
	case p.Bytes && letter == 'W':
		return ASCIIWord().negate()
	case !p.Bytes && p.Rust.AlsoPerl && (letter == 'd' || letter == 's'):
		return rustPerlClass(letter, true)
	case !p.Bytes && p.Rust.AlsoPerl && (letter == 'D' || letter == 'S'):
		return rustPerlClass(letter|0x20, true).negate()
	}
	return perlClass(letter)
}

// storeAsBytes changes the sets of a tree from Latin-1 to bytes. A node that is
// met twice is not changed again.
func storeAsBytes(n *Node) {
	for _, sub := range n.Sub {
		storeAsBytes(sub)
	}
	if len(n.Set) == 0 || n.Set[len(n.Set)-1].Hi < utf8.RuneSelf {
		return
	}
	var stored []Range
	for _, r := range n.Set {
		if r.Lo < utf8.RuneSelf {
			stored = append(stored, Range{r.Lo, min(r.Hi, unicode.MaxASCII)})
		}
		if lo, hi := max(r.Lo, utf8.RuneSelf), min(r.Hi, maxByte); lo <= hi {
			stored = append(stored, Range{RawBase + lo, RawBase + hi})
		}
		if IsRaw(r.Lo) {
			stored = append(stored, r)
		}
	}
	n.Set = NewSet(stored)
}
