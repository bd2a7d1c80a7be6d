// Package ignore matches paths by the rules of .gitignore files, and finds the
// rules that apply in a directory. Its paths are separated by slashes.
package ignore

import (
	"errors"
	"path"

	"github.com/u16find/u16find/internal/walk/glob"
)

// A Verdict is what the last matching pattern says of a path.
type Verdict uint8

// The verdicts.
const (
	Unlisted Verdict = iota // no pattern matches
	Listed
	Excepted // the pattern starts with !
)

// A List is a sequence of patterns, of which the last that matches decides. The
// zero List is empty. Once built, it may be used concurrently.
type List struct {
	syntax glob.Syntax
	rules  []rule
	// Most patterns fix the name that they match, or its extension from the dot on.
	// The rest are under the empty key.
	index map[string][]candidate
	lists bool // some pattern has no !
}

// A candidate stands for a rule, and turns most names away without a look at it.
type candidate struct {
	index int // in rules
	needs byteSet
}

// A byteSet has a bit for each byte of a text, modulo 64.
type byteSet uint64

func bytesOf(text string) (set byteSet) {
	for i := range len(text) {
		set |= 1 << (text[i] % 64)
	}
	return set
}

type rule struct {
	pattern  glob.Pattern
	verdict  Verdict
	anchored bool // it is matched with the whole path, and not the last name
	dirOnly  bool
}

// NewList returns an empty list for patterns of a syntax. The zero List's is glob.Typed.
func NewList(syntax glob.Syntax) List { return List{syntax: syntax} }

// AddName appends a pattern for a file's own name, in which ! and / are not marks.
func (l *List) AddName(pattern string, verdict Verdict) error {
	return l.blame(pattern, l.addAlternatives(rule{verdict: verdict}, pattern))
}

func (l *List) blame(pattern string, err error) error {
	if err == nil || l.syntax.IsRipgrep() && errors.Is(err, glob.ErrEmpty) {
		return nil
	}
	return &glob.Error{Syntax: l.syntax, Pattern: pattern, Err: err}
}

// addAlternatives adds a rule for each pattern that braces stand for, or none.
func (l *List) addAlternatives(r rule, pattern string) error {
	alternatives, err := l.syntax.ExpandBraces(pattern)
	patterns := make([]glob.Pattern, 0, len(alternatives))
	for _, alternative := range alternatives {
		compiled, bad := l.syntax.Compile(alternative)
		switch {
		case bad == nil:
			patterns = append(patterns, compiled)
		case errors.Is(bad, glob.ErrEmpty):
			err = bad
		default:
			return bad
		}
	}
	for _, r.pattern = range patterns {
		l.add(r)
	}
	l.lists = l.lists || r.verdict == Listed
	return err
}

func (l *List) add(r rule) {
	key := r.pattern.Suffix
	if r.pattern.Wild {
		key = path.Ext(key)
	}
	if l.index == nil {
		l.index = map[string][]candidate{}
	}
	l.index[key] = append(l.index[key], candidate{len(l.rules), bytesOf(r.pattern.Literals)})
	l.rules = append(l.rules, r)
}

// IsEmpty reports whether the list has no patterns.
func (l *List) IsEmpty() bool { return len(l.rules) == 0 && !l.lists }

// ListsAny reports whether the list has a pattern that is not an exception.
func (l *List) ListsAny() bool { return l.lists }

// Match judges a path, which is relative to where the list applies. It does not
// judge the directories that lead to it.
func (l *List) Match(file string, isDir bool) Verdict {
	dir, name := path.Split(file)
	return l.MatchIn(dir, name, isDir)
}

// MatchIn is Match for the path dir+name.
func (l *List) MatchIn(dir, name string, isDir bool) Verdict {
	return l.verdict(l.lastMatch(dir, name, isDir))
}

// MatchEither is Match for a file that goes by two names.
func (l *List) MatchEither(name, other string) Verdict {
	last := l.lastMatch("", name, false)
	if other != name {
		last = max(last, l.lastMatch("", other, false))
	}
	return l.verdict(last)
}

func (l *List) verdict(index int) Verdict {
	if index < 0 {
		return Unlisted
	}
	return l.rules[index].verdict
}

// lastMatch returns the index of a rule, or -1.
func (l *List) lastMatch(dir, name string, isDir bool) int {
	if len(l.rules) == 0 {
		return -1
	}
	own := l.syntax.Name(name)
	var whole glob.Name // few names get as far as needing it
	last, has := -1, bytesOf(string(own))
	keys := []string{string(own), "", path.Ext(string(own))}
	if keys[2] == "" {
		keys = keys[:2]
	}
	for _, key := range keys {
		candidates := l.index[key]
		for i := len(candidates) - 1; i >= 0 && candidates[i].index > last; i-- {
			c := candidates[i]
			if c.needs&^has != 0 {
				continue
			}
			r, subject := &l.rules[c.index], own
			if r.anchored {
				if whole == "" {
					whole = l.syntax.Name(dir + name)
				}
				subject = whole
			}
			if (isDir || !r.dirOnly) && r.pattern.Match(subject) {
				last = c.index
			}
		}
	}
	return last
}
