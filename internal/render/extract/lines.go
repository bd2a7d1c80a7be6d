package extract

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/render"
)

// A lister renders binary data as its strings, one to a line.
type lister struct {
	splitter   *Splitter
	terminator byte
	unread     []byte // what the splitter is still to see
	found      []String
}

// Lines returns a Renderer that makes a line of each string that s finds.
func (s *Splitter) Lines(terminator byte) render.Renderer {
	return &lister{splitter: s, terminator: terminator}
}

// Offset implements render.Renderer.
func (l *lister) Offset() int64 { return l.splitter.offset }

// Render implements render.Renderer.
func (l *lister) Render(data []byte, last bool) (texts []*render.Text) {
	base, midLine := l.Offset(), l.splitter.open != charset.Auto
	l.unread = append(l.unread, data...)
	found, read := l.splitter.Split(l.found[:0], l.unread, last)
	var t *render.Text
	for _, s := range found {
		if t == nil || t.Continues || midLine || s.Unfinished { // each piece of a long string stands alone
			t = &render.Text{Continues: midLine, Unfinished: s.Unfinished}
			texts = append(texts, t)
		}
		t.Append(l.unread[s.Offset-base:][:s.Len], s.Offset, s.Encoding)
		midLine = s.Unfinished
		if !midLine {
			t.Data = append(t.Data, l.terminator)
		}
	}
	l.found, l.unread = found, l.unread[:copy(l.unread, l.unread[read:])]
	return texts
}
