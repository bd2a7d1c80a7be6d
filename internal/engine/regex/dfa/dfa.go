// Package dfa matches regular patterns with lazily built automata that read
// UTF-8 and UTF-16 as stored. Time is linear in the text and memory is bounded.
//
// One automaton tells which lines match, another where a match ends, and a third,
// reading backwards, where it began. Trace recovers its groups.
package dfa

import (
	"sync"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

// defaultCache holds the states of a list of some thousands of words. Only what
// is used is allocated.
const defaultCache = 16 << 20

// Config describes an Automaton.
type Config struct {
	// Tree holds no operator past syntax.Mark.
	Tree *syntax.Node
	// PerlOrder makes Find prefer earlier alternatives to longer matches.
	PerlOrder  bool
	Terminator rune
	// Multiline makes a line's ending one character, the terminator, that a match
	// may hold. FindLine and Confirm do not serve it.
	Multiline bool
	// Bytes makes each byte of 8-bit text a character, as in syntax.Parser.
	Bytes bool
	// CacheBytes bounds the states of each DFA; zero asks for the default.
	CacheBytes int
}

// Automaton is the immutable part of a search, which goroutines may share.
type Automaton struct {
	Config
	alphabet          *alphabet
	forward, backward func() *program
}

// New prepares an automaton.
func New(c Config) *Automaton {
	if c.CacheBytes == 0 {
		c.CacheBytes = defaultCache
	}
	return &Automaton{
		Config:   c,
		alphabet: newAlphabet(c),
		forward:  sync.OnceValue(func() *program { return compile(c.Tree, program{}) }),
		backward: sync.OnceValue(func() *program { return compile(c.Tree, program{reversed: true}) }),
	}
}

// Anchored reports whether every match starts a line.
func (a *Automaton) Anchored() bool { return a.forward().anchored }

// Searcher runs an Automaton for one goroutine. Its methods take whole lines of
// whole units, the last perhaps unterminated, and byte offsets.
type Searcher struct {
	classifier
	automaton *Automaton
	machines  [purposes]*machine
	quiet     int // bytes that FindLine lately covers between matches
	overrun   overrun
}

// NewSearcher returns a searcher of text in the given form. With crlf, the CRs
// just before the terminator belong to the line ending.
func (a *Automaton) NewSearcher(form text.Form, crlf bool) *Searcher {
	return &Searcher{automaton: a, classifier: newClassifier(NewReader(a.Config, form, crlf), a.alphabet)}
}

func (s *Searcher) machine(use purpose) *machine {
	if s.machines[use] == nil {
		s.machines[use] = newMachine(s.automaton, use)
	}
	return s.machines[use]
}

// Reset forgets what has been learnt about the latest text. It must come before
// each new one, except for FindLine and Confirm.
func (s *Searcher) Reset() {
	s.Reader.Reset()
	s.overrun.bytes, s.overrun.hopeless = 0, nil
}

// Thrashed reports whether a DFA has had to fall back on simulating its NFA.
func (s *Searcher) Thrashed() bool {
	for _, m := range s.machines {
		if m != nil && m.thrashed {
			return true
		}
	}
	return false
}
