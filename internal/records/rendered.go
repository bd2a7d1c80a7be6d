package records

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/text/window"
)

// A rendering is a stretch of binary data on its way through a Renderer.
type rendering struct {
	render.Renderer       // nil outside binary data
	end             int64 // of what it has been given
}

// render takes the lines that stand for p.
func (s *Sequencer) render(p *Part) {
	r := &s.rendering
	if p.Offset != r.end {
		s.endRendering()
	}
	if r.Renderer == nil {
		r.Renderer = s.Renderer(p.Offset, p.Text.Origin.Head)
		if l := &s.lines; l.open { // a text line that has turned binary ends here
			ending, _ := l.encoding.Encode(string(s.Pattern.Framing(l.encoding).Terminator))
			s.takeMade(ending, &Part{Encoding: l.encoding, Offset: l.end, Offsets: unstored{}, Continues: true})
		}
	}
	r.end = p.offset(p.Text.Hi)
	s.takeRendered(r.Render(p.body(), false))
}

// endRendering takes the last lines of a stretch of binary data.
func (s *Sequencer) endRendering() {
	if r := &s.rendering; r.Renderer != nil {
		s.takeRendered(r.Render(nil, true))
		*r = rendering{}
	}
}

func (s *Sequencer) takeRendered(texts []*render.Text) {
	for _, t := range texts {
		s.takeMade(t.Data, &Part{Encoding: charset.UTF8, Offset: t.Offset(), Offsets: t, Continues: t.Continues, Unfinished: t.Unfinished})
	}
}

// takeMade searches and takes p, whose text is data rather than the input's own bytes.
func (s *Sequencer) takeMade(data []byte, p *Part) {
	if !s.out.done {
		p.Text = (&window.Origin{Window: data}).Text(0, len(data))
		p.Stable, p.NoMargins = true, true
		s.selector.Select(s.batch, p)
		s.takeText(p)
	}
}

// unstored is the OffsetMap of text that the input does not hold.
type unstored struct{}

// Stored implements OffsetMap.
func (unstored) Stored(int) int { return 0 }

// StoredIn returns the encoding in which the input holds one of the page's lines.
// That is Shown, unless the line has been rendered.
func (p *Page) StoredIn(l *Line) charset.Encoding {
	if p.part.Offsets == nil {
		return p.Shown
	}
	offsets, n := p.part.innermost(p.part.position(l.Offset+1) - 1)
	if t, ok := offsets.(*render.Text); ok {
		return t.StoredIn(n)
	}
	return p.Shown
}

// innermost returns the map that a position had before any parts were joined or cut, and
// its place in that.
func (p *Part) innermost(at int) (offsets OffsetMap, n int) {
	offsets, n = p.Offsets, at-p.Text.Lo
	for m, joined := offsets.(splices); joined; m, joined = offsets.(splices) {
		one := m.find(n)
		offsets, n = one.offsets, n-one.at
	}
	return offsets, n
}

// shownOffset returns the offset that a Receiver gets for a position. In a rendered
// document that is where its line is stored.
func (p *Part) shownOffset(at int) int64 {
	if p.Offsets == nil {
		return p.Offset + int64(at-p.Text.Lo)
	}
	return p.mappedOffset(at)
}

func (p *Part) mappedOffset(at int) int64 {
	offsets, n := p.innermost(at)
	if origins, ok := offsets.(*render.Origins); ok {
		return origins.Of(n)
	}
	return p.offset(at)
}
