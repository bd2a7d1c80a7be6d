package records

import "github.com/u16find/u16find/internal/encoding/charset"

// A Page is some lines that are shown, as plain values.
type Page struct {
	Encoding charset.Encoding // of the text that they are in
	Shown    charset.Encoding // what Text has been converted from

	// Text holds the lines, and perhaps other text. Under Detail.OnlyMatches it
	// may hold just their matches.
	Text  []byte
	Lines []Line
	Spans []Span // of all the lines, in order

	Replacements [][]byte // for each span, if the Query has a Template
	Spellings    []string // for each span, or empty; see Detail.Needles

	// A line with very many matches comes alone on several pages, each with the
	// next of them. More says that it comes again, Resumed that it has come before.
	// A Merged line that comes so has the next part of its text on each page.
	More, Resumed bool
	// Repeat says that this line of binary data has come before a wide string in it.
	Repeat bool

	part       *Part
	cursor     charset.Cursor // see Offset
	cursorLine int64          // the offset of the line that it is on, plus one
	piece      group          // if its role is that of matches, the one line is only a piece
}

// A Line is a selected line or a line of context; see Detail for the exceptions.
type Line struct {
	Number     int64 // from 1; see Rules.LineNumbers
	Offset     int64 // in stored bytes
	Start, End int   // in its Page's Text, with its line ending if it has one
	Spans      int32 // how many of its Page's spans are in it
	Context    bool  // it is only shown because of a selected line nearby
	Gap        bool  // it does not directly follow the last line shown
	Merged     bool  // it may be several lines; see Receiver.Merges

	from, to int // in its part
}

// A Span is a match.
type Span struct {
	Start, End int              // in its Page's Text
	Offset     int64            // in stored bytes
	Length     int              // in stored bytes
	Index      int64            // in UTF-16 units from the start of the text; see Rules.Indexes
	Needle     int32            // the index of the needle that matched; see Detail.Needles
	Encoding   charset.Encoding // of the match, which in binary data may be UTF-16
}

// clear empties the page, and keeps its memory.
func (p *Page) clear() {
	p.Lines, p.Spans, p.Replacements, p.Spellings = p.Lines[:0], p.Spans[:0], p.Replacements[:0], p.Spellings[:0]
}

// Offset returns the input offset of a character in the Text of l. Unless that is the first, l
// must be binary data.
func (p *Page) Offset(l *Line, at int) int64 {
	if at == l.Start || p.Shown.Verbatim() {
		return l.Offset + int64(at-l.Start)
	}
	if p.cursorLine != l.Offset+1 {
		p.cursorLine = l.Offset + 1
		p.cursor.Reset(p.Shown, p.part.Text.Data[p.part.Text.Lo+int(l.Offset-p.part.Offset):])
	}
	return l.Offset + int64(p.cursor.Stored(at-l.Start))
}
