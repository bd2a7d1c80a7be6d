package dfa

import (
	"slices"
	"unicode"

	"github.com/u16find/u16find/internal/regex/syntax"
)

// class is a column of the transition table: a set of characters that the
// pattern cannot tell apart.
type class = uint32

const (
	// unclassified is zero so that a fresh look-up table needs no filling. Its
	// column holds no transitions, which sends the fast loops to the slow path.
	unclassified class = iota
	endOfText
	// unfinished is the first byte of a character, and leaves the state as it is.
	unfinished
	firstClass
)

// alphabet divides all characters into classes.
type alphabet struct {
	starts  []rune  // of each stretch of characters, rising
	classes []class // of each stretch
	// For each class, one member and how assertions see it.
	samples []rune
	sides   []syntax.Side
}

// newAlphabet tells apart the members of every set in the trees, and gives each
// of singles a class to itself.
func newAlphabet(trees []*syntax.Node, singles ...rune) *alphabet {
	sets, words := distinctSets(trees)
	for _, r := range singles {
		sets = append(sets, syntax.Single(r))
	}
	a := &alphabet{starts: []rune{0}, samples: slices.Repeat([]rune{-1}, int(firstClass)), sides: make([]syntax.Side, firstClass)}
	for _, set := range sets {
		for _, r := range set {
			a.starts = append(a.starts, r.Lo, min(r.Hi+1, unicode.MaxRune))
		}
	}
	slices.Sort(a.starts)
	a.starts = slices.Compact(a.starts)

	var numbered []class
	a.classes, numbered = a.partition(sets)
	for i, group := range a.classes {
		if numbered[group] == unclassified {
			numbered[group] = class(len(a.samples))
			side := syntax.OtherChar
			if words && syntax.IsWord(a.starts[i]) {
				side = syntax.WordChar
			}
			a.samples, a.sides = append(a.samples, a.starts[i]), append(a.sides, side)
		}
		a.classes[i] = numbered[group]
	}
	return a
}

// partition gives two stretches the same group if they lie in the same sets.
// It also returns a zeroed slice with an element for each group.
func (a *alphabet) partition(sets []syntax.Set) (groups, perGroup []uint32) {
	groups = make([]uint32, len(a.starts))
	moved := []uint32{0} // where the latest set to split each group put its share
	for _, set := range sets {
		fresh := uint32(len(moved))
		for _, r := range set {
			for i := a.stretch(r.Lo); i < len(groups) && a.starts[i] <= r.Hi; i++ {
				old := groups[i]
				if moved[old] < fresh {
					moved[old] = uint32(len(moved))
					moved = append(moved, 0)
				}
				groups[i] = moved[old]
			}
		}
	}
	clear(moved)
	return groups, moved
}

// distinctSets lists the sets in the trees, with the word characters if an
// assertion depends on them.
func distinctSets(trees []*syntax.Node) (sets []syntax.Set, words bool) {
	type outline struct {
		first, last syntax.Range
		ranges      int
	}
	seen := map[outline]syntax.Set{}
	add := func(set syntax.Set) {
		key := outline{set[0], set[len(set)-1], len(set)}
		if !slices.Equal(seen[key], set) {
			seen[key], sets = set, append(sets, set)
		}
	}
	for _, tree := range trees {
		tree.Any(func(n *syntax.Node) bool {
			if len(n.Set) > 0 {
				add(n.Set)
			}
			words = words || n.Op == syntax.Assert && n.When > syntax.LineEnd
			return false
		})
	}
	if words {
		add(syntax.Word())
	}
	return sets, words
}

func (a *alphabet) stretch(r rune) int {
	i, found := slices.BinarySearch(a.starts, r)
	if !found {
		i--
	}
	return i
}

func (a *alphabet) classOf(r rune) class { return a.classes[a.stretch(r)] }
