package search

import (
	"maps"
	"slices"

	"github.com/u16find/u16find/internal/records"
)

// Needles is what the report NeedleCounts needs to know.
type Needles struct {
	Names   []string // by the index of the needle
	Matches bool     // count each needle's matches, not its lines
	Overlap bool     // and let those overlap
}

// A needleCounter is the sink that counts each needle of one input on its own.
type needleCounter struct {
	*worker
	in      *subject
	needles map[int]*needleCount
}

type needleCount struct {
	n      int64
	line   int64 // the number of the last line that was counted
	string int64 // the offset of the last wide string that was
	end    int64 // of the last match that was
}

func (*needleCounter) Ordered() bool                          { return true }
func (c *needleCounter) Next(*records.Batch) records.Receiver { return c }
func (*needleCounter) Match(int64, *records.Span) error       { return nil }
func (*needleCounter) Merges() bool                           { return false }
func (*needleCounter) Close(err error) error                  { return err }

func (c *needleCounter) Skipped(err error) error {
	c.recordFailure(c.in)
	c.in.out.Message(c.explainSkip(err))
	return nil
}

func (c *needleCounter) Page(page *records.Page) error {
	isWideString := page.Shown.UnitSize() > page.Encoding.UnitSize()
	spans := page.Spans
	for _, l := range page.Lines {
		for _, s := range spans[:l.Spans] {
			count := c.of(int(s.Needle))
			switch {
			case c.Needles.Matches:
				if s.Offset < count.end && !c.Needles.Overlap {
					continue
				}
				count.end = s.Offset + int64(s.Length)
			case isWideString:
				if l.Offset == count.string {
					continue
				}
				count.string = l.Offset
			case l.Number == count.line:
				continue
			default:
				count.line = l.Number
			}
			count.n++
		}
		spans = spans[l.Spans:]
	}
	return nil
}

func (c *needleCounter) of(needle int) *needleCount {
	if c.needles == nil {
		c.needles = map[int]*needleCount{}
	}
	if c.needles[needle] == nil {
		c.needles[needle] = &needleCount{string: -1}
	}
	return c.needles[needle]
}

func (c *needleCounter) print() error {
	for _, needle := range slices.Sorted(maps.Keys(c.needles)) {
		if err := c.printer.Count(c.needles[needle].n, c.Needles.Names[needle]); err != nil {
			return err
		}
	}
	return nil
}
