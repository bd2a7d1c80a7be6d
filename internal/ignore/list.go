// Package ignore matches paths by the rules of .gitignore files, and finds the
// rules that apply in a directory. Its paths are separated by slashes.
package ignore

import (
	"errors"
	"path"
	"slices"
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
	// name if it has none. These hold indexes into rules, in order.
	byExtension map[string][]int
	others      []int
	lists       bool // some pattern has no !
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
	if key, ok := r.extension(); ok {
		if l.byExtension == nil {
			l.byExtension = map[string][]int{}
		}
		l.byExtension[key] = append(l.byExtension[key], len(l.rules))
	} else {
		l.others = append(l.others, len(l.rules))
	}
	l.rules, l.lists = append(l.rules, r), l.lists || r.verdict == Listed
	return nil
}

// extension returns what follows the last dot of name, or all of it.
func extension(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// extension returns that of every name that r matches, if they have the same.
func (r *rule) extension() (string, bool) {
	items := r.segments[len(r.segments)-1].items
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
	last := -1
	for _, candidates := range [...][]int{l.byExtension[extension(name)], l.others} {
		for _, i := range slices.Backward(candidates) {
			if i < last {
				break
			}
			if r := &l.rules[i]; (isDir || !r.dirOnly) && l.matches(r, file, name) {
				last = i
			}
		}
	}
	if last < 0 {
		return Unlisted
	}
	return l.rules[last].verdict
}

func (l *List) matches(r *rule, file, name string) bool {
	if !l.dialect.matchName(r.segments[len(r.segments)-1].items, name) {
		return false
	}
	return !r.anchored || l.dialect.matchPath(r.segments, file)
}
