// Package dfa matches regular patterns with lazily built automata that read
// UTF-8 and UTF-16 as stored. Time is linear in the text and memory is bounded.
package dfa

import (
	"sync"

	"github.com/u16find/u16find/internal/regex/syntax"
	"github.com/u16find/u16find/kernel"
)

// defaultCache holds the states of a list of some thousands of words. Only what
// is used is allocated.
const defaultCache = 16 << 20

// Config describes an Automaton. Its trees hold no operator past syntax.Assert.
type Config struct {
	Line *syntax.Node // what FindLine and Confirm look for
	Span *syntax.Node // what Find looks for; nil if it will not be called
	// PerlOrder makes Find prefer earlier alternatives to longer matches.
	PerlOrder  bool
	Terminator rune
	// CacheBytes bounds the states of each DFA; zero asks for the default.
	CacheBytes int
}

// Automaton is the immutable part of a search, which goroutines may share.
type Automaton struct {
	Config
	alphabet                *alphabet
	line, forward, backward func() *program
}

// New prepares an automaton.
func New(c Config) *Automaton {
	if c.CacheBytes == 0 {
		c.CacheBytes = defaultCache
	}
	trees := []*syntax.Node{c.Line}
	if c.Span != nil {
		trees = append(trees, c.Span)
	}
	return &Automaton{
		Config:   c,
		alphabet: newAlphabet(trees, c.Terminator, '\r'),
		line:     sync.OnceValue(func() *program { return compile(c.Line, false) }),
		forward:  sync.OnceValue(func() *program { return compile(c.Span, false) }),
		backward: sync.OnceValue(func() *program { return compile(c.Span, true) }),
	}
}

// Searcher runs an Automaton for one goroutine. Text of 16-bit units must have
// an even length.
type Searcher struct {
	classifier
	automaton *Automaton
	lines     *machine
	barriers  map[class]bool
	quiet     int // bytes that FindLine lately covers between matches
	spans     spanFinder
}

// NewSearcher returns a searcher of text in the given form. With crlf, a CR just
// before the terminator belongs to the line ending.
func (a *Automaton) NewSearcher(form kernel.Form, crlf bool) *Searcher {
	s := &Searcher{
		classifier: classifier{form: form, alphabet: a.alphabet, units: new([1 << 16]uint16)},
		automaton:  a,
		lines:      newMachine(a.line(), a.alphabet, findLines, a.CacheBytes),
		barriers:   map[class]bool{},
	}
	s.lines.terminator = a.alphabet.classOf(a.Terminator)
	if crlf {
		s.lines.cr = a.alphabet.classOf('\r')
	}
	return s
}

// Thrashed reports whether a DFA has had to fall back on simulating its NFA.
func (s *Searcher) Thrashed() bool {
	return s.lines.thrashed || s.spans.forward != nil && s.spans.forward.thrashed || s.spans.backward != nil && s.spans.backward.thrashed
}
