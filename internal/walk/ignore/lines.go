package ignore

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/walk/glob"
)

// parseFile reads the text of an ignore file. A malformed pattern matches nothing,
// and only ripgrep complains of it.
func parseFile(text string, syntax glob.Syntax) (l *List, complaints []error) {
	l = &List{syntax: syntax}
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		line = strings.TrimSuffix(line, "\r")
		if !syntax.IsRipgrep() {
			l.addGitLine(line)
			continue
		}
		if !utf8.ValidString(line) {
			return l, append(complaints, fmt.Errorf("line %d: %w", number, errNotUTF8))
		}
		if err := l.addRipgrepLine(line); err != nil {
			complaints = append(complaints, fmt.Errorf("line %d: %w", number, err))
		}
	}
	return l, complaints
}

var errNotUTF8 = errors.New("stream did not contain valid UTF-8")

func (l *List) addGitLine(line string) {
	if line = trimSpaces(line); line == "" || line[0] == '#' {
		return
	}
	r, pattern := cutMarks(line)
	var err error
	if r.pattern, err = l.syntax.Compile(pattern); err == nil {
		l.add(r)
	}
}

// trimSpaces removes final spaces, but for one that a backslash protects.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	return line[:min(len(trimmed)+backslashes%2, len(line))]
}

func (l *List) addRipgrepLine(line string) error {
	if !strings.HasSuffix(line, `\ `) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	if line == "" || line[0] == '#' {
		return nil
	}
	r, pattern := cutMarks(line)
	if r.dirOnly {
		pattern = strings.TrimSuffix(pattern, `\`)
	}
	if pattern == "" && !r.anchored && !r.dirOnly { // a lone !
		pattern = "*"
	}
	return l.blame(line, l.addAlternatives(r, pattern))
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

// AddGlob appends a pattern as typed on a command line. It is a line of an ignore
// file, except that a malformed one is a *glob.Error, and that under glob.Typed it
// may start with ./ and is never a comment.
func (l *List) AddGlob(typed string) error {
	if l.syntax.IsRipgrep() {
		return l.addRipgrepLine(typed)
	}
	r, pattern := cutMarks(typed)
	if pattern = strings.TrimPrefix(pattern, "./"); pattern == "" {
		return l.blame(typed, glob.ErrEmpty)
	}
	return l.blame(typed, l.addAlternatives(r, pattern))
}
