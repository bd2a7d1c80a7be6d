package needleset

import (
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

const (
	// maxDenseKeys bounds the bytes of the keys that are even considered.
	maxDenseKeys = 256 << 10
	// maxDenseStates leaves the top bit of a state free.
	maxDenseStates = 1 << 15
	// maxTransitions holds the table to 8 MiB.
	maxTransitions = 4 << 20

	// Building takes about as long as this many of the automaton's steps, and
	// buildPerByte more for each byte of the keys.
	buildCost, buildPerByte = 256 << 10, 256
)

// A lazyDense is built once a search has spent as much without it as building
// takes, so that a small input never pays for it.
type lazyDense struct {
	once  sync.Once
	built atomic.Pointer[dense]
}

// denseFor returns the dense automaton, or nil if there is none, or none yet.
func (s *Set) denseFor(st *State) *dense {
	lazy := &s.dense[0]
	if st.Words {
		lazy = &s.dense[1]
	}
	if st.effort >= s.denseCost {
		st.effort = 0
		s.buildDense(lazy, st.Words)
	}
	return lazy.built.Load()
}

func (s *Set) buildDense(lazy *lazyDense, words bool) {
	lazy.once.Do(func() { lazy.built.Store(newDense(s.keys, s.opts, words)) })
}

// A denseBuilder holds the automaton as a graph: a trie of the keys, in which the
// cases of a letter lead to one node, and the idle nodes.
type denseBuilder struct {
	*dense
	form text.Form
	fold bool

	classes int // until the table is made, columns holds the class of each unit
	nodes   []graphNode
	edges   []graphEdge
	targets map[[2]uint32]uint32 // by node and class
}

// The classes of the units that have no edge.
const otherClass, otherWordClass = 0, 1

type graphNode struct {
	denseState
	fail     uint32 // the node to ask about a class that has no edge here
	lastEdge int32  // or -1
}

type graphEdge struct {
	class, to uint32
	previous  int32 // of the same node, or -1
}

// newDense takes keys, none empty. It returns nil if they are too many, or if
// folding or words would need characters and a key has a broken one.
func newDense(keys []string, opts Options, words bool) *dense {
	size := opts.Form.Size()
	b := denseBuilder{
		dense: &dense{size: size, columns: make([]uint32, 1<<(8*size))},
		form:  opts.Form, fold: opts.Fold, classes: otherWordClass + 1, targets: map[[2]uint32]uint32{},
	}
	for range root + 1 {
		b.addNode(0)
	}
	if words {
		b.addWords(keys)
	}
	b.busy = uint16(len(b.nodes))
	for _, key := range keys {
		if (opts.Fold || words) && !utf8.ValidString(key) || len(key) >= maxDenseStates {
			return nil
		}
		b.addKey([]byte(key))
		if len(b.nodes) >= maxDenseStates || len(b.nodes)*b.classes > maxTransitions {
			return nil
		}
	}
	b.makeTable(b.linkSuffixes())
	return b.dense
}

func (b *denseBuilder) addNode(depth uint16) uint32 {
	b.nodes = append(b.nodes, graphNode{denseState: denseState{depth: depth}, fail: root, lastEdge: -1})
	return uint32(len(b.nodes) - 1)
}

// follow returns where a node's edge for a class leads. If there is none it makes
// one to the node to or, if that is 0, to a new one.
func (b *denseBuilder) follow(from, class, to uint32) uint32 {
	if known := b.targets[[2]uint32{from, class}]; known != 0 {
		return known
	}
	if to == 0 {
		to = b.addNode(b.nodes[from].depth + uint16(b.size))
	}
	b.targets[[2]uint32{from, class}] = to
	b.edges = append(b.edges, graphEdge{class, to, b.nodes[from].lastEdge})
	b.nodes[from].lastEdge = int32(len(b.edges) - 1)
	return to
}

// classOf returns the class of a unit that is to have an edge.
func (b *denseBuilder) classOf(unit uint16) uint32 {
	if old := b.columns[unit]; old <= otherWordClass {
		b.columns[unit] = uint32(b.classes)
		b.classes++
		if old == otherWordClass {
			b.follow(insideWord, b.columns[unit], insideWord)
		}
	}
	return b.columns[unit]
}

func (b *denseBuilder) addKey(key []byte) {
	var node uint32 = root
	for len(key) > 0 {
		r, size := text.UTF8.Decode(key)
		if r < 0 {
			node = b.follow(node, b.classOf(uint16(key[0])), 0)
		} else {
			node = b.addCharacter(node, r)
		}
		key = key[size:]
	}
	b.nodes[node].longest = b.nodes[node].depth
}

// addCharacter returns the node that r, in any of its cases, leads to from another.
func (b *denseBuilder) addCharacter(from uint32, r rune) (to uint32) {
	cases := append(make([]rune, 0, 4), r)
	if b.fold {
		cases = text.Orbit(cases[:0], r)
	}
	var first, other [utf8.UTFMax]byte
	folded := b.form.AppendRune(first[:0], r)
	for _, member := range cases {
		spelling, node := b.form.AppendRune(other[:0], member), from
		if len(spelling) != len(folded) {
			continue // a long letter
		}
		if len(spelling) == b.size {
			b.columns[b.unit(spelling, 0)] = b.classOf(b.unit(folded, 0)) // cases of one unit share a column
		}
		for ; len(spelling) > b.size; spelling = spelling[b.size:] {
			node = b.follow(node, b.classOf(b.unit(spelling, 0)), 0)
		}
		to = b.follow(node, b.classOf(b.unit(spelling, 0)), to)
	}
	return to
}

// addWords makes a word's characters lead to insideWord. Of those that take
// several bytes, it bothers only with the keys' own scripts.
func (b *denseBuilder) addWords(keys []string) {
	b.words = wordCharacters()
	if b.form.BigEndian() {
		b.words = b.words.swapped()
	}
	single := rune(len(b.columns))
	if b.size == 1 {
		single = utf8.RuneSelf
	}
	for r := range single {
		if b.words.has(r) {
			b.columns[r] = otherWordClass
		}
	}
	b.follow(insideWord, otherWordClass, insideWord)
	if b.size > 1 {
		return
	}

	// The last byte of a character picks one of the 64 bits of a word of b.words.
	lastByte := map[uint64]uint32{0: root}
	nodeFor := func(block int) uint32 {
		members := b.words[block]
		if lastByte[members] == 0 {
			lastByte[members] = b.addNode(0)
			for i := range 64 {
				if members>>i&1 != 0 {
					b.follow(lastByte[members], b.classOf(0x80+uint16(i)), insideWord)
				}
			}
		}
		return lastByte[members]
	}
	for _, key := range keys {
		for _, lead := range []byte(key) {
			switch {
			case lead < 0xC2 || lead > 0xEF || b.columns[lead] != otherClass:
			case lead < 0xE0:
				b.follow(insideWord, b.classOf(uint16(lead)), nodeFor(int(lead&0x1F)))
			default:
				second := b.follow(insideWord, b.classOf(uint16(lead)), b.addNode(0))
				for i := range 64 {
					if block := int(lead&0xF)<<6 | i; block >= 0x800/64 { // lower ones would be overlong
						b.follow(second, b.classOf(0x80+uint16(i)), nodeFor(block))
					}
				}
			}
		}
	}
}

// linkSuffixes makes each node of the trie fail to the node of its longest proper
// suffix at which a key could start. It returns all nodes, each after that one.
func (b *denseBuilder) linkSuffixes() (order []uint32) {
	b.nodes[root].fail = insideWord
	for node := uint32(insideWord); node < uint32(b.busy); node++ {
		order = append(order, node)
	}
	linked := make([]bool, len(b.nodes))
	for i := 0; i < len(order); i++ {
		parent := &b.nodes[order[i]]
		for e := parent.lastEdge; e >= 0; e = b.edges[e].previous {
			if edge := b.edges[e]; edge.to >= uint32(b.busy) && !linked[edge.to] {
				child := &b.nodes[edge.to]
				child.fail = b.after(parent.fail, edge.class)
				child.longest = max(child.longest, b.nodes[child.fail].longest)
				linked[edge.to], order = true, append(order, edge.to)
			}
		}
	}
	return order
}

// after returns the node that the automaton goes to from another.
func (b *denseBuilder) after(node, class uint32) uint32 {
	for ; ; node = b.nodes[node].fail {
		if to := b.targets[[2]uint32{node, class}]; to != 0 {
			return to
		}
		if node == insideWord {
			return root
		}
	}
}

// makeTable numbers the nodes in the given order, but the accepting ones last, and
// writes out every transition. The states most often met, which are the shallow
// ones, then share a few cache lines of each column.
func (b *denseBuilder) makeTable(order []uint32) {
	number := make([]uint16, len(b.nodes))
	b.states = make([]denseState, 1, len(b.nodes))
	for _, accepting := range []bool{false, true} {
		b.accepting = uint16(len(b.states))
		for _, node := range order {
			if state := b.nodes[node].denseState; accepting == (state.longest > 0) {
				number[node], b.states = uint16(len(b.states)), append(b.states, state)
			}
		}
	}

	// An odd number of cache lines spreads the columns over the cache's sets.
	const perLine = 32
	stride := uint32((len(b.nodes)+perLine-1)&^(perLine-1) | perLine)
	b.next = make([]uint16, int(stride)*b.classes)
	links := make([][2]uint16, len(order))
	for i, node := range order {
		links[i] = [2]uint16{number[node], number[b.nodes[node].fail]}
		for e := b.nodes[node].lastEdge; e >= 0; e = b.edges[e].previous {
			b.next[b.edges[e].class*stride+uint32(number[node])] = number[b.edges[e].to]
		}
	}
	for column := b.next; len(column) > 0; column = column[stride:] {
		if column[insideWord] == 0 {
			column[insideWord] = root
		}
		for _, link := range links {
			if column[link[0]] == 0 {
				column[link[0]] = column[link[1]]
			}
		}
	}
	for unit := range b.columns {
		b.columns[unit] *= stride
	}
}
