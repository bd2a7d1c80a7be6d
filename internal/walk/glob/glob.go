// Package glob matches names with the patterns of git, ripgrep and grep. It rewrites
// each in the syntax of package doublestar, which does the matching.
package glob

import (
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
)

// A Syntax says how a pattern is read.
type Syntax uint8

// The syntaxes. Only under Fnmatch does a wildcard other than ** cross a slash.
const (
	Typed       Syntax = iota // git's, but with braces and the characters of UTF-8
	Git                       // a character is a byte
	Ripgrep                   // the same, with braces, and sets that have no classes or escapes
	RipgrepFile               // the same, but a [ that is never closed is ordinary
	Fnmatch                   // with no flags, as grep calls it: a slash is an ordinary character

	// Folded is added to a syntax to ignore case: that of ASCII, where a character is a byte.
	Folded Syntax = 1 << 7
)

// IsRipgrep reports whether s is one of ripgrep's.
func (s Syntax) IsRipgrep() bool { return s&^Folded == Ripgrep || s&^Folded == RipgrepFile }

// A Name is a name or path in the form in which the patterns of one Syntax take it.
type Name string

const (
	// rawBytes is where bytes that are no character go, in a plane for private use.
	// Package doublestar would take them all for U+FFFD.
	rawBytes = 0x10FE00
	// ordinarySlash stands for a slash under Fnmatch. No file has it in its name.
	ordinarySlash = "\x00"
)

// Name prepares a path, whose separators are slashes, for matching.
func (s Syntax) Name(path string) Name { return Name(s.respell(s.characters(path))) }

// respell makes the changes that names and the literal text of patterns share.
func (s Syntax) respell(text string) string {
	switch {
	case s == Fnmatch:
		return strings.ReplaceAll(text, "/", ordinarySlash)
	case s&Folded != 0:
		return strings.ToLower(text)
	}
	return text
}

// characters returns text with a rune for each of what s calls a character.
func (s Syntax) characters(text string) string {
	bytewise := s&^Folded == Git || s.IsRipgrep()
	if utf8.ValidString(text) && (!bytewise || utf8.RuneCountInString(text) == len(text)) {
		return text
	}
	var runes []rune
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r >= utf8.RuneSelf && (bytewise || size == 1) {
			r, size = rawBytes+rune(text[0]), 1
		}
		runes, text = append(runes, r), text[size:]
	}
	return string(runes)
}

// A Pattern is a compiled glob. The zero Pattern matches only the empty name.
type Pattern struct {
	expr string

	// What is known of the last part of each Name that matches, for an index.
	Literals string // it holds all of these bytes
	Suffix   string // it ends with this
	Wild     bool   // it may be more than Suffix
}

// Match reports whether p matches the whole of name.
func (p *Pattern) Match(name Name) bool {
	return strings.HasSuffix(string(name), p.Suffix) && doublestar.MatchUnvalidated(p.expr, string(name))
}

// Compile reads a pattern, in which braces are ordinary; see ExpandBraces.
func (s Syntax) Compile(pattern string) (p Pattern, err error) {
	var expr []byte
	for rest := s.characters(pattern); rest != ""; {
		var wildcard string
		wildcard, rest, err = s.cutWildcard(rest, len(expr) == 0 || expr[len(expr)-1] == '/')
		if err != nil {
			return Pattern{}, err
		}
		if wildcard != "" {
			expr, p.Suffix, p.Wild = append(expr, wildcard...), "", true
			continue
		}
		var text string
		text, rest = s.cutLiteral(rest)
		expr = append(expr, Escape(text)...)
		if slash := strings.LastIndexByte(text, '/'); slash >= 0 {
			p, text = Pattern{}, text[slash+1:]
		}
		p.Literals, p.Suffix = p.Literals+text, p.Suffix+text
	}
	if p.expr = string(expr); strings.HasSuffix(p.expr, "/") {
		return Pattern{}, ErrEmpty
	}
	return p, nil
}

// Escape returns a pattern that matches only text.
func Escape(text string) string {
	escaped := make([]byte, 0, len(text))
	for i := range len(text) {
		if strings.IndexByte(`\*?[{`, text[i]) >= 0 {
			escaped = append(escaped, '\\')
		}
		escaped = append(escaped, text[i])
	}
	return string(escaped)
}

// cutWildcard translates the wildcard that pattern starts with, if it starts with one.
func (s Syntax) cutWildcard(pattern string, startsName bool) (expr, rest string, err error) {
	switch {
	case pattern == `\` && s != Fnmatch:
		return "", "", errBackslash
	case pattern[0] == '?':
		return "?", pattern[1:], nil
	case pattern[0] == '[':
		expr, rest, err = s.cutSet(pattern[1:])
		if s.isOrdinaryBracket(err) {
			return "", pattern, nil
		}
		return expr, rest, err
	case pattern[0] != '*':
		return "", pattern, nil
	}
	rest = strings.TrimLeft(pattern, "*")
	if stars := len(pattern) - len(rest); s != Fnmatch && startsName && (stars == 2 || stars > 2 && !s.IsRipgrep()) {
		if strings.HasPrefix(rest, "/") {
			return "**", rest, nil
		}
		// Only **/ may stand for no name at all: a/** does not take a itself.
		if rest == "" || strings.HasPrefix(rest, `\/`) && !s.IsRipgrep() {
			return "**/*", rest, nil
		}
	}
	return "*", rest, nil
}

// cutLiteral returns the ordinary text that pattern starts with, as a Name has it.
func (s Syntax) cutLiteral(pattern string) (text, rest string) {
	if len(pattern) > 1 && pattern[0] == '\\' {
		char, rest := cutRune(pattern[1:])
		if s == Git|Folded { // git does not fold what is escaped
			return string(char), rest
		}
		return s.respell(string(char)), rest
	}
	end := len(pattern)
	if i := strings.IndexAny(pattern[1:], `*?[\`); i >= 0 {
		end = 1 + i
	}
	return s.respell(pattern[:end]), pattern[end:]
}

func cutRune(text string) (r rune, rest string) {
	r, size := utf8.DecodeRuneInString(text)
	return r, text[size:]
}
