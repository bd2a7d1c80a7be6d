package match

import (
	"slices"
	"strings"
	"unicode"

	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/text"
)

// Needles is what is known of a Pattern's matches without searching.
type Needles struct {
	// List is the patterns themselves or, for a regular expression, strings of which every
	// match holds one. It is empty if there are no such strings.
	List     []string
	Likely   []string // without those, some that a match may well be
	Fold     bool     // they may stand in any case
	Longest  int      // bytes in the longest
	NonASCII bool     // the patterns name a character beyond ASCII
}

// ASCII reports whether every match holds a needle that is the same bytes in every page.
func (n *Needles) ASCII() bool {
	return len(n.List) > 0 && (!n.NonASCII || !slices.ContainsFunc(n.List, func(s string) bool { return !codepage.IsASCII(s) }))
}

// Unmistakable reports whether every match holds a needle beyond ASCII that is too long to
// be there by chance.
func (n *Needles) Unmistakable() bool {
	return len(n.List) > 0 && !slices.ContainsFunc(n.List, func(s string) bool { return len(s) < unmistakable || codepage.IsASCII(s) })
}

// Cases appends the characters that match r.
func (n *Needles) Cases(dst []rune, r rune) []rune {
	if n.Fold {
		return text.Orbit(dst, r)
	}
	return append(dst, r)
}

// Filter returns a finder for some strings that stand for the needles. It ignores the
// choice of an algorithm, which is for the search proper.
func (n *Needles) Filter(strings []string, form text.Form) *literal.Finder {
	finder, _ := literal.Compile(strings, literal.Options{Form: form, Fold: n.Fold}) // the default never fails
	return finder
}

// MaxSpaced is the most needles that Spaced serves. Beyond it, most inputs hold one.
const MaxSpaced = 64

// Spaced returns a finder for a part of each needle, with its characters the given number
// of bytes apart and NULs between them. However ASCII is read or mended, and in whichever
// byte order, it stands so at 1, 2 or 4. The result is nil if the needles have no such part.
func (n *Needles) Spaced(spacing int) *literal.Finder {
	if !n.ASCII() || len(n.List) > MaxSpaced {
		return nil
	}
	// Line endings are mended, and K and S have cases beyond ASCII.
	varies := func(r rune) bool { return r < ' ' || n.Fold && (r|0x20 == 'k' || r|0x20 == 's') }
	var parts []string
	for _, needle := range n.List {
		longest := ""
		for part := range strings.FieldsFuncSeq(needle, varies) {
			if len(part) > len(longest) {
				longest = part
			}
		}
		if longest == "" {
			return nil
		}
		parts = append(parts, strings.Join(strings.Split(longest, ""), strings.Repeat("\x00", spacing-1)))
	}
	return n.Filter(parts, text.UTF8)
}

func hasCase(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.SimpleFold(r) != r })
}
