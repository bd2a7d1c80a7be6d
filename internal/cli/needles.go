package cli

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
)

// loadPatterns gathers the needles of -e and -f.
func (s *settings) loadPatterns() error {
	for _, source := range s.patterns {
		switch {
		case source.isFile:
			if err := s.loadPatternFile(source.text); err != nil {
				return err
			}
		case s.scan.Multiline:
			s.addNeedle(source.text, place{})
		default:
			for pattern := range strings.SplitSeq(source.text, "\n") {
				s.addNeedle(pattern, place{})
			}
		}
	}
	o := &s.scan
	if s.needles == len(o.Patterns) {
		o.Sources = nil
	}
	if s.smartCase && o.Syntax != match.Hex {
		o.Fold = o.Fold || allLowerCase(slices.Concat(o.Patterns, o.And, o.Not), o.Syntax != match.Fixed)
	}
	return nil
}

// addNeedle adds a pattern that is a needle of its own.
func (s *settings) addNeedle(pattern string, origin place) {
	s.addPattern(pattern, origin, match.Source{Needle: s.needles})
	s.needles++
}

func (s *settings) addPattern(pattern string, origin place, source match.Source) {
	s.scan.Patterns = append(s.scan.Patterns, pattern)
	s.scan.Sources = append(s.scan.Sources, source)
	s.origins = append(s.origins, origin)
}

// loadPatternFile adds the lines of a file and then the fallback encoding's reading
// of those that are not UTF-8, so that a list saved in a code page finds Unicode too.
func (s *settings) loadPatternFile(path string) error {
	lines, err := s.readList(path)
	if err != nil {
		return err
	}
	first := len(s.scan.Patterns)
	for i, line := range lines {
		s.addNeedle(line, place{path, i + 1})
	}
	fallback := s.pageOfList(lines)
	if !s.convertLists || s.scan.Forced == charset.Raw || fallback == charset.Raw {
		return nil
	}
	for i, line := range lines {
		if utf8.ValidString(line) {
			continue
		}
		converted := string(fallback.AppendUTF8(nil, []byte(line)))
		if s.scan.Forced.UnitSize() > 1 {
			s.scan.Patterns[first+i] = converted
		} else {
			s.addPattern(converted, place{path, i + 1}, s.scan.Sources[first+i])
		}
	}
	return nil
}

// locateBadPatterns replaces an error of planning with one for each bad pattern,
// if the patterns are its cause.
func (s *settings) locateBadPatterns(planning error) error {
	// Two digits are a good pattern in every syntax.
	if s.compiles([]string{"00"}) != nil {
		return planning
	}
	if bad := s.badPatterns(s.scan.Patterns, s.origins); bad != nil {
		return errorList(bad)
	}
	return planning
}

// badPatterns halves the list until the bad ones stand alone, which spares a long
// list with few of them from being compiled pattern by pattern.
func (s *settings) badPatterns(patterns []string, origins []place) []error {
	err := s.compiles(patterns)
	switch half := len(patterns) / 2; {
	case err == nil || len(patterns) == 0:
		return nil
	case half == 0:
		return []error{origins[0].blame(err)}
	default:
		return append(s.badPatterns(patterns[:half], origins[:half]), s.badPatterns(patterns[half:], origins[half:])...)
	}
}

// compiles returns the error that the options would give with other patterns.
func (s *settings) compiles(patterns []string) error {
	trial := *s
	trial.scan.Patterns, trial.scan.Sources, trial.warnings = patterns, nil, nil
	return trial.plan()
}

// An errorList is several errors, each to be reported on a line of its own.
type errorList []error

func (l errorList) Error() string { return errors.Join(l...).Error() }
