package ignore

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// A dialect says how a pattern is read.
type dialect struct {
	git      bool // a character is a byte, and a backward range is no error
	foldCase bool // paths come in lower case, as far as they are ASCII
}

// next splits off the first character of s. A byte that is not UTF-8 gets a
// value that no character has.
func (d dialect) next(s string) (char rune, rest string) {
	if d.git || s[0] < utf8.RuneSelf {
		return rune(s[0]), s[1:]
	}
	char, size := utf8.DecodeRuneInString(s)
	if size == 1 {
		char = utf8.MaxRune + rune(s[0])
	}
	return char, s[size:]
}

// A segment is the part of a pattern between two slashes.
type segment struct {
	anyDepth bool // it is **, which stands for any number of names
	items    []item
}

// An item is a star, a run of literal text, or else one character of a set.
type item struct {
	star    bool
	literal string
	ranges  []charRange
	negated bool
}

type charRange struct{ lo, hi rune }

var (
	errOpenBracket    = errors.New("[ is never closed")
	errFinalBackslash = errors.New(`it ends with \`)
	errBackwardRange  = errors.New("a range runs backwards")
	errUnknownClass   = errors.New("unknown character class")
)

// parse splits a pattern into its segments.
func (d dialect) parse(pattern string) ([]segment, error) {
	var segments []segment
	for {
		seg, rest, err := d.parseSegment(pattern)
		if err != nil {
			return nil, err
		}
		segments = append(segments, seg)
		// Only **/ may stand for no name at all: a/** does not take a itself.
		if seg.anyDepth && !strings.HasPrefix(rest, "/") {
			segments = append(segments, segment{items: []item{{star: true}}})
		}
		if rest == "" {
			return segments, nil
		}
		_, pattern, _ = strings.Cut(rest, "/")
	}
}

func atSlash(pattern string) bool {
	return strings.HasPrefix(pattern, "/") || strings.HasPrefix(pattern, `\/`)
}

func (d dialect) parseSegment(pattern string) (seg segment, rest string, err error) {
	rest = strings.TrimLeft(pattern, "*")
	if len(pattern)-len(rest) >= 2 && (rest == "" || atSlash(rest)) {
		return segment{anyDepth: true}, rest, nil
	}
	for rest = pattern; rest != "" && !atSlash(rest) && err == nil; {
		var it item
		switch rest[0] {
		case '*':
			it, rest = item{star: true}, strings.TrimLeft(rest, "*")
		case '?':
			it, rest = item{negated: true}, rest[1:]
		case '[':
			it, rest, err = d.parseSet(rest[1:])
		default:
			it.literal, rest, err = d.parseLiteral(rest)
		}
		seg.items = append(seg.items, it)
	}
	return seg, rest, err
}

func (d dialect) parseLiteral(pattern string) (literal, rest string, err error) {
	var text []byte
	for pattern != "" && !atSlash(pattern) && strings.IndexByte("*?[", pattern[0]) < 0 {
		b := pattern[0]
		switch {
		case pattern == `\`:
			return "", "", errFinalBackslash
		case b == '\\':
			b, pattern = pattern[1], pattern[1:]
		case d.foldCase:
			b = lowerByte(b)
		}
		text, pattern = append(text, b), pattern[1:]
	}
	return string(text), pattern, nil
}

// parseSet reads what follows a [.
func (d dialect) parseSet(pattern string) (set item, rest string, err error) {
	if strings.HasPrefix(pattern, "!") || strings.HasPrefix(pattern, "^") {
		set.negated, pattern = true, pattern[1:]
	}
	for set.ranges == nil || !strings.HasPrefix(pattern, "]") {
		var ranges []charRange
		if ranges, pattern, err = d.parseSetMember(pattern); err != nil {
			return set, "", err
		}
		set.ranges = append(set.ranges, ranges...)
	}
	return set, pattern[1:], nil
}

// parseSetMember reads a class, a range or one character.
func (d dialect) parseSetMember(pattern string) ([]charRange, string, error) {
	if strings.HasPrefix(pattern, "[:") {
		inside, rest, closed := strings.Cut(pattern[2:], "]")
		if name, isClass := strings.CutSuffix(inside, ":"); closed && isClass {
			ranges, err := d.class(name)
			return ranges, rest, err
		}
	}
	lo, rest, err := d.setChar(pattern)
	if err != nil || !strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "-]") {
		return []charRange{{lo, lo}}, rest, err
	}
	hi, rest, err := d.setChar(rest[1:])
	if err == nil && hi < lo && !d.git {
		err = errBackwardRange
	}
	return d.appendRange([]charRange{{lo, lo}}, lo, hi), rest, err
}

func (d dialect) setChar(pattern string) (char rune, rest string, err error) {
	pattern = strings.TrimPrefix(pattern, `\`)
	if pattern == "" {
		return 0, "", errOpenBracket
	}
	char, rest = d.next(pattern)
	return char, rest, nil
}

func (d dialect) appendRange(ranges []charRange, lo, hi rune) []charRange {
	if d.foldCase {
		ranges = append(ranges, charRange{max(lo, 'A') + 'a' - 'A', min(hi, 'Z') + 'a' - 'A'})
	}
	return append(ranges, charRange{lo, hi})
}

// classes gives the first and last character of each range of a class.
var classes = [...]struct{ name, bounds string }{
	{"alnum", "09AZaz"}, {"alpha", "AZaz"}, {"blank", "  \t\t"}, {"cntrl", "\x00\x1f\x7f\x7f"},
	{"digit", "09"}, {"graph", "!~"}, {"lower", "az"}, {"print", " ~"},
	{"punct", "!/:@[`{~"}, {"space", "  \t\n\r\r"}, {"upper", "AZ"}, {"xdigit", "09AFaf"},
}

func (d dialect) class(name string) ([]charRange, error) {
	for _, class := range &classes {
		if class.name != name {
			continue
		}
		var ranges []charRange
		for pair := range slices.Chunk([]rune(class.bounds), 2) {
			ranges = d.appendRange(ranges, pair[0], pair[1])
		}
		return ranges, nil
	}
	return nil, errUnknownClass
}

func lowerByte(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

// lowerASCII folds case as git does, which leaves all other letters alone.
func lowerASCII(s string) string {
	lower := []byte(s)
	for i, b := range lower {
		lower[i] = lowerByte(b)
	}
	return string(lower)
}
