package match

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

const (
	// The reach is how far ahead text is checked for being plain. It grows while
	// that pays, up to what stays in the L1 cache until it is searched.
	leastReach, mostReach = 64, 16 << 10
	// shortText is a length up to which the filter saves less than it costs.
	shortText = 256
	// rareGap is a distance between candidates at which checking only the lines around
	// them is cheaper than checking all.
	rareGap = 2 << 10
)

// paged searches 8-bit text whose lines may be in code pages. It goes through the
// text in segments. A stretch of plain UTF-8 is one, and is searched in place. Any
// other line is one too, and is searched in each of its readings, unless a filter
// for the needles' spellings shows that it can be passed over. With no filter, lines
// in the same page are converted together.
type paged struct {
	*lineReader
	framing text.Framing

	filter *kernel.Finder // nil if every line must be read
	state  kernel.State
	head   *codepage.Context // whose choices the filter covers
	// filtering says that the filter goes first, since the last segment was not
	// plain or hits are rare. It and reach affect only speed.
	filtering bool
	reach     int

	batch *converted // nil until needed

	allPlain  bool // the whole text is searched as it is stored
	text      Text
	long      span    // the last long line met
	segment   span    // where the matches of current start
	base      int     // the offset in text.Data of the data that current is reset to
	current   Matcher // nil if the segment has no match, or is known to have one
	lineMatch bool    // for FindLine: it is known to have one
	lineErr   error
}

// A span is a range of offsets.
type span struct{ start, end int }

func (p *Pattern) newPaged() *paged {
	m := &paged{lineReader: p.newLineReader(), framing: p.Framing(charset.UTF8), reach: mostReach}
	if p.asciiNeedles() {
		m.filter, m.filtering, m.reach = p.finders[kernel.UTF8](), true, leastReach
	}
	return m
}

func (m *paged) Reset(t Text) {
	m.allPlain = t.surveyed() && t.head().decisivePage(m.pattern) == charset.Auto
	if m.allPlain {
		m.stored.Reset(t)
		return
	}
	m.text, m.long, m.segment, m.current = t, span{}, span{-1, -1}, nil
}

func (m *paged) FindLine(from int) (int, error) {
	if m.allPlain {
		return m.stored.FindLine(from)
	}
	hit, err := m.find(from, true)
	return hit.Start, err
}

func (m *paged) Find(from int) (Hit, error) {
	if m.allPlain {
		return m.stored.Find(from)
	}
	return m.find(from, false)
}

func (m *paged) find(from int, lineOnly bool) (Hit, error) {
	for m.text.owns(from, m.framing) {
		// An empty match may yet come at the very end of the last segment.
		if from > m.segment.end || from == m.segment.end && from < len(m.text.Data) {
			if !m.load(from, lineOnly) {
				break
			}
		}
		from = max(from, m.segment.start)
		if m.lineMatch {
			m.lineMatch = false
			return Hit{Start: from}, m.lineErr
		}
		if m.current != nil {
			if hit, err := findIn(m.current, from-m.base, lineOnly); hit.Start >= 0 {
				hit.Start, hit.End = m.base+hit.Start, m.base+hit.End
				return hit, err
			}
		}
		from = m.segment.end
		if from == len(m.text.Data) {
			break
		}
	}
	return noHit, nil
}

// findIn calls m.Find, or with lineOnly m.FindLine.
func findIn(m Matcher, from int, lineOnly bool) (Hit, error) {
	if !lineOnly {
		return m.Find(from)
	}
	at, err := m.FindLine(from)
	return Hit{Start: at, End: at}, err
}

// load makes the next segment that may have a match at or after from the current one.
func (m *paged) load(from int, lineOnly bool) bool {
	data, f := m.text.Data, m.framing
	m.current, m.lineMatch = nil, false
	if from < m.long.end {
		m.loadCell(from, lineOnly)
		return true
	}
	floor, at := max(m.segment.end, 0), from
	// A text this short is most often one line that is known to match.
	if m.filtering && len(data) > shortText && m.refreshFilter() {
		at, _ = m.filter.Find(&m.state, data, from)
		if at < 0 {
			return false
		}
		if at-from > rareGap {
			m.reach = max(m.reach/4, leastReach)
		}
	}
	start := f.Start(data, floor, at)
	if start >= m.text.Hi && start > from {
		return false
	}
	if end := m.plainEnd(start, at); end > start {
		m.loadPlain(span{start, end})
		return true
	}
	m.filtering, m.reach = true, leastReach
	line := span{start, f.End(data, at)}
	if m.isLong(line) {
		m.long = line
		m.loadCell(max(from, start), lineOnly)
		return true
	}
	if m.refreshFilter() || !m.loadBatch(line) {
		m.loadReadings(line, line, lineOnly)
	}
	return true
}

