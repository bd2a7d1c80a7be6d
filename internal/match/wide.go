package match

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// wide finds UTF-16 in binary data, at both alignments of each byte order.
type wide struct {
	views  []view
	text   Text
	lastLE int // where the last little-endian match started

	// Every view's match holds what core finds, so one pass can spare them all theirs.
	core    *literal.Finder // nil if nothing is known of the matches
	state   literal.State
	hasNone bool
}

// A view is the data read in one byte order from its byte shift on.
type view struct {
	ahead
	encoding charset.Encoding
	shift    int
}

func (p *Pattern) newWide(orders ...charset.Encoding) *wide {
	m := &wide{}
	plain := p.Exact()
	if plain && slices.Contains(p.List, "") { // which the 8-bit reading finds everywhere
		return m
	}
	m.core = p.spaced()
	for _, e := range orders {
		if plain && !p.spec.Fold && len(p.List) == 1 {
			// As bytes, one pass finds the needle at both alignments.
			bytes := &fixed{finder: p.storedFinder(e), encoding: e, framing: p.Framing(charset.Raw), spec: &p.spec}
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
	m.text, m.lastLE, m.hasNone = t, -2, false
	if m.core != nil && len(t.Data) > shortText {
		if start, _ := m.core.Find(&m.state, t.Data, 0); start < 0 {
			m.hasNone = true
			return
		}
	}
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
	for !m.hasNone {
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
		case err == nil && (m.lastLE == best.Start-1 || m.standsFor(firstLE, best)):
			from = best.Start + 1
			continue
		}
		return best, err
	}
	return noHit, nil
}

// standsFor reports whether a little-endian match is the same as a big-endian one that
// starts before it. The two orders read alike one byte apart, but for a character at
// either end, and the order of Windows wins a tie.
func (m *wide) standsFor(little, big Hit) bool {
	if little.Start != big.Start+1 && (little.Start != big.Start+3 || little.End <= big.End) {
		return false
	}
	data := m.text.Data
	ours, theirs := data[little.Start:little.End], data[big.Start:big.End]
	return simd.IndexAbove(theirs, 0, 0xFF) < 0 || // Latin-1, where there is nothing to weigh
		legible.Awkwardness(text.UTF16LE, ours) <= legible.Awkwardness(text.UTF16BE, theirs)
}

func (m *wide) Explain(r *Report) {
	for i := range m.views {
		m.views[i].Explain(r)
	}
}
