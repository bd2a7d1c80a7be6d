package walk

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Glob reports whether name matches a shell pattern, by the rules of fnmatch
// with no flags: wildcards match slashes and leading dots too. Package path
// differs in that, and has neither [!...] nor classes.
func Glob(pattern, name string) bool {
	var retryPattern, retryName string // where the last star would take one more character
	starred := false
	for {
		if strings.HasPrefix(pattern, "*") {
			pattern = pattern[1:]
			retryPattern, retryName, starred = pattern, name, true
			continue
		}
		if name == "" {
			return pattern == ""
		}
		char := firstChar(name)
		if rest, ok := matchOne(pattern, char); ok {
			pattern, name = rest, name[len(char):]
			continue
		}
		if !starred {
			return false
		}
		retryName = retryName[len(firstChar(retryName)):]
		pattern, name = retryPattern, retryName
	}
}

func firstChar(s string) string {
	_, size := utf8.DecodeRuneInString(s)
	return s[:size]
}

// literalChar splits off the first character of pattern, which may be escaped.
func literalChar(pattern string) (char, rest string) {
	if len(pattern) > 1 && pattern[0] == '\\' {
		pattern = pattern[1:]
	}
	char = firstChar(pattern)
	return char, pattern[len(char):]
}

// matchOne matches the first item of pattern with one character.
func matchOne(pattern, char string) (rest string, ok bool) {
	if strings.HasPrefix(pattern, "?") {
		return pattern[1:], true
	}
	if strings.HasPrefix(pattern, "[") {
		if rest, ok, closed := matchBracket(pattern[1:], char); closed {
			return rest, ok
		}
	}
	want, rest := literalChar(pattern)
	return rest, want == char
}

func matchBracket(set, char string) (rest string, ok, closed bool) {
	negated := strings.HasPrefix(set, "!") || strings.HasPrefix(set, "^")
	if negated {
		set = set[1:]
	}
	for first := true; set != ""; first = false {
		if set[0] == ']' && !first {
			return set[1:], ok != negated, true
		}
		if class, after, found := strings.Cut(set, ":]"); found && strings.HasPrefix(class, "[:") {
			r, _ := utf8.DecodeRuneInString(char)
			in, known := inClass(class[2:], r)
			if !known && !ok {
				return "", false, true
			}
			ok, set = ok || in, after
			continue
		}
		var lo string
		lo, set = bracketChar(set)
		hi := lo
		if len(set) > 1 && set[0] == '-' && set[1] != ']' {
			hi, set = bracketChar(set[1:])
		}
		ok = ok || lo <= char && char <= hi // UTF-8 sorts by code point
	}
	return "", false, false
}

// bracketChar is literalChar inside brackets, where [.c.] and [=c=] also mean c.
func bracketChar(set string) (char, rest string) {
	if strings.HasPrefix(set, "[.") || strings.HasPrefix(set, "[=") {
		char = firstChar(set[2:])
		if rest, ok := strings.CutPrefix(set[2+len(char):], set[1:2]+"]"); ok {
			return char, rest
		}
	}
	return literalChar(set)
}

func inClass(class string, r rune) (in, known bool) {
	switch class {
	case "alpha":
		in = unicode.IsLetter(r)
	case "digit":
		in = r >= '0' && r <= '9'
	case "alnum":
		in = unicode.IsLetter(r) || unicode.IsDigit(r)
	case "upper":
		in = unicode.IsUpper(r)
	case "lower":
		in = unicode.IsLower(r)
	case "space":
		in = unicode.IsSpace(r)
	case "blank":
		in = r == ' ' || r == '\t'
	case "punct":
		in = unicode.IsPunct(r) || unicode.IsSymbol(r)
	case "cntrl":
		in = unicode.IsControl(r)
	case "print":
		in = unicode.IsPrint(r)
	case "graph":
		in = unicode.IsPrint(r) && r != ' '
	case "xdigit":
		in = unicode.Is(unicode.ASCII_Hex_Digit, r)
	default:
		return false, false
	}
	return in, true
}
