package syntax

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/u16find/u16find/internal/text"
)

// A byte b that is not valid UTF-8 is the character RawBase+b. These are low
// surrogates, which valid UTF-8 never holds.
const (
	RawBase  = 0xDC00
	rawFirst = RawBase + 0x80
	rawLast  = RawBase + 0xFF
)

// IsRaw reports whether r stands for a byte that is not valid UTF-8.
func IsRaw(r rune) bool { return rawFirst <= r && r <= rawLast }

// Range is the characters from Lo to Hi inclusive.
type Range struct{ Lo, Hi rune }

// Set is a set of characters, as rising ranges that do not touch. Its methods
// never change it.
type Set []Range

// NewSet makes a set of ranges in any order, reusing their memory.
func NewSet(ranges []Range) Set {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Lo, b.Lo) })
	set := ranges[:0]
	for _, r := range ranges {
		set = extend(set, r)
	}
	return set
}

// extend adds a range that starts no earlier than any in set.
func extend(set Set, r Range) Set {
	if last := len(set) - 1; last >= 0 && r.Lo <= set[last].Hi+1 {
		set[last].Hi = max(set[last].Hi, r.Hi)
		return set
	}
	return append(set, r)
}

// Single returns the set that holds only r.
func Single(r rune) Set { return Set{{r, r}} }

// Everything returns the set of all characters and invalid bytes.
func Everything() Set { return Set{{0, unicode.MaxRune}} }

// Raw returns the set of all invalid bytes.
func Raw() Set { return Set{{rawFirst, rawLast}} }

// Contains reports whether r is in s.
func (s Set) Contains(r rune) bool {
	_, found := s.Around(r)
	return found
}

// Around returns the range of s that holds r, if there is one.
func (s Set) Around(r rune) (span Range, found bool) {
	for len(s) > 0 {
		switch mid := len(s) / 2; {
		case r < s[mid].Lo:
			s = s[:mid]
		case r > s[mid].Hi:
			s = s[mid+1:]
		default:
			return s[mid], true
		}
	}
	return Range{}, false
}

// Overlaps reports whether s and t have a character in common.
func (s Set) Overlaps(t Set) bool {
	for len(s) > 0 && len(t) > 0 {
		switch {
		case s[0].Hi < t[0].Lo:
			s = s[1:]
		case t[0].Hi < s[0].Lo:
			t = t[1:]
		default:
			return true
		}
	}
	return false
}

// Len returns the number of characters in s.
func (s Set) Len() int {
	n := 0
	for _, r := range s {
		n += int(r.Hi-r.Lo) + 1
	}
	return n
}

// Union returns the characters that are in s or in t.
func (s Set) Union(t Set) Set {
	union := make(Set, 0, len(s)+len(t))
	for len(s)+len(t) > 0 {
		if len(s) == 0 || len(t) > 0 && t[0].Lo < s[0].Lo {
			s, t = t, s
		}
		union, s = extend(union, s[0]), s[1:]
	}
	return union
}

// negate returns the characters outside s, never an invalid byte.
func (s Set) negate() Set {
	outside := make(Set, 0, len(s)+2)
	next := rune(0)
	for _, r := range s.Union(Raw()) {
		if r.Lo > next {
			outside = append(outside, Range{next, r.Lo - 1})
		}
		next = r.Hi + 1
	}
	if next <= unicode.MaxRune {
		outside = append(outside, Range{next, unicode.MaxRune})
	}
	return outside
}

// Minus returns the characters of s that are not in t, never an invalid byte.
func (s Set) Minus(t Set) Set { return s.negate().Union(t).negate() }

// without returns s less one character. Unlike Minus, it keeps invalid bytes.
func (s Set) without(r rune) (rest Set) {
	for _, span := range s {
		for _, part := range [...]Range{{span.Lo, min(span.Hi, r-1)}, {max(span.Lo, r+1), span.Hi}} {
			if part.Lo <= part.Hi {
				rest = append(rest, part)
			}
		}
	}
	return rest
}

// Intersect returns the characters that are in both s and t, never an invalid byte.
func (s Set) Intersect(t Set) Set { return s.Minus(t.negate()) }

// Folded returns s with every character that simple case folding makes equal
// to one of its own.
func (s Set) Folded() Set {
	// Only these stretches have case, which keeps a huge range cheap.
	cased := [...]Range{{'A', 0x2DFF}, {0xA640, 0xABFF}, {0xFB00, 0xFF5A}, {0x10400, 0x118FF}, {0x16E40, 0x16EFF}, {0x1E900, 0x1E95F}}
	all := slices.Clone(s)
	var orbit [4]rune
	for _, r := range s {
		for _, stretch := range cased {
			for c := max(r.Lo, stretch.Lo); c <= min(r.Hi, stretch.Hi); c++ {
				for _, f := range text.Orbit(orbit[:0], c) {
					if f < r.Lo || f > r.Hi {
						all = append(all, Range{f, f})
					}
				}
			}
		}
	}
	return NewSet(all)
}

// fromTables returns the union of Unicode tables.
func fromTables(tables ...*unicode.RangeTable) Set {
	var all Set
	for _, table := range tables {
		set := make(Set, 0, 2*(len(table.R16)+len(table.R32)))
		add := func(lo, hi, stride rune) {
			if stride == 1 {
				set = extend(set, Range{lo, hi})
				return
			}
			for r := lo; r <= hi; r += stride {
				set = extend(set, Range{r, r})
			}
		}
		for _, r := range table.R16 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		for _, r := range table.R32 {
			add(rune(r.Lo), rune(r.Hi), rune(r.Stride))
		}
		all = all.Union(set)
	}
	return all
}
