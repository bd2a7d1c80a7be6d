package scan

import (
	"errors"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/records"
)

// An adapter serves a Sink from the pipeline's batches, one at a time.
type adapter struct {
	sink    Sink
	reader  *records.Reader // for Line.Matches
	stalled bool
	line    Line
	match   Match
}

func (*adapter) Ordered() bool { return true }

func (a *adapter) Next(b *records.Batch) records.Receiver {
	a.stalled = b.Stalled
	return a
}

func (*adapter) Merges() bool { return false }

func (a *adapter) Page(page *records.Page) error {
	for i := range page.Lines {
		l := &page.Lines[i]
		a.line = Line{
			Number: l.Number, Offset: l.Offset, Encoding: decode.Encoding(page.Encoding), Context: l.Context, Gap: l.Gap,
			page: page, source: l, adapter: a,
		}
		if err := a.sink.Line(&a.line); err != nil {
			return err
		}
	}
	return nil
}

func (a *adapter) Match(line int64, s *records.Span) error { return a.sink.Match(a.describe(line, s)) }

func (a *adapter) describe(line int64, s *records.Span) *Match {
	a.match = Match{Offset: s.Offset, Length: s.Length, Index: s.Index, Line: line, Encoding: decode.Encoding(s.Encoding)}
	return &a.match
}

func (a *adapter) Skipped(err error) error {
	a.sink.Skipped(err)
	return nil
}

func (a *adapter) Close(err error) error {
	if err == nil && a.stalled {
		return a.sink.Flush()
	}
	return err
}

// errEnough ends a search whose iterator has been left.
var errEnough = errors.New("no more is wanted")

// A spanYielder passes the spans of lines to the body of a loop.
type spanYielder struct {
	*adapter
	yield func(*Match) bool
}

func (y spanYielder) Page(page *records.Page) error {
	l := &page.Lines[0]
	for i := range page.Spans {
		s := &page.Spans[i]
		m := y.describe(l.Number, s)
		m.Text, m.Start, m.End, m.TextOffset = page.Text, s.Start, s.End, l.Offset
		if len(page.Replacements) > 0 {
			m.Replacement = page.Replacements[i]
		}
		if !y.yield(m) {
			return errEnough
		}
	}
	return nil
}

// A discarder stands in for a nil Sink.
type discarder struct{ skipped error }

func (*discarder) Line(*Line) error   { return nil }
func (*discarder) Match(*Match) error { return nil }
func (*discarder) Flush() error       { return nil }

func (d *discarder) Skipped(err error) {
	if d.skipped == nil {
		d.skipped = err
	}
}
