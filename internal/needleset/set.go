// Package needleset finds any of many fixed needles in 8-bit or 16-bit text.
package needleset

import (
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/fold"
)

// Options says how the text is stored and compared.
type Options struct{ Wide, BigEndian, Fold bool }

// State is one goroutine's counters. The zero value is ready.
type State struct{ Candidates, FalseCandidates int64 }

// Set is a compiled set of needles.
type Set struct {
	needles []string
	opts    Options
	maxLen  int
}

// Compile prepares UTF-8 needles for searching.
func Compile(needles []string, opts Options) *Set {
	s := &Set{opts: opts}
	for _, n := range needles {
		if !opts.Wide || utf8.ValidString(n) {
			s.needles = append(s.needles, n)
			s.maxLen = max(s.maxLen, 3*len(n))
		}
	}
	return s
}

func (s *Set) next(p []byte) (rune, int) {
	if !s.opts.Wide {
		return utf8.DecodeRune(p)
	}
	var u [2]rune
	for i := 0; i < 2 && 2*i+1 < len(p); i++ {
		u[i] = rune(p[2*i]) | rune(p[2*i+1])<<8
		if s.opts.BigEndian {
			u[i] = rune(p[2*i])<<8 | rune(p[2*i+1])
		}
	}
	if r := utf16.DecodeRune(u[0], u[1]); r != utf8.RuneError {
		return r, 4
	}
	return u[0], min(len(p)&^1, 2)
}

func (s *Set) match(n string, text []byte, at int) int {
	for len(n) > 0 {
		want, size := utf8.DecodeRuneInString(n)
		got, step := s.next(text[at:])
		switch {
		case step == 0:
			return -1
		case !s.opts.Wide && size == 1 && want == utf8.RuneError:
			if step = 1; text[at] != n[0] {
				return -1
			}
		case step == 1 && got == utf8.RuneError, got != want && (!s.opts.Fold || fold.Rune(got) != fold.Rune(want)):
			return -1
		}
		n, at = n[size:], at+step
	}
	return at
}

// Find returns the leftmost, then longest, match at or after from, or -1, -1.
func (s *Set) Find(_ *State, text []byte, from int) (start, end int) {
	for ; from <= len(text); from++ {
		if end := s.Shorter(text, from, len(text)+1); end >= 0 {
			return from, end
		}
		if s.opts.Wide {
			from++
		}
	}
	return -1, -1
}

// Shorter returns the end of the longest match at start that ends before end, or -1.
func (s *Set) Shorter(text []byte, start, end int) int {
	best := -1
	for _, n := range s.needles {
		if e := s.match(n, text, start); e < end {
			best = max(best, e)
		}
	}
	return best
}

// MaxLen returns the most bytes that a match can span.
func (s *Set) MaxLen() int { return s.maxLen }

// Describe returns one line about the strategy.
func (s *Set) Describe(*State) string { return fmt.Sprintf("%d needles", len(s.needles)) }
