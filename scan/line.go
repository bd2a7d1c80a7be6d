package scan

import (
	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/records"
)

// A Line is a selected line, or a line of context, as a Sink gets it.
type Line struct {
	Number   int64 // from 1; see Options.LineNumbers
	Offset   int64 // in stored bytes
	Encoding decode.Encoding
	Context  bool // it is only shown because of a selected line nearby
	Gap      bool // it does not directly follow the last line shown

	page    *records.Page
	source  *records.Line
	adapter *adapter
}

// A Match is one match of the patterns.
type Match struct {
	Offset   int64           // in stored bytes
	Length   int             // in stored bytes
	Index    int64           // in UTF-16 units from the start of the text; see Options.Indexes
	Line     int64           // from 1; see Options.LineNumbers
	Encoding decode.Encoding // of the match, which in binary data may be UTF-16

	// From Line.Matches, the match is Text[Start:End]. Text is the line as
	// AppendText gives it or, for UTF-16 in binary data, the string around the
	// match in UTF-8. It starts at the stored offset TextOffset.
	Text       []byte
	Start, End int
	TextOffset int64

	Replacement []byte // from Line.Matches, what Options.Replacement makes of the match
}

// TextEncoding returns the encoding from which AppendText converts the line. It
// differs from Encoding only under Options.Readable.
func (l *Line) TextEncoding() decode.Encoding {
	if l.source == nil {
		return l.Encoding
	}
	return decode.Encoding(l.page.Shown)
}

// AppendText appends the line to dst in UTF-8, with its line ending if it has
// one. 8-bit text is appended as stored, unless Options.Readable applies.
func (l *Line) AppendText(dst []byte) []byte {
	if l.source == nil {
		return dst
	}
	return append(dst, l.page.Text[l.source.Start:l.source.End]...)
}

// Matches yields the matches in the line from left to right. They may be empty.
// The method is itself the iterator: for m := range line.Matches.
func (l *Line) Matches(yield func(*Match) bool) {
	if l.source != nil {
		// Its only error is the one that says that yield has had enough.
		_ = l.adapter.reader.Expand(l.page, l.source, spanYielder{l.adapter, yield})
	}
}
