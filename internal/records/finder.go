package records

import (
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/reading"
)

// A finder holds one goroutine's matchers for the main pattern.
type finder struct {
	*Query
	readings *reading.Chooser // for all the query's patterns
	matchers *match.Matchers
	needles  *match.EachNeedle // see eachNeedle
	list     match.List
}

func newFinder(q *Query) finder {
	readings := q.NewChooser()
	if q.Detail.Unnamed || q.Mode != Lines && q.Mode != Offsets {
		readings.SpanASCII()
	}
	return finder{Query: q, readings: readings, matchers: q.Pattern.NewMatchers(readings)}
}

// NewChooser returns a Chooser for all of q's patterns.
func (q *Query) NewChooser() *reading.Chooser {
	patterns := []*match.Pattern{q.Pattern}
	for _, term := range q.Terms {
		patterns = append(patterns, term.Pattern)
	}
	if q.Record != nil {
		patterns = append(patterns, q.Record)
	}
	return reading.NewChooser(patterns...)
}

// eachNeedle returns the matchers for each needle on its own, which few searches need.
func (f *finder) eachNeedle() *match.EachNeedle {
	if f.needles == nil {
		f.needles = f.Pattern.NewEachNeedle(f.readings)
	}
	return f.needles
}

// matcher returns a matcher and the text to give it for p from start to end,
// and the position in p of that text's Data.
func (f *finder) matcher(p *Part, start, end int) (m match.Matcher, t match.Text, base int) {
	if p.Listed {
		f.list.Hits, f.list.Framing = p.Hits, p.framing
		return &f.list, p.Text.Slice(0, end).Owning(start, end), 0
	}
	t, base = f.view(p, start, end)
	return f.matchers.For(p.Encoding), t, base
}

// iterate returns an iterator over the matches in p from start to end, and what
// to add to their positions.
func (f *finder) iterate(p *Part, start, end int) (it match.Iterator, base int) {
	m, t, base := f.matcher(p, start, end)
	return f.Pattern.Iterate(m, t, p.Encoding), base
}
