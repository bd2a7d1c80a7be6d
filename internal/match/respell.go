package match

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/match/disguise"
	"github.com/u16find/u16find/internal/shortcut"
)

// fromHex returns s with its hexadecimal needles as fixed ones or, if they have
// wildcards, as regular expressions. A newline is a byte like any other in them.
func (s Spec) fromHex() (Spec, error) {
	fixed, patterns := make([]string, len(s.Patterns)), make([]string, len(s.Patterns))
	s.Syntax, s.Bytes, s.Forced, s.KeepCR, s.Ordinal = Fixed, true, charset.Raw, true, true
	for i, needle := range s.Patterns {
		var bytes, pattern strings.Builder
		for field := range strings.FieldsSeq(needle) {
			for ; field != ""; field = field[2:] {
				b, err := hex.DecodeString(field[:min(len(field), 2)])
				switch {
				case strings.HasPrefix(field, "??"):
					s.Syntax = Perl
					bytes.WriteByte(0)
					pattern.WriteString("(?s:.)")
				case err != nil:
					return s, fmt.Errorf("the hex needle %q is not pairs of hexadecimal digits, with ?? for any byte", needle)
				default:
					bytes.Write(b)
					pattern.WriteString(`\x` + field[:2])
				}
			}
		}
		fixed[i], patterns[i], s.width = bytes.String(), pattern.String(), max(s.width, bytes.Len())
	}
	s.Patterns = fixed
	if s.Syntax == Perl {
		s.Patterns = patterns
	}
	// Only a needle that can cross a line's end makes a stalled pipe's last line wait.
	s.Multiline = s.Syntax == Perl || s.NullData || strings.Contains(strings.Join(fixed, ""), "\n")
	return s, nil
}

// manyNeedles is the most whose spellings are compiled in advance, which takes
// some milliseconds and a megabyte for each, and then searches faster.
const manyNeedles = 16

// compileRegexps compiles the patterns of s, or the list that they stand for.
func (s *Spec) compileRegexps(opts regex.Options) (*regex.Regexp, error) {
	if s.list != nil {
		return regex.CompileList(s.list, opts), nil
	}
	return regex.Compile(s.Patterns, opts)
}

// disguised returns s with a regular expression for each kind of spelling of each
// needle, and warnings about them.
func (s Spec) disguised() (spelled Spec, warnings []string) {
	// Perl takes the first pattern that matches, where fixed needles take the longest.
	order := make([]int, len(s.Patterns))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(s.Patterns[b]), len(s.Patterns[a])) })
	how := disguise.Options{Set: s.Also, Fold: s.Fold || s.Loose, Word: s.Word, Line: s.Line}
	spelled = s
	spelled.Syntax, spelled.Also, spelled.Fold, spelled.Word, spelled.Line = Perl, 0, false, false, false
	spelled.Patterns, spelled.Sources, spelled.Multiline = nil, nil, s.Multiline || s.Also.Wraps()
	spelled.onlyWraps = !s.Multiline
	if !slices.ContainsFunc(s.Patterns, isNotInLine) && !s.NullData {
		spelled.wraps = s.Also
	}
	if s.Loose {
		spelled.typed = &typedNeedles{word: s.Word, line: s.Line}
	}
	add := func(pattern string, needle int, spelling string) {
		if typed := spelled.typed; typed != nil {
			if typed.needles = append(typed.needles, ""); spelling == disguise.Kinds[0] {
				typed.needles[len(typed.needles)-1] = s.Patterns[needle]
			}
		}
		spelled.Patterns = append(spelled.Patterns, pattern)
		spelled.Sources = append(spelled.Sources, Source{s.source(needle).Needle, spelling})
	}
	inList := len(order) > manyNeedles && !slices.ContainsFunc(s.Patterns, isNotInLine) && shortcut.On("disguise-list")
	var needles []string
	for _, i := range order {
		needle := s.Patterns[i]
		needles, warnings = append(needles, needle), append(warnings, disguise.Warnings(needle, how)...)
		if inList {
			for _, name := range disguise.Kinds {
				add(needle, i, name) // it only stands for the list's pattern
			}
			continue
		}
		for _, spelling := range disguise.Spell(needle, how) {
			add(spelling.Pattern, i, spelling.Name)
		}
	}
	if inList {
		spelled.list = disguise.NewList(needles, how)
	}
	return spelled, warnings
}

// isNotInLine reports whether a needle is not within one line: it is empty, or has a line ending.
func isNotInLine(needle string) bool { return needle == "" || strings.ContainsAny(needle, "\n\x00") }
