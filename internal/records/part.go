package records

import (
	"bytes"
	"sort"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/reading"
	"github.com/u16find/u16find/internal/text"
)

// A Part is whole lines in one encoding, or a piece of one long line. Positions
// in it index Text.Data.
type Part struct {
	Text     match.Text
	Encoding charset.Encoding
	Offset   int64     // in the input, of Text.Data[Text.Lo]
	Offsets  OffsetMap // nil if the text is as stored
	BOMs     int       // how many were dropped just before it
	Damage   error     // if set, it has no text, and stands for some that is lost

	Continues  bool // it starts inside a line
	Unfinished bool // its last line goes on in the next part
	Overlong   bool // it is one whole line, longer than Rules.MaxLine
	Stable     bool // its bytes outlast its batch
	NoMargins  bool // it cannot be searched as a piece, since it or the text beside it is rewritten
	Barren     bool // it is known to have no match
	Restarts   bool // its first line has the number 1
	Listed     bool // its matches are known: they are Hits
	Hits       []match.Hit
	captures   []match.Capture // of those, if they are to be inspected

	framing     text.Framing
	margin      int // that a view of it needs
	knowsMargin bool
	unitPerByte bool
	selection
	lines, units meter // line ends and UTF-16 units, from Text.Lo on
	line, index  int64 // of those, how many come before the part; the Sequencer sets them
}

// An OffsetMap leads from text that has been rewritten back to the input.
type OffsetMap interface {
	// Stored returns how many stored bytes gave the first n bytes of the text.
	Stored(n int) int
}

// A selection is what a Selector has found in a part.
type selection struct {
	// Its whole units lie from first to last. Before and after them are pieces
	// of records that cross its edges.
	first, last int
	groups      []group
	recorded    recording
	choices     []reading.Choice // the readings of the lines that it has looked at
	count       int              // selected units or matches
	failure     *failure         // if set, the search got only that far

	found findings // of a piece
	// Where its first match starts and ends, and where its last one ends.
	firstStart, firstEnd, lastEnd int
	// The input offsets at which its first wide match and its last counted string end.
	firstWide, lastWide int64
}

// A failure is a unit that a matcher gave up on.
type failure struct {
	start, end int
	err        error
}

// A group is adjacent units that are shown alike, or a number of matches.
type group struct {
	start, end int
	line       int // line ends before it in its part, if they are counted
	count      int // selected units or matches
	role       role
}

type role uint8

const (
	selected role = iota
	context
	matches         // the first count matches from start on
	matchesTouching // the same, where an earlier match ends at start
)

func (p *Part) body() []byte { return p.Text.Data[p.Text.Lo:p.Text.Hi] }

func (p *Part) isBinary() bool { return p.Encoding == charset.Binary }

func (p *Part) isPiece() bool { return p.Continues || p.Unfinished || p.Overlong }

// offset returns the input offset of a position.
func (p *Part) offset(at int) int64 {
	if p.Offsets != nil {
		return p.Offset + int64(p.Offsets.Stored(at-p.Text.Lo))
	}
	return p.Offset + int64(at-p.Text.Lo)
}

// position returns the first position at or after an input offset, or Text.Hi.
func (p *Part) position(offset int64) int {
	size := p.framing.Size()
	return p.Text.Lo + size*sort.Search(len(p.body())/size, func(i int) bool { return p.offset(p.Text.Lo+i*size) >= offset })
}

// newGroup returns a group of p's units from start to end.
func (q *Query) newGroup(p *Part, start, end int, r role) group {
	g := group{start: start, end: end, role: r}
	if q.countsLines() {
		g.line = p.linesBefore(start)
	}
	return g
}

// view returns p from start to end as a Text of its own, with the margins that
// a matcher needs, and the position in p of that Text's Data.
func (q *Query) view(p *Part, start, end int) (t match.Text, base int) {
	if start == p.Text.Lo && end == p.Text.Hi {
		return p.Text, 0
	}
	if !p.knowsMargin {
		p.margin, p.knowsMargin = p.framing.Whole(q.Margin(p.Encoding, !p.isPiece() && p.Encoding != charset.Binary)), true
	}
	lo, hi := max(start-p.margin, 0), min(end+p.margin, len(p.Text.Data))
	return p.Text.Slice(lo, hi).Owning(start-lo, end-lo), lo
}

// Cut takes the lines before a position off the front of p, and returns them.
func (q *Query) Cut(p *Part, at int) Part {
	p.framing = q.Pattern.Framing(p.Encoding)
	front, rest := *p, *p
	front.Text, _ = q.view(p, p.Text.Lo, at)
	rest.Text, _ = q.view(p, at, p.Text.Hi)
	rest.Offset, rest.BOMs = p.offset(at), 0
	if p.Offsets != nil {
		rest.Offsets = splices{{offsets: p.Offsets}}.after(at-p.Text.Lo, int(rest.Offset-p.Offset))
	}
	front.knowsMargin, rest.knowsMargin = false, false
	*p = rest
	return front
}

// keep returns a Part that outlasts p's batch and holds at least p from start
// to end, and by how much positions in it are less.
func (f *finder) keep(p *Part, start, end int) (kept *Part, shift int) {
	kept = new(*p)
	kept.selection = selection{}
	kept.Text.Origin = new(*p.Text.Origin)
	if p.Stable {
		return kept, 0
	}
	t, shift := f.view(p, start, end)
	upToEnd := t.Before(len(t.Data))
	window := bytes.Clone(upToEnd[max(len(upToEnd)-len(t.Data)-f.History(), 0):])
	t.At = len(window) - len(t.Data)
	t.Data, t.Origin = window[t.At:], kept.Text.Origin
	t.Origin.Window, t.Origin.Base = window, t.Origin.Base+int64(len(upToEnd)-len(window))
	kept.Text, kept.Offset, kept.Stable = t, p.offset(start), true
	kept.lines, kept.units = meter{}, meter{}
	kept.line, kept.index = f.place(p, start)
	return kept, shift
}

// place returns how many line ends and UTF-16 units of the input come before a
// position in p, as far as those are counted.
func (f *finder) place(p *Part, at int) (line, index int64) {
	line, index = p.line, p.index
	if f.countsLines() {
		line += int64(p.linesBefore(at))
	}
	if f.Indexes {
		index += int64(p.unitsBefore(f.readings, at))
	}
	return line, index
}
