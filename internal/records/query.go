// Package records selects the lines, records or matches that a query asks for.
//
// An input arrives as batches of parts, and each batch takes three steps. A
// Selector, on any worker, finds what each part holds by itself. The Sequencer,
// in order, decides what depends on earlier parts: line numbers, whatever
// crosses a part's edge, and the limit. That leaves the batch self-contained, so
// a Reader, again on any worker, can turn it into plain values for a Receiver.
//
// A unit is what is selected as a whole: a line or, with Query.Record, a record.
package records

import (
	"math"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/text/window"
)

// Mode says what is selected, and whether a Receiver sees it.
type Mode uint8

// The modes.
const (
	Lines        Mode = iota // Receiver.Page gets the selected units and their context
	CountLines               // selected units are only counted
	AnyLine                  // the search ends as soon as a unit is known to be selected
	Offsets                  // Receiver.Match gets each match
	CountOffsets             // matches are only counted
)

// SelectsMatches reports whether the mode selects matches rather than units.
func (m Mode) SelectsMatches() bool { return m == Offsets || m == CountOffsets }

// BinaryFiles says what becomes of binary data.
type BinaryFiles uint8

// The choices of grep's --binary-files, and one more.
const (
	BinaryQuiet   BinaryFiles = iota // a selected line sets Result.BinaryMatch and ends the search
	BinaryText                       // its lines are reported like any others
	BinarySkip                       // the input has no match
	BinaryMatches                    // only its matches are, with no context; under Invert, a line's start
)

// Unlimited is the MaxCount of a search that goes on to the end.
const Unlimited = math.MaxInt64

// Rules is the part of a query that needs no compiling.
type Rules struct {
	Mode          Mode
	MaxCount      int64 // stop after this many units or matches
	Invert        bool  // select the units that do not match
	Before, After int   // units of context
	FromStart     bool  // the context after a selected unit is also shown at the start of the input
	Contiguous    bool  // the first unit that is not selected, after one that is, ends the search
	Binary        BinaryFiles
	// BinaryHead, if positive, is the offset from which binary data no longer makes an input
	// binary. Under BinaryQuiet its lines are shown, up to a selected one that holds a NUL.
	BinaryHead int64
	// BinaryBuffer, if positive, makes binary data start as detect.Buffers of that size do.
	BinaryBuffer int
	MaxLine      int  // the longest unit that is held, in stored bytes
	LineNumbers  bool // fill in Line.Number
	Indexes      bool // fill in Span.Index
	Detail       Detail
}

// A Query is what to select. It must not change once it is in use.
type Query struct {
	Rules
	Pattern  *match.Pattern
	Terms    []Term
	Record   *match.Pattern  // if set, a record starts at each line that matches it
	Template *match.Template // if set, it gives each Page its Replacements

	// Renderer, if set, is called for each stretch of binary data, with its offset and its
	// input's head. The lines that it makes are searched in the data's place.
	Renderer func(offset int64, head *window.Head) render.Renderer
}

// A Term is a further condition on a selected unit.
type Term struct {
	Pattern *match.Pattern
	Absent  bool // the unit must not hold it
}

// A Range is the units that start at an offset from Start up to End.
type Range struct{ Start, End int64 }

// Everything is the Range of a whole input.
var Everything = Range{End: math.MaxInt64}

func (r Range) has(offset int64) bool { return r.Start <= offset && offset < r.End }

// Margin is as match.Pattern's, for all the patterns together.
func (q *Query) Margin(e charset.Encoding, atNewline bool) int {
	margin := q.Pattern.Margin(e, atNewline)
	for _, term := range q.Terms {
		margin = max(margin, term.Pattern.Margin(e, atNewline))
	}
	return margin
}

// Inexpressible is as match.Pattern's, for the first pattern that must be held and has such an error.
func (q *Query) Inexpressible() error {
	err := q.Pattern.Inexpressible()
	for _, term := range q.Terms {
		if err == nil && !term.Absent {
			err = term.Pattern.Inexpressible()
		}
	}
	return err
}

