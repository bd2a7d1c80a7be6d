package needleset

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"sort"
)

// A trie tells which key is the longest to match at a given place. Chains of
// single children are kept as labels that point into the keys, so there are
// fewer than two nodes for each key.
type trie struct {
	opts   Options
	nodes  []node // the root first; siblings are adjacent
	edges  []byte // the byte that leads to each node, then padding for a word load
	ragged bool   // some key ends in an escaped byte
}

type node struct {
	label    string // what must follow the byte that leads here
	first    uint32 // child
	children uint16
	terminal bool // a key ends with the label
}

// A span is a run of sorted keys that share their first depth bytes.
type span struct{ lo, hi, depth int }

// split cuts off the keys that go on with the same byte as the first does.
func (s span) split(keys []string) (edge byte, child, rest span) {
	edge = keys[s.lo][s.depth]
	n := sort.Search(s.hi-s.lo, func(i int) bool { return keys[s.lo+i][s.depth] != edge })
	return edge, span{s.lo, s.lo + n, s.depth + 1}, span{s.lo + n, s.hi, s.depth}
}

// newTrie takes sorted, distinct keys.
func newTrie(keys []string, opts Options) *trie {
	room := len(keys)*3/2 + 1 // what random keys need
	t := &trie{opts: opts, nodes: make([]node, 1, room), edges: make([]byte, 1, room+8)}
	type job struct {
		node int
		span
	}
	var jobs []job
	if len(keys) > 0 {
		jobs = append(jobs, job{0, span{0, len(keys), 0}})
	}
	for len(jobs) > 0 {
		j := jobs[len(jobs)-1]
		jobs = jobs[:len(jobs)-1]
		first, last, depth := keys[j.lo], keys[j.hi-1], j.depth
		if j.hi-j.lo == 1 {
			depth = len(first)
		}
		for depth < len(first) && first[depth] == last[depth] {
			depth++
		}
		n := node{label: first[j.depth:depth], first: uint32(len(t.nodes)), terminal: depth == len(first)}
		rest := span{j.lo, j.hi, depth}
		if n.terminal {
			rest.lo++
			t.ragged = t.ragged || opts.escapes() && endsInEscape(first)
		}
		for ; rest.lo < rest.hi; n.children++ {
			var edge byte
			var child span
			edge, child, rest = rest.split(keys)
			jobs = append(jobs, job{len(t.nodes), child})
			t.nodes, t.edges = append(t.nodes, node{}), append(t.edges, edge)
		}
		t.nodes[j.node] = n
	}
	t.edges = append(t.edges, make([]byte, 8)...)
	return t
}

func endsInEscape(key string) bool { return len(key) >= 2 && isEscape(key[len(key)-2]) }

// child returns the node that b leads to from n, or nil.
func (t *trie) child(n *node, b byte) *node {
	const ones = 0x0101_0101_0101_0101
	edges := t.edges[n.first:]
	var i int
	if n.children <= 8 {
		x := binary.LittleEndian.Uint64(edges) ^ uint64(b)*ones
		i = bits.TrailingZeros64((x-ones)&^x&(0x80*ones)) / 8
	} else {
		i = bytes.IndexByte(edges[:n.children], b)
	}
	if uint(i) >= uint(n.children) {
		return nil
	}
	return &t.nodes[int(n.first)+i]
}

// longest returns the end of the longest key that matches text at the offset
// at, or -1, and how far it read to learn that. text must be whole units.
func (t *trie) longest(data []byte, at int) (end, reached int) {
	end = -1
	for n, label := &t.nodes[0], t.nodes[0].label; ; {
		if label == "" {
			if n.terminal {
				end = at
			}
			if n.children == 0 {
				return end, at
			}
		}
		if at >= len(data) {
			return end, at
		}
		code, size := t.opts.spell(data, at)
		if t.ragged {
			end = max(end, t.longestInside(n, label, data[:at+size-1], at))
		}
		n, label = t.follow(n, label, code)
		if n == nil {
			return end, at
		}
		at += size
	}
}

// follow moves on by one character from the place in n where label is left to
// match. It returns a nil node if no key goes that way.
func (t *trie) follow(n *node, label string, code spelling) (*node, string) {
	for {
		if label == "" {
			n = t.child(n, byte(code))
			if n == nil {
				return nil, ""
			}
			label = n.label
		} else if label[0] == byte(code) {
			label = label[1:]
		} else {
			return nil, ""
		}
		if code >>= 8; code == 0 {
			return n, label
		}
	}
}

// longestInside finds keys whose last, invalid bytes match data[at:], which is
// the front of a valid character.
func (t *trie) longestInside(n *node, label string, data []byte, at int) (end int) {
	for end = -1; at < len(data); at++ {
		n, label = t.follow(n, label, escape(data[at]))
		if n == nil {
			break
		}
		if label == "" && n.terminal {
			end = at + 1
		}
	}
	return end
}
