package cli

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/u16find/u16find/internal/match"
)

// notLiteral matches the parts of a regular expression whose letters do not stand
// for themselves. Its one group is text that \Q quotes.
const notLiteral = `\\Q(.*?)(?:\\E|$)|\\[pPxNkgo]\{[^}]*\}|\\[kg][<'][^>']*.|\\x[[:xdigit:]]{1,2}|\\[pPc].|\\.` +
	`|\[:\^?[a-z]+:\]|\(\*[A-Za-z_]+|\(\?#[^)]*|\(\?(?:P?[<']\w+|P[=>]\w+|[&(]\w+|[\w^-]+)`

// allLowerCase reports whether smart case is to ignore case.
func (s *settings) allLowerCase() bool {
	o := s.scan
	if o.Patterns = slices.Concat(o.Patterns, o.And, o.Not); o.Syntax == match.Rust {
		return o.AllLowerCase()
	}
	return allLowerCase(o.Patterns, o.Syntax != match.Fixed)
}

// allLowerCase reports whether patterns have a lower-case letter, and no capital,
// that stands for itself.
func allLowerCase(patterns []string, areRegexps bool) bool {
	text := strings.Join(patterns, "\n")
	if areRegexps && strings.ContainsAny(text, `\[(`) {
		text = regexp.MustCompile("(?m)"+notLiteral).ReplaceAllString(text, "$1")
	}
	isCapital := func(r rune) bool { return unicode.IsUpper(r) || unicode.IsTitle(r) }
	return strings.ContainsFunc(text, unicode.IsLower) && !strings.ContainsFunc(text, isCapital)
}
