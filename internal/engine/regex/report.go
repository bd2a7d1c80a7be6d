package regex

import (
	"slices"

	"github.com/u16find/u16find/internal/engine/regex/dfa"
	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
)

// report leads from the text that an automaton matched, with its look-around and
// what precedes \K, to the span that is reported.
type report struct {
	// early is how many characters before a span the search for it must begin.
	early int
	// traced says that only a tracer can place the marks. Otherwise start and end do.
	traced     bool
	start, end place
}

// place is a fixed number of characters from one end of the matched text.
type place struct {
	fromEnd bool
	chars   int // negative from the end
}

func newReport(tree *syntax.Node, early int) report {
	start, startFixed := placeOf(tree, syntax.KeepMark, place{})
	end, endFixed := placeOf(tree, syntax.StopMark, place{fromEnd: true})
	return report{early: early, traced: !startFixed || !endFixed || tree.Any(isSkip), start: start, end: end}
}

// placeOf returns where every match of tree sets a mark, if that is fixed, or
// the given place if none does.
func placeOf(tree *syntax.Node, mark int, unset place) (p place, fixed bool) {
	parts := tree.Parts(syntax.Concat)
	for i, part := range slices.Backward(parts) {
		if !part.Any(func(n *syntax.Node) bool { return n.IsMark(mark) }) {
			continue
		}
		if !part.IsMark(mark) || !shortcut.On("fixed-marks") {
			return place{}, false
		}
		if least, most := lengths(parts[:i]...); least == most && most < far {
			return place{chars: most}, true
		}
		least, most := lengths(parts[i+1:]...)
		return place{fromEnd: true, chars: -most}, least == most && most < far
	}
	return unset, true
}

func (p place) in(match dfa.Match, reader *dfa.Reader, data []byte) int {
	at := match.Start
	if p.fromEnd {
		at = match.End
	}
	if p.chars == 0 {
		return at
	}
	return reader.Move(data, at, p.chars)
}
