package records

// Detail says what a Receiver needs to know of each line.
type Detail struct {
	Spans        SpanDetail
	LongLine     int  // if positive, a line of more stored bytes gets all its spans
	OnlyMatches  bool // it shows nothing of a line but its matches
	Readable     bool // 8-bit lines that are not UTF-8 are converted from their code page
	Lossless     bool // unless a byte would be lost
	Unnamed      bool // it does not tell which encoding a line is in
	WideStrings  bool // in binary data, a wide string with a match is a Line of its own
	Needles      bool // fill in Span.Needle
	Groups       bool // it asks for Page.Capture
	EachNeedle   bool // spans are those of each needle on its own, in no order
	ContextSpans bool // matches are sought in every line that is shown, since a limit may have passed over some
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
	// Merges reports whether adjacent lines that need no spans may come as one Line.
	Merges() bool
	Page(p *Page) error
	// Match gets a match and the number of its line, in the mode Offsets.
	Match(line int64, m *Span) error
	// Skipped reports a line that could not be searched or shown.
	Skipped(err error) error
	// Close ends the batch, which err has cut short if it is not nil. An error
	// from it ends the search.
	Close(err error) error
}
