package match

import (
	"slices"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text"
)

// pagedSpans finds the matches in code pages that may span lines. It converts the
// whole text from each page that some line is in, and keeps a match if that page
// is a reading of the first line in it that has any but UTF-8.
type pagedSpans struct {
	judge   judge
	framing text.Framing
	text    Text
	byPage  map[charset.Encoding]*ahead
	pages   []charset.Encoding // those of the text's lines, in rising order

	// The line that readingsOf judged last, since it may be long and hold many matches.
	lineStart, lineEnd int
	lineReadings       []charset.Encoding
}

func (p *Pattern) newPagedSpans() *pagedSpans {
	return &pagedSpans{judge: judge{pattern: p}, framing: p.Framing(charset.UTF8), byPage: map[charset.Encoding]*ahead{}}
}

func (m *pagedSpans) Reset(t Text) {
	m.text, m.pages, m.lineEnd = t, m.pages[:0], 0
	for at := 0; at < len(t.Data); {
		var readings []charset.Encoding
		readings, at = m.nextReadings(at, len(t.Data))
		for _, e := range readings {
			if e != charset.UTF8 && !slices.Contains(m.pages, e) {
				m.pages = append(m.pages, e)
			}
		}
	}
	slices.Sort(m.pages)
	for _, e := range m.pages {
		if m.byPage[e] == nil {
			m.byPage[e] = &ahead{Matcher: &spansInPage{m.judge.pattern.newUnfiltered(e), m}}
		}
		m.byPage[e].Reset(t)
	}
}

// nextReadings returns the readings of the first line that is not plain, from the
// line that starts at from up to the one that holds to, and the end of that line.
func (m *pagedSpans) nextReadings(from, to int) (_ []charset.Encoding, end int) {
	data := m.text.Data
	limit := m.framing.End(data, max(from, to-1))
	at := from + plainPrefix(data[from:limit])
	if at == limit {
		return nil, limit
	}
	end = m.framing.End(data, at)
	readings, _ := m.judge.readings(m.text, m.framing.Start(data, from, at), end) // UTF-8 is searched anyway
	return readings, end
}

// readingsOf returns the readings of the first line of a match that is not plain.
func (m *pagedSpans) readingsOf(hit Hit) []charset.Encoding {
	data := m.text.Data
	if hit.Start < m.lineStart || hit.Start >= m.lineEnd {
		m.lineStart = m.framing.Start(data, 0, hit.Start)
		var readings []charset.Encoding
		readings, m.lineEnd = m.nextReadings(m.lineStart, m.lineStart)
		m.lineReadings = append(m.lineReadings[:0], readings...)
	}
	if len(m.lineReadings) > 0 || hit.End <= m.lineEnd {
		return m.lineReadings
	}
	readings, _ := m.nextReadings(m.lineEnd, hit.End)
	return readings
}

func (m *pagedSpans) FindLine(from int) (int, error) {
	hit, err := m.Find(from)
	return hit.Start, err
}

func (m *pagedSpans) Find(from int) (first Hit, err error) {
	first = noHit
	for _, e := range m.pages {
		if page := m.byPage[e]; page.peek(from, false).before(first) {
			first, err = page.hit, page.err
		}
	}
	return first, err
}

func (*pagedSpans) Explain(*Report) {}

// spansInPage drops the matches of a converted text that are not in its page.
type spansInPage struct {
	*converted
	spans *pagedSpans
}

func (m *spansInPage) Find(from int) (Hit, error) {
	for {
		hit, err := m.converted.Find(from)
		if hit.Start < 0 || err != nil {
			return hit, err
		}
		if slices.Contains(m.spans.readingsOf(hit), m.encoding) {
			return hit, nil
		}
		from = hit.Start + 1
	}
}
