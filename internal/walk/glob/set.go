package glob

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// isOrdinaryBracket reports whether the error of cutSet only means that no set starts there.
func (s Syntax) isOrdinaryBracket(err error) bool {
	return (s == Fnmatch || s&^Folded == RipgrepFile) && errors.Is(err, errOpenBracket)
}

// cutSet translates what follows a [. Package doublestar has no classes, and would
// let a set match a separator.
func (s Syntax) cutSet(pattern string) (expr, rest string, err error) {
	expr = "[" + string(rune(rawBytes)) // which is in no name, but keeps the set from being empty
	if strings.HasPrefix(pattern, "!") || strings.HasPrefix(pattern, "^") {
		expr, pattern = "[!/", pattern[1:]
	}
	for first := true; first || !strings.HasPrefix(pattern, "]"); first = false {
		var member string
		if member, pattern, err = s.cutMember(pattern); err != nil {
			return "", "", err
		}
		expr += member
	}
	return expr + "]", pattern[1:], nil
}

// cutMember translates a class, a range or one character.
func (s Syntax) cutMember(pattern string) (expr, rest string, err error) {
	if strings.HasPrefix(pattern, "[:") && !s.IsRipgrep() {
		inside, rest, closed := strings.Cut(pattern[2:], "]")
		if name, isClass := strings.CutSuffix(inside, ":"); closed && isClass {
			expr, err = s.class(name)
			return expr, rest, err
		}
	}
	lo, rest, err := s.cutSetChar(pattern)
	expr = s.foldedSpan(lo, lo)
	if s == Git|Folded { // git folds only ranges and classes
		expr = s.span(lo, lo)
	}
	for err == nil && strings.HasPrefix(rest, "-") && !strings.HasPrefix(rest, "-]") {
		var hi rune
		if hi, rest, err = s.cutSetChar(rest[1:]); err == nil && hi < lo && s != Fnmatch && s&^Folded != Git {
			err = backwards(lo, hi)
		}
		if s&^Folded != Git { // git takes the start of a range that runs backwards
			expr = ""
		}
		if expr += s.foldedSpan(lo, hi); !s.IsRipgrep() { // which reads a-b-d as a-d
			break
		}
	}
	return expr, rest, err
}

func (s Syntax) cutSetChar(pattern string) (char rune, rest string, err error) {
	if s == Fnmatch && (strings.HasPrefix(pattern, "[.") || strings.HasPrefix(pattern, "[=")) {
		char, rest = cutRune(pattern[2:]) // [.c.] and [=c=] mean c
		if rest, closed := strings.CutPrefix(rest, pattern[1:2]+"]"); closed {
			return char, rest, nil
		}
	}
	if !s.IsRipgrep() {
		pattern = strings.TrimPrefix(pattern, `\`)
	}
	if pattern == "" {
		return 0, "", errOpenBracket
	}
	char, rest = cutRune(pattern)
	return char, rest, nil
}

// span writes the range from lo to hi, without the separator.
func (s Syntax) span(lo, hi rune) string {
	switch {
	case lo > hi:
		return ""
	case lo > '/' || hi < '/':
		return fmt.Sprintf(`\%c-\%c`, lo, hi)
	}
	return s.span(lo, '/'-1) + s.span('/'+1, hi) + strings.TrimPrefix(s.respell("/"), "/")
}

// foldedSpan is span, with the lower case of its letters if names are folded.
func (s Syntax) foldedSpan(lo, hi rune) string {
	expr := s.span(lo, hi)
	for i := 0; s&Folded != 0 && i < len(unicode.CaseRanges); i++ {
		letters := unicode.CaseRanges[i]
		for r := max(lo, rune(letters.Lo)); r <= min(hi, rune(letters.Hi)); r++ {
			if lower := unicode.ToLower(r); lower < lo || lower > hi {
				expr += s.span(lower, lower)
			}
		}
	}
	return expr
}

// class writes the ranges of a class. Only grep's go beyond ASCII.
func (s Syntax) class(name string) (string, error) {
	has := classes()[name]
	if has == nil {
		return "", errors.New("unknown character class")
	}
	last := rune(unicode.MaxASCII)
	if s == Fnmatch {
		last = 0x3FFFF // later planes have no letters
	}
	var expr strings.Builder
	for r := rune(1); r <= last; r++ {
		if lo := r; has(lo) {
			for r < last && has(r+1) {
				r++
			}
			expr.WriteString(s.foldedSpan(lo, r))
		}
	}
	return expr.String(), nil
}

func classes() map[string]func(rune) bool {
	return map[string]func(rune) bool{
		"alpha": unicode.IsLetter, "upper": unicode.IsUpper, "lower": unicode.IsLower,
		"space": unicode.IsSpace, "cntrl": unicode.IsControl, "print": unicode.IsPrint,

		"alnum":  func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) },
		"blank":  func(r rune) bool { return r == ' ' || r == '\t' },
		"digit":  func(r rune) bool { return '0' <= r && r <= '9' },
		"graph":  func(r rune) bool { return unicode.IsPrint(r) && r != ' ' },
		"punct":  func(r rune) bool { return unicode.IsPunct(r) || unicode.IsSymbol(r) },
		"xdigit": func(r rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, r) },
	}
}
