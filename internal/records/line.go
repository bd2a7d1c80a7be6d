package records

import "github.com/u16find/u16find/internal/charset"

// Detail says what a Receiver needs to know of each line.
type Detail struct {
	Spans        SpanDetail
	LongLine     int  // if positive, a line of more stored bytes gets all its spans
	OnlyMatches  bool // it shows nothing of a line but its matches
	Merge        bool // adjacent lines that need no spans may come as one Line
	Readable     bool // 8-bit lines that are not UTF-8 are converted from their code page
	WideStrings  bool // in binary data, a wide string with a match is a Line of its own
	Needles      bool // fill in Span.Needle
	EachNeedle   bool // spans are those of each needle on its own, in no order
	WholeMatches bool // the lines that one match covers come as one Line
}

// SpanDetail says which matches of a line are found.
type SpanDetail uint8

// The choices.
const (
	NoSpans SpanDetail = iota
	FirstSpan
	AllSpans
)

// A Sink takes the results of one input.
type Sink interface {
	// Next returns the receiver of a batch that is not empty. Calls come in order.
	Next(b *Batch) Receiver
	// Ordered reports whether receivers must be served one at a time, in order.
	// If not, they are served on any worker, but started in order.
	Ordered() bool
}

// A Receiver gets what a batch shows, in order. What it is given is valid only
// during the call, and an error from it ends the reading.
type Receiver interface {
	Line(l *Line) error
	// Match gets a match and the number of its line, in the mode Offsets.
	Match(line int64, m *Span) error
	// Skipped reports a line that could not be searched or shown.
	Skipped(err error) error
	// Close ends the batch, which err has cut short if it is not nil. An error
	// from it ends the search.
	Close(err error) error
}

// A Line is a selected line or a line of context; see Detail for the exceptions.
type Line struct {
	Number  int64 // from 1; see Rules.LineNumbers
	Offset  int64 // in stored bytes
	Context bool  // it is only shown because of a selected line nearby
	Gap     bool  // it does not directly follow the last line shown

	Encoding charset.Encoding // of the text that it is in
	Shown    charset.Encoding // what to convert Stored from
	Stored   []byte           // with its line ending, if it has one

	// If its matches were looked for, Text is Stored in UTF-8 and not nil. Under
	// Detail.OnlyMatches it may hold just the matches.
	Text  []byte
	Spans []Span
	// A line with very many matches comes several times, each with the next of
	// them. More says that it comes again, and Resumed that it has come before.
	More, Resumed bool
	// Repeat says that this line of binary data has come before a wide string in it.
	Repeat bool

	part  *Part
	group group
}

// A Span is a match.
type Span struct {
	Start, End  int   // in its Line's Text
	Offset      int64 // in stored bytes
	Length      int   // in stored bytes
	Index       int64 // in UTF-16 units from the start of the text; see Rules.Indexes
	Needle      int   // the index of the pattern that matched
	Spelling    string
	Encoding    charset.Encoding // of the match, which in binary data may be UTF-16
	Replacement []byte           // see Query.Template
}

// AppendText appends the line to dst in UTF-8.
func (l *Line) AppendText(dst []byte) []byte { return l.Shown.AppendUTF8(dst, l.Stored) }
