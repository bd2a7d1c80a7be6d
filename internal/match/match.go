// Package match turns patterns into matchers for text in each encoding. It
// applies grep's rules (-w, -x, CRLF) on top of the kernels and the regex engine,
// and knows nothing of blocks, files or output.
package match

import (
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/internal/text/window"
)

// Text is what a Matcher searches.
type Text = window.Text

// Whole returns data as a Text with no margins.
func Whole(data []byte) Text { return window.Whole(data) }

// A Hit is a match in a Text's Data. Start is -1 if there is none.
type Hit struct {
	Start, End int
	// Encoding is that of the match itself. It differs from the text's for a
	// wide string in binary data and for a line in a code page.
	Encoding charset.Encoding
}

// WiderThan reports whether h is wide text among lines that are not.
func (h Hit) WiderThan(f text.Framing) bool { return h.Encoding.UnitSize() > f.Size() }

var noHit = Hit{Start: -1, End: -1}

// A Matcher searches text in one encoding, for one goroutine. Between calls of
// Reset, the offsets given to it must not decrease. With an error, the offset
// returned is in the line that could not be searched.
type Matcher interface {
	// Reset points the matcher at t.
	Reset(t Text)
	// FindLine returns an offset in the first line that has a match, or -1.
	// From is the start of a line, or t.Lo.
	FindLine(from int) (int, error)
	// Find returns the first match that starts at or after from.
	Find(from int) (Hit, error)
	// Explain adds what the matcher is and has done to r.
	Explain(r *Report)
}

// A Report describes the work of some matchers.
type Report struct {
	Engines                     []string
	Candidates, FalseCandidates int64
}

func (r *Report) add(engine string, candidates, falseCandidates int64) {
	if !slices.Contains(r.Engines, engine) {
		r.Engines = append(r.Engines, engine)
	}
	r.Candidates += candidates
	r.FalseCandidates += falseCandidates
}

// An Iterator steps through the matches of a Text from left to right.
type Iterator struct {
	matcher Matcher
	text    Text
	framing text.Framing
	overlap bool
	// From is where the search goes on. Touching says that a match ends there,
	// so that an empty one is no new match.
	From     int
	Touching bool
}

// Iterate resets m to t and returns an iterator at its start.
func (p *Pattern) Iterate(m Matcher, t Text, e charset.Encoding) Iterator {
	m.Reset(t)
	return Iterator{matcher: m, text: t, framing: p.Framing(e), overlap: p.spec.Overlap, From: t.Lo}
}

// Next returns the next match. After an error it goes on at the next line.
func (it *Iterator) Next() (Hit, error) {
	for it.From <= it.text.Hi {
		hit, err := it.matcher.Find(it.From)
		repeat := it.Touching && hit.End == it.From
		switch {
		case hit.Start < 0:
			return noHit, nil
		case err != nil:
			it.From, it.Touching = it.framing.End(it.text.Data, hit.Start), false
			if it.From >= it.text.Hi {
				it.From++
			}
		case hit.End == hit.Start || it.overlap:
			it.From, it.Touching = hit.Start+it.framing.Size(), false
		default:
			it.From, it.Touching = hit.End, true
		}
		if !repeat || err != nil {
			return hit, err
		}
	}
	return noHit, nil
}
