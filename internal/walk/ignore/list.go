// Package ignore matches paths by the rules of .gitignore files, and finds the
// rules that apply in a directory. Its paths are separated by slashes.
package ignore

import (
	"errors"
	"path"
	"strings"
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
	dialect dialect
	rules   []rule
	// Most patterns fix the extension of the names that they match, or the whole
	// name if it has none.
	byExtension map[string][]candidate
	others      []candidate
	lists       bool // some pattern has no !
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
	segments []segment
	verdict  Verdict
	anchored bool // it is matched with the whole path, and not the last name
	dirOnly  bool
}

// parseFile reads the text of an ignore file. As in git, a malformed pattern
// matches nothing.
func parseFile(text string, foldCase bool) *List {
	l := &List{dialect: dialect{git: true, foldCase: foldCase}}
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
func (l *List) AddGlob(glob string) error {
	r, pattern := cutMarks(glob)
	pattern = strings.TrimPrefix(pattern, "./")
	if pattern == "" {
		return errors.New("it names nothing")
	}
	alternatives, err := expandBraces(pattern)
	for i := 0; i < len(alternatives) && err == nil; i++ {
		err = l.add(r, alternatives[i])
	}
	return err
}

func (l *List) add(r rule, pattern string) (err error) {
	if r.segments, err = l.dialect.parse(pattern); err != nil {
		return err
	}
	c := candidate{index: len(l.rules)}
	for _, it := range r.nameItems() {
		c.needs |= bytesOf(it.literal)
	}
	if key, ok := r.extension(); ok {
		if l.byExtension == nil {
			l.byExtension = map[string][]candidate{}
		}
		l.byExtension[key] = append(l.byExtension[key], c)
	} else {
		l.others = append(l.others, c)
	}
	l.rules, l.lists = append(l.rules, r), l.lists || r.verdict == Listed
	return nil
}

// nameItems returns the part of the pattern that the last name of a path must match.
func (r *rule) nameItems() []item { return r.segments[len(r.segments)-1].items }

// extension returns what follows the last dot of name, or all of it.
func extension(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// extension returns that of every name that r matches, if they have the same.
func (r *rule) extension() (string, bool) {
	items := r.nameItems()
	if len(items) == 0 {
		return "", false
	}
	last := items[len(items)-1].literal
	return extension(last), strings.Contains(last, ".") || len(items) == 1 && last != ""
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
	if l.dialect.foldCase {
		file = lowerASCII(file)
	}
	_, name := path.Split(file)
	last, has := -1, bytesOf(name)
	for _, candidates := range [...][]candidate{l.byExtension[extension(name)], l.others} {
		for i := len(candidates) - 1; i >= 0 && candidates[i].index > last; i-- {
			if c := candidates[i]; c.needs&^has == 0 && l.matches(&l.rules[c.index], file, name, isDir) {
				last = c.index
			}
		}
	}
	if last < 0 {
		return Unlisted
	}
	return l.rules[last].verdict
}

func (l *List) matches(r *rule, file, name string, isDir bool) bool {
	if r.dirOnly && !isDir || !l.dialect.matchName(r.nameItems(), name) {
		return false
	}
	return !r.anchored || l.dialect.matchPath(r.segments, file)
}
