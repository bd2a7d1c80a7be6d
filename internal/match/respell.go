package match

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match/disguise"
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

// disguised returns s with a regular expression for each spelling of each
// needle, and warnings about them.
func (s Spec) disguised() (Spec, []string) {
	// Perl takes the first pattern that matches, where fixed needles take the longest.
	order := make([]int, len(s.Patterns))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(len(s.Patterns[b]), len(s.Patterns[a])) })
	spelled := s
	spelled.Syntax, spelled.Also, spelled.Fold, spelled.Word, spelled.Line = Perl, 0, false, false, false
	spelled.Patterns, spelled.Sources = nil, nil
	var warnings []string
	for _, i := range order {
		spellings, doubts := disguise.Spell(s.Patterns[i], s.Also, s.Fold)
		warnings = append(warnings, doubts...)
		for _, spelling := range spellings {
			pattern := spelling.Pattern
			switch {
			case spelling.Legible && s.Line:
				pattern = "^" + pattern + "$"
			case spelling.Legible && s.Word:
				pattern = `(?<!\w)` + pattern + `(?!\w)`
			}
			spelled.Patterns = append(spelled.Patterns, pattern)
			spelled.Sources = append(spelled.Sources, Source{s.source(i).Needle, spelling.Name})
			spelled.Multiline = spelled.Multiline || spelling.Wraps
		}
	}
	return spelled, warnings
}
