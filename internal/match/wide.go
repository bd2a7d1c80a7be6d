package match

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// wide finds UTF-16 in binary data, at both alignments of each byte order.
type wide struct {
	views  []view
	text   Text
	lastLE int // where the last little-endian match started
}

// A view is the data read in one byte order from its byte shift on.
type view struct {
	ahead
	encoding charset.Encoding
	shift    int
}

func (p *Pattern) newWide(orders ...charset.Encoding) *wide {
	m := &wide{}
	plain := p.regexp == nil && !p.spec.Word && !p.spec.Line
	if plain && slices.Contains(p.needles, "") { // which the 8-bit reading finds everywhere
		return m
	}
	for _, e := range orders {
		if plain && !p.spec.Fold && len(p.needles) == 1 {
			// As bytes, one pass finds the needle at both alignments.
			bytes := &literal{finder: p.storedFinder(e), encoding: e, framing: p.Framing(charset.Raw), spec: &p.spec}
			m.views = append(m.views, view{ahead: ahead{Matcher: bytes}, encoding: charset.Raw})
			continue
		}
		for shift := range 2 {
			inner := p.inPlace(e)
			if !plain {
				inner = p.newWideStrings(e, inner)
			}
			m.views = append(m.views, view{ahead{Matcher: inner}, e, shift})
		}
	}
	return m
}

func (m *wide) Reset(t Text) {
	m.text, m.lastLE = t, -2
	for i := range m.views {
		v := &m.views[i]
		data := t.Data[min(v.shift, len(t.Data)):]
		data = data[:len(data)&^(v.encoding.UnitSize()-1)]
		v.Reset(Text{Data: data, Lo: min(v.inward(t.Lo), len(data)), Hi: min(v.inward(t.Hi+1), len(data))})
	}
}

// inward returns the view's first unit boundary at or after an offset in the data.
func (v *view) inward(at int) int {
	size := v.encoding.UnitSize()
	return (at - v.shift + size - 1) &^ (size - 1)
}

// next returns the view's first match at or after from that is more than one
// ASCII character, which the 8-bit reading finds as well.
func (v *view) next(data []byte, from int) Hit {
	for from < len(data) {
		hit := v.peek(v.inward(from), false)
		if hit.Start < 0 {
			break
		}
		hit.Start, hit.End = hit.Start+v.shift, hit.End+v.shift
		unit := hit.Encoding.Form()
		if n := hit.End - hit.Start; v.err != nil || n > 2 || n == 2 && unit.Unit(data[hit.Start:]) >= utf8.RuneSelf {
			return hit
		}
		from = hit.Start + 1
	}
	v.known, v.hit, v.err = true, noHit, nil
	return noHit
}

func (m *wide) FindLine(from int) (int, error) {
	hit, err := m.Find(from)
	return hit.Start, err
}

func (m *wide) Find(from int) (Hit, error) {
	for {
		best, firstLE := noHit, noHit
		var err error
		for i := range m.views {
			hit := m.views[i].next(m.text.Data, from)
			if hit.before(best) {
				best, err = hit, m.views[i].err
			}
			if hit.Encoding == charset.UTF16LE && hit.before(firstLE) {
				firstLE = hit
			}
		}
		switch {
		case best.Start < 0 || best.Start >= m.text.Hi:
			return noHit, nil
		case best.Encoding == charset.UTF16LE:
			m.lastLE = best.Start
		case err == nil && (firstLE.Start == best.Start+1 || m.lastLE == best.Start-1):
			// The two orders read alike one byte apart; that is one match.
			from = best.Start + 1
			continue
		}
		return best, err
	}
}

func (m *wide) Explain(r *Report) {
	for i := range m.views {
		m.views[i].Explain(r)
	}
}

// wideStrings applies a matcher to each wide string of a view, as to a line.
// Without that bound the noise around a string would read as Han letters, and
// defeat -w, -x and anchors, while classes would match everywhere.
type wideStrings struct {
	inner    Matcher
	framing  text.Framing
	alphabet *alphabet
	filter   *kernel.Finder // nil: try every string
	state    kernel.State
	shortest int  // bytes in the shortest string worth trying
	broaden  bool // the filter is selective enough to try its hits among any characters

	text       Text
	start, end int // the string that inner is reset to
	broadEnd   int // the end of the last string of any characters that had no match
}

func (p *Pattern) newWideStrings(e charset.Encoding, inner Matcher) *wideStrings {
	m := &wideStrings{inner: inner, framing: p.Framing(e), alphabet: p.alphabet(), shortest: 6}
	if p.needles != nil && !slices.Contains(p.needles, "") {
		m.filter, m.shortest = p.finders[kernel.Form(m.framing.Form)](), 4
		m.broaden = p.regexp != nil && !slices.ContainsFunc(p.needles, func(n string) bool { return len(n) < 3 })
	}
	return m
}

func (m *wideStrings) Reset(t Text) { m.text, m.start, m.end, m.broadEnd = t, 0, 0, 0 }

func (m *wideStrings) FindLine(from int) (int, error) {
	hit, err := m.Find(from)
	return hit.Start, err
}

func (m *wideStrings) Find(from int) (Hit, error) {
	for at := from; at < len(m.text.Data); at = m.end {
		if at >= m.end {
			if at = m.candidate(at); at < 0 {
				break
			}
			m.start, m.end = m.alphabet.extent(m.text.Data, at, at+2, m.framing)
			m.inner.Reset(Whole(m.text.Data[m.start:m.end]))
		}
		if m.start >= m.text.Hi && !m.broaden {
			break
		}
		if m.end-m.start >= m.shortest {
			if hit, err := m.search(from); hit.Start >= 0 {
				return hit, err
			}
		}
		if m.broaden && at >= m.broadEnd {
			end := m.end
			m.start, m.end = (*alphabet)(nil).extent(m.text.Data, m.start, m.end, m.framing)
			m.inner.Reset(Whole(m.text.Data[m.start:m.end]))
			hit, err := m.search(from)
			if hit.Start >= 0 {
				m.end = 0
				return hit, err
			}
			m.broadEnd, m.start, m.end = m.end, end, end
		}
	}
	return noHit, nil
}

// candidate returns the offset of the next unit whose string may match, or -1.
func (m *wideStrings) candidate(from int) int {
	if m.filter != nil {
		at, _ := m.filter.Find(&m.state, m.text.Data, from)
		return at
	}
	for data := m.text.Data; from < m.text.Hi; from += 2 {
		if m.alphabet.has(m.framing.Unit(data[from:])) {
			return from
		}
	}
	return -1
}

// search finds the first match in the current string at or after from.
func (m *wideStrings) search(from int) (Hit, error) {
	hit, err := m.inner.Find(max(from-m.start, 0))
	if hit.Start >= 0 {
		hit.Start, hit.End = hit.Start+m.start, hit.End+m.start
	}
	return hit, err
}

func (m *wideStrings) Explain(r *Report) { m.inner.Explain(r) }
