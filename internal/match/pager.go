package match

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/text/window"
	"github.com/u16find/u16find/kernel"
)

// A pager tells the code pages of the 8-bit strings in one input's binary data.
type pager struct {
	pattern  *Pattern
	readings Readings
	origin   window.Origin
	text     Text
	filter   *kernel.Finder // nil if every string is read
	state    kernel.State
}

// Pager returns a function that tells the encoding of an 8-bit string in the binary data of the
// input with the given head, as readings would for a line. It is nil if no code page is sought.
// Ranking the pages is slow, so unless all is set, a string that cannot match is in none.
func (p *Pattern) Pager(readings Readings, head *window.Head, all bool) func(stored []byte, offset int64) charset.Encoding {
	switch {
	case p.spec.Pages.None() || p.spec.Pages.NoDetection:
		return nil
	case p.spec.Forced.IsCodePage():
		return func([]byte, int64) charset.Encoding { return p.spec.Forced }
	}
	g := &pager{pattern: p, readings: readings, origin: window.Origin{Head: head, Window: []byte{0}}}
	g.text = g.origin.Text(0, 0)
	if !all && !p.spec.Multiline {
		g.filter = p.Prefilter(readings, &g.text, charset.Binary)
	}
	return g.encodingOf
}

func (g *pager) encodingOf(stored []byte, offset int64) charset.Encoding {
	if g.filter != nil {
		if at, _ := g.filter.Find(&g.state, stored, 0); at < 0 {
			return charset.Binary
		}
	}
	if !codepage.ShapedLikeText(stored) {
		return charset.Binary
	}
	g.origin.Window, g.origin.Base = stored, offset
	g.text = g.origin.Text(0, len(stored))
	page := g.readings.At(&g.text, charset.Binary, 0, false).Encoding
	if !page.SelfSynchronizing() && g.spoilsNeedle(page, stored) {
		return charset.Binary
	}
	return page
}

// spoilsNeedle reports whether a page of two-byte codes takes the first letter of a needle, whose
// bytes are surely what they seem, for the end of a character.
func (g *pager) spoilsNeedle(page charset.Encoding, stored []byte) bool {
	if len(g.pattern.List) == 0 {
		return false
	}
	var state kernel.State
	for from := 0; from < len(stored); {
		start, end := g.pattern.finders[kernel.UTF8]().Find(&state, stored, from)
		if start < 0 {
			break
		}
		if end-start >= unmistakable && page.Floor(stored, start) != start {
			return true
		}
		from = max(end, start+1)
	}
	return false
}
