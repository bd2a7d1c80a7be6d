package match

import (
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
)

// A Reading is the one encoding in which some lines of 8-bit text, or one cell of a long
// line, are searched and shown. Its offsets index the Data of a Text.
type Reading struct {
	Start, End int
	Lead       int              // a character starts here, at Start or shortly before
	Encoding   charset.Encoding // a code page, or else that of the Text
	Cell       bool             // it may start and end inside a character
}

// Readings says how the lines of 8-bit text are read. The same line always gets the same answer.
type Readings interface {
	// At returns the Reading that holds offset at of t, which is in UTF8 or Binary. Cells
	// is for a caller who may be given a long line in pieces.
	At(t *Text, e charset.Encoding, at int, cells bool) Reading
	// AllStored reports whether it is quick to tell that At would return e for all of t.
	AllStored(t *Text, e charset.Encoding) bool
	// Choices returns the code pages that At may return for t.
	Choices(t *Text, e charset.Encoding) []charset.Encoding
}

// Floor returns where the character that holds data[at] starts, for an offset that is in r
// or ends it.
func (r *Reading) Floor(data []byte, at int) int {
	if !r.Cell {
		return at
	}
	return r.Lead + r.Encoding.Floor(data[r.Lead:], at-r.Lead)
}

// A dependence says how far the matches in 8-bit text depend on its code page.
type dependence uint8

const (
	independent  dependence = iota
	onBoundaries            // needles of ASCII, which may turn up inside a character
	onCharacters
)

// unmistakable is a length at which a needle's bytes are taken for what they seem.
const unmistakable = 6

func (p *Pattern) findDependence() dependence {
	spec := &p.spec
	expressed := func(n string) bool { return !codepage.IsASCII(n) && p.expresses(spec.Pages.Fallback, n) }
	short := func(n string) bool { return n != "" && len(n) < unmistakable }
	switch {
	case spec.Pages.None():
	case p.loose != nil:
		return onCharacters
	case spec.Pages.NoDetection:
		if p.regexp != nil && p.namesAnyOf(spec.Pages.Fallback) || p.regexp == nil && slices.ContainsFunc(p.List, expressed) {
			return onCharacters
		}
	case p.regexp != nil || p.NonASCII || spec.Word:
		return onCharacters
	case !spec.Line && !spec.Multiline && slices.ContainsFunc(p.List, short):
		return onBoundaries
	}
	return independent
}

// DependsOnPage reports whether a line of 8-bit text can match in one reading and not in another.
func (p *Pattern) DependsOnPage() bool { return p.dependence != independent }
