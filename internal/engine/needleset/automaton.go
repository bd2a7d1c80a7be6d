package needleset

import "bytes"

// An automaton is Aho-Corasick over the bytes of the keys. It reads each
// character once, however the keys overlap, but is slower and larger than a
// filter and a trie, so it is built only for text that defeats those.
type automaton struct {
	opts   Options
	states []state // breadth first, the root at 0, and one more to end the last children
	edges  []byte  // the byte that leads to each state

	// ragged holds the folded 8-bit keys that begin or end in an invalid byte.
	// They may match part of a character, which the automaton cannot see.
	ragged *trie
}

type state struct {
	first   uint32 // child; the next state's first ends the list
	fail    uint32 // the state of the longest proper suffix
	depth   uint32
	longest uint32 // length of the longest key that ends here, or 0
}

// newAutomaton takes sorted, distinct keys, none empty.
func newAutomaton(all []string, opts Options) *automaton {
	a := &automaton{opts: opts, states: []state{{}}, edges: []byte{0}}
	var keys, ragged []string
	for _, key := range all {
		if opts.escapes() && (isEscape(key[0]) || endsInEscape(key)) {
			ragged = append(ragged, key)
		} else {
			keys = append(keys, key)
		}
	}
	if ragged != nil {
		a.ragged = newTrie(ragged, opts)
	}

	for i, queue := 0, []span{{0, len(keys), 0}}; len(queue) > 0; i, queue = i+1, queue[1:] {
		rest := queue[0]
		a.states[i].first = uint32(len(a.states))
		if rest.lo < rest.hi && len(keys[rest.lo]) == rest.depth {
			a.states[i].longest = uint32(rest.depth)
			rest.lo++
		}
		for rest.lo < rest.hi {
			var edge byte
			var child span
			edge, child, rest = rest.split(keys)
			queue = append(queue, child)
			a.states, a.edges = append(a.states, state{depth: uint32(child.depth)}), append(a.edges, edge)
		}
	}
	a.states = append(a.states, state{first: uint32(len(a.states))})

	for parent := 1; parent < len(a.edges); parent++ {
		for i := a.states[parent].first; i < a.states[parent+1].first; i++ {
			child := &a.states[i]
			child.fail = a.step(a.states[parent].fail, a.edges[i])
			child.longest = max(child.longest, a.states[child.fail].longest)
		}
	}
	return a
}

func (a *automaton) step(s uint32, b byte) uint32 {
	for {
		first := a.states[s].first
		if edges := a.edges[first:a.states[s+1].first]; len(edges) == 1 {
			if edges[0] == b {
				return first
			}
		} else if i := bytes.IndexByte(edges, b); i >= 0 {
			return first + uint32(i)
		}
		if s == 0 {
			return 0
		}
		s = a.states[s].fail
	}
}

// skip takes an offset where no match starts. It returns the start of the next
// match, or an earlier offset at which no key is under way, so that the filter
// can carry on.
func (a *automaton) skip(data []byte, from int) int {
	// Offsets here count key bytes, which differ from the text's.
	var s uint32
	read, best := 0, -1
	at, raggedAt := from, len(data)
	for at < len(data) {
		code, size := a.opts.spell(data, at)
		if a.ragged != nil && best < 0 {
			if i := a.raggedMatch(data, at, at+size); i >= 0 {
				raggedAt, best = i, read+1
			}
		}
		for more := true; more; more = code != 0 {
			s, read, code = a.step(s, byte(code)), read+1, code>>8
		}
		at += size
		if n := int(a.states[s].longest); n > 0 && (best < 0 || read-n < best) {
			best = read - n
		}
		if s == 0 || best >= 0 && best <= read-int(a.states[s].depth) {
			break
		}
	}
	if best < 0 {
		return at
	}
	for at = from; best > 0; {
		code, size := a.opts.spell(data, at)
		for more := true; more; more = code != 0 {
			best, code = best-1, code>>8
		}
		at += size
	}
	return min(at, raggedAt)
}

func (a *automaton) raggedMatch(data []byte, at, stop int) int {
	for ; at < stop; at++ {
		if end, _ := a.ragged.longest(data, at); end >= 0 {
			return at
		}
	}
	return -1
}
