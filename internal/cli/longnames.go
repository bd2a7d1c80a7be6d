package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/xrash/smetrics"
)

// gnuNames are GNU grep's long names. An abbreviation is tried on them first, so
// that no other option can take it over or make it ambiguous.
const gnuNames = `fixed-strings fixed-regexp basic-regexp extended-regexp perl-regexp regexp file ignore-case no-ignore-case
	word-regexp line-regexp invert-match null-data count files-with-matches files-without-match quiet silent
	max-count only-matching line-number byte-offset with-filename no-filename label null initial-tab color colour
	line-buffered no-messages unix-byte-offsets after-context before-context context group-separator
	no-group-separator binary-files text binary recursive dereference-recursive directories devices include
	exclude exclude-from exclude-dir version help`

var errUnknownOption = errors.New("unrecognized option")

// findLong resolves a long name, which may be abbreviated.
func (d *dialect) findLong(name string) (*flag, error) {
	found := d.flags.named(func(long string) bool { return long == name })
	if found == nil && name != "" {
		gnu := strings.Fields(gnuNames)
		found = d.flags.named(func(long string) bool { return strings.HasPrefix(long, name) && slices.Contains(gnu, long) })
		if found == nil {
			found = d.flags.named(func(long string) bool { return strings.HasPrefix(long, name) })
		}
	}
	switch len(found) {
	case 0:
		if !d.advises {
			return nil, fmt.Errorf("%w '--%s'", errUnknownOption, name)
		}
		return nil, fmt.Errorf("%w '--%s'%s", errUnknownOption, name, d.nearest(name))
	case 1:
		if found[0].inFull && found[0].long != name {
			return nil, fmt.Errorf("option '--%s' must be spelled in full", found[0].long)
		}
		return found[0], nil
	}
	var names string
	for _, f := range found {
		names += " '--" + f.long + "'"
	}
	return nil, fmt.Errorf("option '--%s' is ambiguous; possibilities:%s", name, names)
}

// findBorrowed resolves a long name that only the borrowed table has. It must be spelled
// in full, and leaves GNU's --ignore to --ignore-case.
func (d *dialect) findBorrowed(name string) (f *flag, negated bool) {
	own, _ := d.flags.exactly(name)
	cancelled, _ := d.flags.exactly(strings.TrimPrefix(name, "no-"))
	if own != nil || cancelled != nil || name == "ignore" {
		return nil, false
	}
	return d.borrowed.exactly(name)
}

// nearest returns words that name the option nearest to a mistyped one, if any is near.
func (d *dialect) nearest(name string) (words string) {
	if len(name) <= 3 {
		return ""
	}
	// A third of the letters may be wrong, or two of a short name swapped.
	limit := max(len(name)/3, 2)
	for f := range slices.Concat(d.flags, d.borrowed).documented {
		if edits := smetrics.WagnerFischer(strings.ToLower(name), f.long, 1, 1, 1); edits <= limit && !f.noLong {
			limit, words = edits-1, "; the nearest is '--"+f.long+"'"
		}
	}
	return words
}

// findCancelled returns the flag whose earlier uses "--no-NAME" cancels, or nil.
// There is no --no-color, which would go back to auto and so still colour.
func (d *dialect) findCancelled(name string) *flag {
	positive, negated := strings.CutPrefix(name, "no-")
	if !negated {
		return nil
	}
	f, err := d.findLong(positive)
	if err != nil || f.optional {
		return nil
	}
	return f
}