// History is as match.Pattern's, for all the patterns together.
func (q *Query) History() int { return max(q.Pattern.History(), q.Margin(charset.Binary, false)) }

// searchesPieces reports whether the pieces of a long line in encoding e can be
// searched one by one, so that the line need not be held for that.
func (q *Query) searchesPieces(e charset.Encoding) bool {
	for _, term := range q.Terms {
		if term.Pattern.Reach() != match.Short {
			return false
		}
	}
	return q.Pattern.Reach() == match.Short && q.Record == nil && e.SelfSynchronizing()
}

// waitsForOrder reports whether p can be searched only after the Sequencer has
// joined it to others.
func (q *Query) waitsForOrder(p *Part) bool {
	return q.Pattern.Reach() == match.ManyLines || q.renders(p.Encoding) ||
		p.isPiece() && (!q.searchesPieces(p.Encoding) || q.shifts(p)) || p.NoMargins && (p.Continues || p.Unfinished)
}

// shifts reports whether p may enter ISO-2022-JP, so that the rest of its line cannot be
// read without it.
func (q *Query) shifts(p *Part) bool {
	pages := &q.Pattern.Spec().Pages
	return p.Encoding == charset.UTF8 && !p.Text.IsPlain() && !pages.None() && !pages.NoDetection && codepage.HoldsShift(p.Text.Data)
}

func (q *Query) renders(e charset.Encoding) bool {
	return e == charset.Binary && q.Renderer != nil
}

// countsLines reports whether line ends are counted. A pattern that can run
// away needs them, since it is reported with the number of its line.
func (q *Query) countsLines() bool { return q.LineNumbers || q.Invert || q.Pattern.MayFail() }

// NeedsEveryLine reports whether lines with no match have any part in the result.
func (q *Query) NeedsEveryLine() bool {
	return q.countsLines() || q.Indexes || q.Before > 0 || q.After > 0 || q.Record != nil
}

// A showing says how much of a selected line a Receiver gets.
type showing uint8

const (
	showsNothing showing = iota
	showsMatches         // so a long line can come in pieces
	showsText
)

func (q *Query) shows(e charset.Encoding) showing {
	switch {
	case q.Mode != Lines || e == charset.Binary && q.Binary == BinaryQuiet && q.BinaryHead == 0:
		return showsNothing
	case len(q.Terms) > 0 || q.Record != nil: // a match alone does not select its line
		return showsText
	case e == charset.Binary && q.Binary == BinaryMatches || q.Detail.OnlyMatches && q.Before == 0 && q.After == 0:
		return showsMatches
	}
	return showsText
}

// showsContext reports whether unselected lines in encoding e may be shown.
func (q *Query) showsContext(e charset.Encoding) bool {
	return (q.Before > 0 || q.After > 0) && q.shows(e) == showsText
}

// findings says which patterns a unit holds, as far as it has been searched.
type findings struct {
	pattern bool
	terms   []bool // nil if none is held
}

func (f *findings) add(other findings) {
	f.pattern = f.pattern || other.pattern
	for i, held := range other.terms {
		if held {
			f.addTerm(i, len(other.terms))
		}
	}
}

func (f *findings) addTerm(i, terms int) {
	if f.terms == nil {
		f.terms = make([]bool, terms)
	}
	f.terms[i] = true
}

// selects reports whether a unit with the findings f is selected.
func (q *Query) selects(f findings) bool {
	for i, term := range q.Terms {
		if (f.terms != nil && f.terms[i]) == term.Absent {
			return false
		}
	}
	return f.pattern != q.Invert
}

// selectsEarly reports whether a unit with the findings f so far is selected,
// whatever the rest of it holds.
func (q *Query) selectsEarly(f findings) bool {
	for _, term := range q.Terms {
		if term.Absent {
			return false
		}
	}
	return !q.Invert && q.selects(f)
}
