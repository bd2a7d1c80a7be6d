// Package loose finds fixed needles as a browser's search does: whatever their case, accents,
// width or kind of kana, and through invisible characters and colour codes.
//
// Each character folds to none, one or several keys, and text matches if its keys are the
// needle's. The text itself is not converted. A match has either only regular characters, for
// which case folding gives the key, and then the literal engine finds it; or it has an irregular
// one, which a vector filter for their bytes finds. Only around those are keys compared.
package loose

import (
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/text"
)

// Options say how needles are sought.
type Options struct {
	// Word and Line are grep's -w and -x. They look past what is ignored.
	Word, Line bool
	Algorithm  literal.Algorithm
}

// A needle is the keys of one of the strings given.
type needle struct {
	keys  []rune
	index int
}

// A Finder is compiled needles. It is immutable.
type Finder struct {
	*table
	opts    Options
	needles []needle // in the order of their keys
	longest int      // in keys

	keys     filter // those of the needles, and their parts
	pairs    filter // of keys that are neighbours in a needle, with edge at either end
	relevant []rune // the irregular characters that a match may hold, in order

	regular [text.UTF16BE + 1]func() *literal.Finder // of the needles' keys
}

// Compile returns a Finder for needles. It leaves out those that are empty, or have the terminator.
// A byte that is not UTF-8 matches itself in 8-bit text.
func Compile(needles []string, terminator byte, opts Options) (*Finder, error) {
	f := &Finder{table: loadTable(), opts: opts}
	for i, s := range needles {
		keys := keysOf(s)
		switch {
		case len(keys) == 0 && s != "":
			return nil, fmt.Errorf("the needle %+q has only characters that a loose match ignores", s)
		case len(keys) > 0 && !slices.Contains(keys, rune(terminator)):
			f.add(needle{keys, i})
		}
	}
	slices.SortStableFunc(f.needles, func(a, b needle) int { return slices.Compare(a.keys, b.keys) })
	f.relevant = slices.DeleteFunc(slices.Clone(f.irregular), func(r rune) bool { return !f.mayHold(r) })
	slices.Sort(f.relevant)
	for form := range text.UTF16BE + 1 {
		f.regular[form] = sync.OnceValue(func() *literal.Finder { return f.compile(f.Folded(), form) })
	}
	return f, nil
}

func (f *Finder) compile(strings []string, form text.Form) *literal.Finder {
	// The caller of Compile has checked the algorithm.
	finder, _ := literal.Compile(strings, literal.Options{Form: form, Fold: true, Algorithm: f.opts.Algorithm})
	return finder
}

func keysOf(s string) []rune {
	r := reader{loadTable(), text.UTF8, []byte(s)}
	return r.appendAll(make([]rune, 0, utf8.RuneCountInString(s)))
}

// Folded returns the needles as their keys.
func (f *Finder) Folded() []string {
	folded := make([]string, len(f.needles))
	for i, n := range f.needles {
		var s []byte
		for _, key := range n.keys {
			s = appendKey(s, key)
		}
		folded[i] = string(s)
	}
	return folded
}

func appendKey(dst []byte, key rune) []byte {
	if key < 0 { // as text.Form.Decode gives an invalid byte
		return append(dst, byte(-key))
	}
	return utf8.AppendRune(dst, key)
}

func (f *Finder) add(n needle) {
	f.needles, f.longest = append(f.needles, n), max(f.longest, len(n.keys))
	last := edge
	for _, key := range n.keys {
		// Until what follows it is read, a composed key looks like its first part.
		for first, second, more := key, key, true; more; first, second, more = f.split(first) {
			f.keys.add(uint32(first))
			f.keys.add(uint32(second))
			f.pairs.add(pair(last, first))
		}
		last = key
	}
	f.pairs.add(pair(last, edge))
}

// mayHold reports whether a match may hold r.
func (f *Finder) mayHold(r rune) bool {
	e := f.entry(r)
	var room [4]rune
	return e&(ignorable|escape) != 0 ||
		!slices.ContainsFunc(f.appendKeys(room[:0], r, e), func(key rune) bool { return !f.keys.mayHave(uint32(key)) })
}

// A filter is a set of numbers that knows only their low 16 bits.
type filter [1 << 10]uint64

func (f *filter) add(n uint32)          { f[n>>6%uint32(len(f))] |= 1 << (n & 63) }
func (f *filter) mayHave(n uint32) bool { return f[n>>6%uint32(len(f))]>>(n&63)&1 != 0 }

// edge stands before and after a needle's keys.
const edge rune = -1

// pair hashes two keys.
func pair(a, b rune) uint32 { return (uint32(a)*0x9E3779B1 + uint32(b)*0x85EBCA6B) >> 16 }
