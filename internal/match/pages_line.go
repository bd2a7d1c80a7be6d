package match

import (
	"slices"

	"github.com/u16find/u16find/internal/charset"
)

// A lineReader searches one 8-bit line in each of its readings.
type lineReader struct {
	pattern *Pattern
	judge   judge
	stored  Matcher
	page    *converted // for whichever page is tried
}

func (p *Pattern) newLineReader() *lineReader {
	return &lineReader{pattern: p, judge: judge{pattern: p}, stored: p.inPlace(charset.UTF8)}
}

// matcher returns the matcher for a reading, not yet reset.
func (r *lineReader) matcher(e charset.Encoding) Matcher {
	if e == charset.UTF8 {
		return r.stored
	}
	if r.page == nil {
		r.page = r.pattern.newUnfiltered(charset.UTF8)
		r.page.oneLine = true
	}
	r.page.encoding = e
	return r.page
}

// firstMatching returns the index of the first reading in which line has a match, or -1.
func (r *lineReader) firstMatching(line Text, readings []charset.Encoding) (int, error) {
	for i, e := range readings {
		m := r.matcher(e)
		m.Reset(line)
		if at, err := m.FindLine(line.Lo); at >= 0 {
			return i, err
		}
	}
	return -1, nil
}

// spans returns a matcher, reset to line, for the matches of its first reading
// that has any, or nil if none has.
func (r *lineReader) spans(line Text, readings []charset.Encoding) Matcher {
	// Where UTF-8 and a page are mixed in one line, a needle may be there in both.
	p := r.pattern
	mixed := (p.regexp == nil || p.spec.Pages.NoDetection) && slices.Contains(readings, charset.UTF8)
	if mixed {
		readings = slices.DeleteFunc(readings, func(e charset.Encoding) bool { return e == charset.UTF8 })
	}
	first := len(readings) - 1
	if len(readings) > 1 {
		first, _ = r.firstMatching(line, readings) // an error comes again with the spans
	}
	var m Matcher
	switch {
	case first >= 0 && mixed:
		m = newUnion(r.stored, r.matcher(readings[first]))
	case first >= 0:
		m = r.matcher(readings[first])
	case mixed:
		m = r.stored
	default:
		return nil
	}
	m.Reset(line)
	return m
}

func (r *lineReader) Explain(report *Report) {
	r.stored.Explain(report)
	if r.page != nil {
		r.page.Explain(report)
	}
}
