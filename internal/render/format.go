package render

import (
	"sort"
)

// A Format is a kind of input that is searched as the lines that its own programs show.
// Package formats has the table of those that are recognised by content.
type Format struct {
	Name  string // as in "event log"
	Holds string // what its lines are, in the plural, as in "events"

	// An input is in the format if it starts with Signature, and Confirm accepts its first
	// HeadLen bytes. Without Confirm the signature is enough.
	Signature string
	HeadLen   int
	Confirm   func(head []byte) bool

	// Open starts on an input. It reads nothing yet.
	Open func(*Source) Document

	// Cuttable says that its Documents keep to Source.Start and Source.End. Any other
	// input belongs whole to the range that starts at 0.
	Cuttable bool

	// Verbatim, if set, returns a part of a needle that a piece must store as UTF-16LE or
	// UTF-8 for one of its lines to hold the needle, or "" if there is no such part.
	Verbatim func(needle string) string
}

// Recognizes reports whether an input that starts with head is in the format, and whether
// it takes more of the input to tell.
func (f *Format) Recognizes(head []byte) (yes, undecided bool) {
	n := min(len(head), len(f.Signature))
	switch {
	case string(head[:n]) != f.Signature[:n]:
		return false, false
	case len(head) < max(f.HeadLen, len(f.Signature)):
		return false, true
	}
	return f.Confirm == nil || f.Confirm(head), false
}

// A Document is one input of a Format. It cuts the input into pieces, in a way that depends
// on nothing but the input's bytes.
type Document interface {
	// Next fills in an empty Piece. Calls come in order and do not overlap. An error ends
	// the input, after what the piece holds; io.EOF is the ordinary end.
	Next(p *Piece) error
	// Render does the rest of the work on a piece, if Next has left any. Calls overlap with
	// each other and with Next.
	Render(p *Piece)
}

// A Piece is some whole lines of a Document, and the stored bytes that go with them. It is
// the unit of parallel work, and best holds about 64 to 256 KiB.
type Piece struct {
	// Stored is searched for needles that are in no line. It is valid as long as the piece,
	// so it lies in Buffer or in what Source.Take returned.
	Stored []byte
	// Unformatted has a line for each number that Text shows with its digits in groups. Even
	// a short needle is no accident there.
	Unformatted []byte
	Offset      int64  // of Stored in the input
	Buffer      []byte // the Document's own, and kept when the piece is used again

	// Text is valid UTF-8 with no NUL, CR or LF, apart from what EndLine adds.
	Text   []byte
	Damage []Damage

	// Restarts says that its lines are numbered from 1 again, as the rows of another sheet are.
	Restarts bool

	// Stale says that the input's latest changes are kept elsewhere, and so are not searched.
	Stale bool

	// Unwanted is set before Render if Stored has no Verbatim part of any needle. Render may
	// then leave a line empty. All else must be as it would have been.
	Unwanted bool

	terminator byte
	origins    []origin
}

// Damage is a part of an input that gave no lines. The search goes on after it.
type Damage struct {
	At  int // its place in Text
	Err error
}

// An origin is where the input holds the line that starts at a position in Text.
type origin struct {
	at     int
	offset int64
}

// Reset empties p for lines with the given terminator, and keeps its memory.
func (p *Piece) Reset(terminator byte) {
	*p = Piece{Buffer: p.Buffer, Text: p.Text[:0], Unformatted: p.Unformatted[:0], origins: p.origins[:0], terminator: terminator}
}

// StartLine says where the input holds the line that is appended to Text next. A Document
// that never calls it has its lines placed by their offsets in its text.
func (p *Piece) StartLine(offset int64) { p.origins = append(p.origins, origin{len(p.Text), offset}) }

// EndLine ends the line that has been appended to Text.
func (p *Piece) EndLine() { p.Text = append(p.Text, p.terminator) }

// Fail notes damage after the lines so far.
func (p *Piece) Fail(err error) { p.Damage = append(p.Damage, Damage{len(p.Text), err}) }

// From returns the origins of the lines from a position in Text on, or nil if there are none.
func (p *Piece) From(at int) *Origins {
	if len(p.origins) == 0 {
		return nil
	}
	return &Origins{p.origins, at}
}

// Origins leads from positions in rendered lines to where the input holds those lines.
type Origins struct {
	lines []origin
	base  int
}

// Stored returns n. The lines of a Document need not come in the input's order, so a search
// tells places apart by their offsets in the text, and only shows those that Of returns.
func (*Origins) Stored(n int) int { return n }

// Of returns where the input holds the line that has the nth byte.
func (o *Origins) Of(n int) int64 {
	return o.lines[sort.Search(len(o.lines), func(i int) bool { return o.lines[i].at > o.base+n })-1].offset
}
