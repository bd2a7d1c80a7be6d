package cli

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/disguise"
)

// loadPatterns gathers the needles of -e and -f.
func (s *settings) loadPatterns() error {
	for _, source := range s.patterns {
		switch {
		case source.isFile:
			if err := s.loadPatternFile(source.text); err != nil {
				return err
			}
		case s.scan.Multiline || s.dialect.isRipgrep():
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
	if s.tidyLists && o.Syntax != match.Hex {
		s.warnOfLists()
	}
	if s.smartCase && o.Syntax != match.Hex {
		o.Fold = o.Fold || s.allLowerCase()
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

// loadPatternFile adds the lines of a file.
func (s *settings) loadPatternFile(path string) error {
	lines, err := s.readList(path)
	if err != nil {
		return err
	}
	first := len(s.scan.Patterns)
	for i, line := range lines {
		if s.dialect.isRipgrep() {
			line = strings.TrimSuffix(line, "\r")
		}
		if !s.tidyLists || strings.Trim(line, " \t\r") != "" {
			s.addNeedle(line, place{path, i + 1})
		}
	}
	if s.tidyLists {
		s.convertNeedles(first, s.pageOfList(lines))
	}
	return nil
}

// convertNeedles adds a page's reading of the patterns from first on that are not
// UTF-8, so that a list saved in a code page finds Unicode too.
func (s *settings) convertNeedles(first int, page charset.Encoding) {
	if s.scan.Forced == charset.Raw || page == charset.Raw {
		return
	}
	for i, pattern := range s.scan.Patterns[first:] {
		if utf8.ValidString(pattern) {
			continue
		}
		converted := string(page.AppendUTF8(nil, []byte(pattern)))
		if s.scan.Forced.UnitSize() > 1 {
			s.scan.Patterns[first+i] = converted
		} else {
			s.addPattern(converted, s.origins[first+i], s.scan.Sources[first+i])
		}
	}
}

// warnOfLists points out the first needle of a list that is not what an editor
// shows.
func (s *settings) warnOfLists() {
	for i, pattern := range s.scan.Patterns {
		pattern = strings.TrimSuffix(pattern, "\r")
		if origin := s.origins[i]; origin.file != "" {
			if trait := s.unseenTrait(pattern); trait != "" {
				s.warnings = append(s.warnings, fmt.Sprintf("%v: the needle %q %s", origin, pattern, trait))
				return
			}
		}
	}
}

// unseenTrait says what a needle has that the eye would miss, if anything.
func (s *settings) unseenTrait(needle string) string {
	// What text copied from a page brings along: no-break and zero-width spaces, and soft hyphens.
	const invisible = "\u00a0\u00ad\u200b\u202f\u2060"
	switch {
	case strings.TrimSpace(needle) != needle:
		return "starts or ends with a blank, which must match too"
	case s.scan.Loose || !utf8.ValidString(needle) || utf8.RuneCountInString(needle) == len(needle):
	case strings.ContainsAny(needle, invisible):
		return "has a special space or hyphen, which must match too"
	case s.scan.Also&disguise.NFD == 0 && utf8.RuneCountInString(norm.NFC.String(needle)) < utf8.RuneCountInString(needle):
		return "has decomposed accents; --also nfd finds composed ones too"
	}
	return ""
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
		if fault, ok := errors.AsType[*syntax.Error](err); ok && !s.dialect.advises { // grep does not say where
			err = errors.New(fault.Cause)
		}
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
