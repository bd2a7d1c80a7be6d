package needleset

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

const (
	// maxDenseKeys bounds the bytes of the keys that are even considered.
	maxDenseKeys = 256 << 10
	// maxTransitions holds the table to 8 MiB.
	maxTransitions = 4 << 20

	// Building takes about as long as this many of the automaton's steps, and
	// buildPerByte more for each byte of the keys.
	buildCost, buildPerByte = 64 << 10, 64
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
		words := st.Words
		lazy.once.Do(func() { lazy.built.Store(newDense(s.keys, s.opts, words)) })
	}
	return lazy.built.Load()
}

// newDense takes sorted, distinct keys, none empty. It returns nil if they are too
// many, or are not made of whole symbols.
func newDense(keys []string, opts Options, words bool) *dense {
	d := &dense{form: opts.Form, classes: new([1 << 16]uint16), astral: map[rune]uint16{}, isWord: []bool{false, words}}
	if words {
		d.markWords()
	}
	spelt, states := make([][]uint16, len(keys)), insideWord+1
	var previous []uint16
	for i, key := range keys {
		spelt[i] = d.spell(key, opts.Fold)
		if spelt[i] == nil {
			return nil
		}
		shared := 0
		for shared < len(previous) && previous[shared] == spelt[i][shared] {
			shared++
		}
		previous, states = spelt[i], states+len(spelt[i])-shared
		if states > math.MaxUint16 || states*len(d.isWord) > maxTransitions {
			return nil
		}
	}
	// An odd number of cache lines spreads the classes over the cache's sets.
	const perLine = 32
	d.stride = (states+perLine-1)&^(perLine-1) | perLine
	d.next, d.kinds = make([]uint16, d.stride*len(d.isWord)), new([1 << 16]stateKind)
	d.complete(d.growTrie(spelt))
	return d
}

// markWords puts the letters and digits of the first plane, and the underscore,
// in otherWordClass. To leave a word's character out only lets more matches pass.
func (d *dense) markWords() {
	for _, span := range slices.Concat(unicode.Letter.R16, unicode.Digit.R16) {
		for r := rune(span.Lo); r <= rune(span.Hi); r += rune(span.Stride) {
			d.setClass(r, otherWordClass)
		}
	}
	d.setClass('_', otherWordClass)
}

func (d *dense) classOf(symbol rune) uint16 {
	if symbol > math.MaxUint16 {
		return d.astral[symbol]
	}
	return d.classes[d.stored(symbol)]
}

func (d *dense) setClass(symbol rune, class uint16) {
	if symbol > math.MaxUint16 {
		d.astral[symbol] = class
	} else {
		d.classes[d.stored(symbol)] = class
	}
}

func (d *dense) stored(symbol rune) uint16 {
	if d.form == text.UTF16BE {
		return bits.ReverseBytes16(uint16(symbol))
	}
	return uint16(symbol)
}

// spell returns the classes of key's symbols, making those that are new, or nil
// if the key is too long or has something that is no symbol.
func (d *dense) spell(key string, fold bool) []uint16 {
	if !utf8.ValidString(key) || len(key)+len(d.isWord) > math.MaxUint16 {
		return nil
	}
	spelt := make([]uint16, 0, len(key))
	for _, r := range key {
		cases := append(make([]rune, 0, 4), r)
		if fold && d.classOf(r) <= otherWordClass {
			cases = text.Orbit(cases[:0], r)
		}
		switch {
		case d.form == text.UTF8 || r <= math.MaxUint16:
			spelt = append(spelt, d.classFor(cases...))
		case len(cases) > 1:
			return nil // what a low surrogate folds to depends on the high one
		default:
			high, low := utf16.EncodeRune(r)
			spelt = append(spelt, d.classFor(high), d.classFor(low))
		}
	}
	return spelt
}

// classFor returns the class of the cases of one symbol.
func (d *dense) classFor(cases ...rune) uint16 {
	if class := d.classOf(cases[0]); class > otherWordClass {
		return class
	}
	class, isWord := uint16(len(d.isWord)), true
	for _, symbol := range cases {
		isWord = isWord && d.classOf(symbol) == otherWordClass
		d.setClass(symbol, class)
	}
	d.isWord = append(d.isWord, isWord)
	return class
}

// idleAfter returns the state after a symbol with which no key goes on or starts.
func (d *dense) idleAfter(class int) uint16 {
	if d.isWord[class] {
		return insideWord
	}
	return root
}

// growTrie makes a state for each prefix of the keys, a level at a time. It returns
// for each the state of its longest proper suffix at which a key could start.
func (d *dense) growTrie(keys [][]uint16) (fail []uint16) {
	d.states, fail = make([]denseState, insideWord+1), []uint16{root: insideWord, insideWord: insideWord}
	d.kinds[root], d.kinds[insideWord] = idle, idle
	reached := make([]uint16, len(keys))
	for depth := 1; len(keys) > 0; depth++ {
		longer := 0
		for i, key := range keys {
			class, parent := int(key[depth-1]), reached[i]
			column := d.next[class*d.stride:]
			if column[parent] == 0 {
				suffix := fail[parent]
				for suffix != insideWord && column[suffix] == 0 {
					suffix = fail[suffix]
				}
				suffix = max(column[suffix], d.idleAfter(class))
				column[parent] = uint16(len(fail))
				d.states, fail = append(d.states, denseState{uint16(depth), d.states[suffix].longest}), append(fail, suffix)
			}
			s := column[parent]
			if depth == len(key) {
				d.states[s].longest = uint16(depth)
			} else {
				keys[longer], reached[longer] = key, s
				longer++
			}
			if d.states[s].longest > 0 {
				d.kinds[s] = accepting
			}
		}
		keys = keys[:longer]
	}
	return fail
}

// complete fills in the transitions that the trie lacks.
func (d *dense) complete(fail []uint16) {
	for class := range d.isWord {
		column := d.next[class*d.stride:][:len(fail)]
		column[insideWord] = d.idleAfter(class)
		for s, suffix := range fail {
			if column[s] == 0 {
				column[s] = column[suffix]
			}
		}
	}
}