// loadBatch makes a segment of the lines from first on that have the same page as
// their only reading, or are ASCII. It reports whether it did.
func (m *paged) loadBatch(first span) bool {
	data := m.text.Data
	if first.end >= m.text.Hi {
		return false
	}
	page := m.onlyPage(m.text, first)
	if page == charset.Auto {
		return false
	}
	lines := first
	for lines.end < min(m.text.Hi, first.start+mostReach) {
		line := span{lines.end, m.framing.End(data, lines.end)}
		stored := data[line.start:line.end]
		ascii := codepage.ASCIIPrefix(stored) == len(stored) && indexShift(stored) < 0
		if m.isLong(line) || !ascii && m.onlyPage(m.text, line) != page {
			break
		}
		lines.end = line.end
	}
	if m.batch == nil {
		m.batch = m.pattern.newUnfiltered(charset.UTF8)
	}
	m.batch.encoding, m.current = page, m.batch
	m.batch.Reset(m.enter(lines, lines))
	return true
}

// refreshFilter makes the filter fit the input's choices, and reports whether there is one.
func (m *paged) refreshFilter() bool {
	p := m.pattern
	if !p.asciiNeedles() {
		if head := m.text.head().declared(p); head != m.head {
			m.head, m.filter = head, p.spellingsFinder(append(head.Choices(), charset.UTF8)...)
		}
	}
	return m.filter != nil
}

// plainEnd returns the end of the lines from start on, to about the reach beyond
// at, that need no reading but UTF-8.
func (m *paged) plainEnd(start, at int) int {
	data := m.text.Data
	decisive := m.text.head().decisivePage(m.pattern) != charset.Auto
	if decisive && at < len(data) && data[at] >= utf8.RuneSelf {
		return start
	}
	limit := len(data)
	if at+m.reach < limit {
		limit = m.framing.End(data, at+m.reach)
	}
	var end int
	if decisive {
		end = start + untilShift(data[start:start+codepage.ASCIIPrefix(data[start:limit])])
	} else {
		end = start + plainPrefix(data[start:limit])
	}
	if end < limit {
		return m.framing.Start(data, start, end)
	}
	m.reach = min(2*m.reach, mostReach)
	m.filtering = m.reach < mostReach || m.filterIsCheaper(data[start:end])
	return end
}

// filterIsCheaper reports whether the filter gets through text like plain faster than
// a check does. ASCII is checked fastest, and a filter slows with its spellings.
func (m *paged) filterIsCheaper(plain []byte) bool {
	p := m.pattern
	return p.asciiNeedles() || len(p.needles) == 1 && !p.foldNeedles &&
		len(plain) >= mostReach && codepage.ASCIIPrefix(plain[:shortText]) < shortText
}

func (m *paged) loadPlain(lines span) {
	m.stored.Reset(m.enter(lines, lines))
	m.current = m.stored
}

// enter makes own the segment, as far as the text owns it, and returns it as a
// Text whose data is all.
func (m *paged) enter(all, own span) Text {
	t := m.text
	m.segment, m.base = span{max(own.start, t.Lo), max(own.end, t.Lo)}, all.start
	lo, hi := min(m.segment.start, all.end), min(m.segment.end, t.Hi, all.end)
	return Text{Data: t.Data[all.start:all.end], Lo: lo - all.start, Hi: max(lo, hi) - all.start}
}

func (m *paged) loadReadings(all, own span, lineOnly bool) {
	line := m.enter(all, own)
	if !lineOnly {
		m.current = m.spans(m.text, all.start, line)
		return
	}
	_, m.lineMatch, m.lineErr = m.choose(m.text, all.start, line)
}

func (m *paged) Explain(r *Report) {
	if m.filter != nil && !m.pattern.asciiNeedles() {
		r.add("lines in code pages picked by "+m.filter.Describe(&m.state), 0, 0)
	}
	if m.batch != nil {
		m.batch.Explain(r)
	}
	m.lineReader.Explain(r)
}
