// Package ignore matches paths by the rules of .gitignore files, and finds the
// rules that apply in a directory. Its paths are separated by slashes.
package ignore

import (
	"errors"
	"path"
	"strings"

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

// parseFile reads the text of an ignore file. As in git, a malformed pattern
// matches nothing.
func parseFile(text string, foldCase bool) *List {
	l := &List{syntax: glob.Git}
	if foldCase {
		l.syntax = glob.GitFolded
	}
	for line := range strings.SplitSeq(text, "\n") {
		line = trimSpaces(strings.TrimSuffix(line, "\r"))
		if line != "" && line[0] != '#' {
			_ = l.add(cutMarks(line))
		}
	}
	return l
}

// trimSpaces removes final spaces, but for one that a backslash protects.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	return line[:min(len(trimmed)+backslashes%2, len(line))]
}

// cutMarks reads the ! and the slashes that say how a pattern applies.
func cutMarks(pattern string) (r rule, rest string) {
	r.verdict = Listed
	if strings.HasPrefix(pattern, "!") {
		r.verdict, pattern = Excepted, pattern[1:]
	}
	pattern, r.dirOnly = strings.CutSuffix(pattern, "/")
	r.anchored = strings.Contains(pattern, "/")
	return r, strings.TrimPrefix(pattern, "/")
}

// AddGlob appends a pattern as typed on a command line. It is one of an ignore
// file, except that it may have {a,b} and a leading ./, that its characters are
// those of UTF-8, and that it is an error for it to be malformed.
func (l *List) AddGlob(typed string) error {
	r, pattern := cutMarks(typed)
	pattern = strings.TrimPrefix(pattern, "./")
	if pattern == "" {
		return errors.New("it names nothing")
	}
	alternatives, err := glob.ExpandBraces(pattern)
	for i := 0; i < len(alternatives) && err == nil; i++ {
		err = l.add(r, alternatives[i])
	}
	return err
}

func (l *List) add(r rule, pattern string) (err error) {
	if r.pattern, err = l.syntax.Compile(pattern); err != nil {
		return err
	}
	key := r.pattern.Suffix
	if r.pattern.Wild {
		key = path.Ext(key)
	}
	if l.index == nil {
		l.index = map[string][]candidate{}
	}
	l.index[key] = append(l.index[key], candidate{len(l.rules), bytesOf(r.pattern.Literals)})
	l.rules, l.lists = append(l.rules, r), l.lists || r.verdict == Listed
	return nil
}

// IsEmpty reports whether the list has no patterns.
func (l *List) IsEmpty() bool { return len(l.rules) == 0 }

// ListsAny reports whether the list has a pattern that is not an exception.
func (l *List) ListsAny() bool { return l.lists }

// Match judges a path, which is relative to where the list applies. It does not
// judge the directories that lead to it.
func (l *List) Match(file string, isDir bool) Verdict {
	if l.IsEmpty() {
		return Unlisted
	}
	whole := l.syntax.Name(file)
	_, name := path.Split(string(whole))
	last, has := -1, bytesOf(name)
	keys := []string{name, "", path.Ext(name)}
	if keys[2] == "" {
		keys = keys[:2]
	}
	for _, key := range keys {
		candidates := l.index[key]
		for i := len(candidates) - 1; i >= 0 && candidates[i].index > last; i-- {
			if c := candidates[i]; c.needs&^has == 0 && l.rules[c.index].matches(whole, glob.Name(name), isDir) {
				last = c.index
			}
		}
	}
	if last < 0 {
		return Unlisted
	}
	return l.rules[last].verdict
}

func (r *rule) matches(whole, name glob.Name, isDir bool) bool {
	if r.anchored {
		name = whole
	}
	return (isDir || !r.dirOnly) && r.pattern.Match(name)
}
