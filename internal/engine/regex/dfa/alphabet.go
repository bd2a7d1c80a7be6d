package dfa

import (
	"encoding/binary"
	"slices"
	"unicode"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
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
	// carriage is a CR that belongs to the line ending if only CRs and an LF follow.
	carriage
	firstClass
)

// side numbers the kinds of character that the pattern's assertions tell apart.
type side = uint32

// textEdge is the side beyond the text or, unless matches span lines, the line.
const textEdge side = 0

// neighbour is what an assertion knows of one side.
type neighbour struct {
	kind   syntax.Side
	sample rune // -1 at the textEdge
}

// alphabet divides all characters into classes.
type alphabet struct {
	starts  []rune  // of each stretch of characters, rising
	classes []class // of each stretch
	// For each class, one member and how assertions see it.
	samples []rune
	sideOf  []side

	sides          []neighbour
	terminator, cr class // each has that one member
	bytes          bool  // as in Config
}

// newAlphabet tells apart the members of every set in the tree.
func newAlphabet(c Config) *alphabet {
	sets, peeked, words := distinctSets(c.Tree)
	var word syntax.Set
	switch {
	case words && c.Bytes:
		word = syntax.ASCIIWord()
	case words:
		word = syntax.Word()
	}
	sets = append(sets, word, syntax.Single(c.Terminator), syntax.Single('\r'))
	a := &alphabet{bytes: c.Bytes, starts: stretchStarts(sets), samples: slices.Repeat([]rune{-1}, int(firstClass))}
	var numbered []class
	a.classes, numbered = a.partition(sets)
	for i, group := range a.classes {
		if numbered[group] == unclassified {
			numbered[group] = class(len(a.samples))
			a.samples = append(a.samples, a.starts[i])
		}
		a.classes[i] = numbered[group]
	}
	a.terminator, a.cr = a.classOf(c.Terminator), a.classOf('\r')
	a.numberSides(word, peeked, c.Multiline)
	return a
}

// manyRanges is where walking through a set in order starts to beat sorting and searching.
const manyRanges = 32

// stretchStarts returns 0 and the characters at which any of the sets starts or stops.
func stretchStarts(sets []syntax.Set) []rune {
	appendEdges := func(edges []rune, set syntax.Set) []rune {
		for _, r := range set {
			edges = append(edges, r.Lo, min(r.Hi+1, unicode.MaxRune))
		}
		return edges
	}
	starts := []rune{0}
	for _, set := range sets {
		if len(set) < manyRanges {
			starts = appendEdges(starts, set)
		}
	}
	slices.Sort(starts)
	for _, set := range sets {
		if len(set) >= manyRanges {
			starts = slices.Compact(merged(starts, appendEdges(make([]rune, 0, 2*len(set)), set)))
		}
	}
	return slices.Compact(starts)
}

func merged(a, b []rune) []rune {
	all := make([]rune, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if b[0] < a[0] {
			a, b = b, a
		}
		all, a = append(all, a[0]), a[1:]
	}
	return append(append(all, a...), b...)
}

// eachStretch calls visit with the index of every stretch that lies in set.
func (a *alphabet) eachStretch(set syntax.Set, visit func(i int)) {
	i := 0
	for _, r := range set {
		if len(set) < manyRanges {
			i = a.stretch(r.Lo)
		}
		for ; i < len(a.starts) && a.starts[i] <= r.Hi; i++ {
			if a.starts[i] >= r.Lo {
				visit(i)
			}
		}
	}
}

// numberSides gives two classes the same side if no assertion tells them apart.
func (a *alphabet) numberSides(word syntax.Set, peeked []syntax.Set, multiline bool) {
	a.sides, a.sideOf = []neighbour{textEdge: {syntax.Edge, -1}}, make([]side, len(a.samples))
	numbers := map[string]side{}
	var key []byte
	for cl := firstClass; int(cl) < len(a.samples); cl++ {
		n := neighbour{syntax.OtherChar, a.samples[cl]}
		switch {
		case cl == a.terminator && !multiline:
			continue
		case cl == a.terminator:
			n.kind = syntax.Edge
		case word.Contains(n.sample):
			n.kind = syntax.WordChar
		}
		key = append(key[:0], byte(n.kind))
		for i, set := range peeked {
			if set.Contains(n.sample) {
				key = binary.AppendUvarint(key, uint64(i))
			}
		}
		if numbers[string(key)] == textEdge {
			numbers[string(key)] = side(len(a.sides))
			a.sides = append(a.sides, n)
		}
		a.sideOf[cl] = numbers[string(key)]
	}
	a.sideOf[carriage] = a.sideOf[a.cr]
}

// partition gives two stretches the same group if they lie in the same sets.
// It also returns a zeroed slice with an element for each group.
func (a *alphabet) partition(sets []syntax.Set) (groups, perGroup []uint32) {
	groups = make([]uint32, len(a.starts))
	moved := []uint32{0} // where the latest set to split each group put its share
	for _, set := range sets {
		fresh := uint32(len(moved))
		a.eachStretch(set, func(i int) {
			old := groups[i]
			if moved[old] < fresh {
				moved[old] = uint32(len(moved))
				moved = append(moved, 0)
			}
			groups[i] = moved[old]
		})
	}
	clear(moved)
	return groups, moved
}

// distinctSets lists the sets in the tree, and apart those that it peeks at or asserts
// by. It also reports whether an assertion depends on the usual word characters.
func distinctSets(tree *syntax.Node) (sets, peeked []syntax.Set, words bool) {
	type outline struct {
		first, last syntax.Range
		ranges      int
		op          syntax.Op
	}
	seen := map[outline]syntax.Set{}
	tree.Any(func(n *syntax.Node) bool {
		words = words || n.Op == syntax.Assert && n.When > syntax.LineEnd && n.Set == nil
		if len(n.Set) == 0 {
			return false
		}
		key := outline{n.Set[0], n.Set[len(n.Set)-1], len(n.Set), n.Op}
		if !slices.Equal(seen[key], n.Set) {
			seen[key], sets = n.Set, append(sets, n.Set)
			if n.Op != syntax.Char {
				peeked = append(peeked, n.Set)
			}
		}
		return false
	})
	return sets, peeked, words
}

func (a *alphabet) stretch(r rune) int {
	i, found := slices.BinarySearch(a.starts, r)
	if !found {
		i--
	}
	return i
}

func (a *alphabet) classOf(r rune) class { return a.classes[a.stretch(r)] }
