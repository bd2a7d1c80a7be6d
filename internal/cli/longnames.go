package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// generations holds the long names that scripts may already abbreviate, oldest
// first: GNU grep's, and then those that each release added. An abbreviation is
// tried on one generation at a time, so a newer option can neither take it over
// nor make it ambiguous. A release appends a generation and changes none.
var generations = [...]string{
	`fixed-strings fixed-regexp basic-regexp extended-regexp perl-regexp regexp file ignore-case no-ignore-case
		word-regexp line-regexp invert-match null-data count files-with-matches files-without-match quiet silent
		max-count only-matching line-number byte-offset with-filename no-filename label null initial-tab color colour
		line-buffered no-messages unix-byte-offsets after-context before-context context group-separator
		no-group-separator binary-files text binary recursive dereference-recursive directories devices include
		exclude exclude-from exclude-dir version help`,
	`column vimgrep json first all overlap multiline encoding fallback-encoding no-decompress outer zstd-dict
		max-line archive-depth max-window max-spool max-ratio algo threads mmap no-mmap stats explain no-progress
		completion man`,
}

var errUnknownOption = errors.New("unrecognized option")

// findLong resolves a long name, which may be abbreviated.
func findLong(name string) (*flag, error) {
	exact := flagNamed(name)
	if exact != nil && isReleased(name) {
		return exact, nil
	}
	candidates := abbreviatedBy(name)
	switch {
	case len(candidates) == 1:
		return candidates[0], nil
	case exact != nil:
		return exact, nil
	case len(candidates) == 0:
		return nil, fmt.Errorf("%w '--%s'", errUnknownOption, name)
	}
	var names string
	for _, f := range candidates {
		names += " '--" + f.long + "'"
	}
	return nil, fmt.Errorf("option '--%s' is ambiguous; possibilities:%s", name, names)
}

// findCancelled returns the flag whose earlier uses "--no-NAME" cancels, or nil.
// There is no --no-color, which would go back to auto and so still colour.
func findCancelled(name string) *flag {
	positive, negated := strings.CutPrefix(name, "no-")
	if !negated {
		return nil
	}
	f, err := findLong(positive)
	if err != nil || f.optional {
		return nil
	}
	return f
}

func flagNamed(name string) *flag {
	for f := range allFlags {
		if !f.noLong && name != "" && (f.long == name || f.alias == name) {
			return f
		}
	}
	return nil
}

func isReleased(name string) bool {
	for _, names := range generations {
		for released := range strings.FieldsSeq(names) {
			if released == name {
				return true
			}
		}
	}
	return false
}

// abbreviatedBy returns the flags whose names start with prefix, from the oldest
// generation that has any.
func abbreviatedBy(prefix string) []*flag {
	if prefix == "" {
		return nil
	}
	var found []*flag
	for _, names := range generations {
		for name := range strings.FieldsSeq(names) {
			if strings.HasPrefix(name, prefix) && !slices.Contains(found, flagNamed(name)) {
				found = append(found, flagNamed(name))
			}
		}
		if found != nil {
			return found
		}
	}
	for f := range allFlags {
		if !f.noLong && (strings.HasPrefix(f.long, prefix) || strings.HasPrefix(f.alias, prefix)) {
			found = append(found, f)
		}
	}
	return found
}
