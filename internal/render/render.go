// Package render is the stage that turns what is not text into lines of text. Each
// way of doing so has a package under this one. Later stages see only its lines, and
// where they are stored.
package render

import (
	"bytes"
	"sort"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/simd"
)

// A Renderer makes the lines of one stretch of an input. They do not depend on how
// the stretch is cut into calls.
type Renderer interface {
	// Render takes the next bytes, and returns the lines that are decided by now.
	Render(data []byte, last bool) []*Text
	// Offset returns the input offset before which no further line starts.
	Offset() int64
}

// A Text is whole lines of UTF-8, or a piece of one long line. It needs nothing of the
// input or of other Texts, so any goroutine may make it and any may search it.
type Text struct {
	Data       []byte
	Continues  bool // it starts inside a line
	Unfinished bool // its line goes on in the next Text
	sources    []source
}

// A source is the stored text from which Data comes, from a position on.
type source struct {
	at, length int
	offset     int64
	encoding   charset.Encoding
	stored     []byte // if its characters differ in length
}

// Append adds text that the input holds at an offset, in encoding e.
func (t *Text) Append(stored []byte, offset int64, e charset.Encoding) {
	s := source{at: len(t.Data), length: len(stored), offset: offset, encoding: e}
	if !e.SelfSynchronizing() {
		s.stored = bytes.Clone(stored)
	}
	t.sources = append(t.sources, s)
	t.Data = e.AppendUTF8(t.Data, stored)
}

// Offset returns where the input holds the start of t.
func (t *Text) Offset() int64 { return t.sources[0].offset }

func (t *Text) sourceOf(n int) source {
	return t.sources[sort.Search(len(t.sources), func(i int) bool { return t.sources[i].at > n })-1]
}

// Stored returns how far from Offset the input holds Data[n].
func (t *Text) Stored(n int) int {
	s := t.sourceOf(n)
	within := n - s.at
	switch {
	case s.encoding == charset.UTF8 || within == 0:
	case s.stored != nil:
		var cursor charset.Cursor
		cursor.Reset(s.encoding, s.stored)
		within = cursor.Stored(within)
	default:
		within = s.encoding.UnitSize() * simd.UTF16Len(t.Data[s.at:n])
	}
	return int(s.offset-t.Offset()) + min(within, s.length)
}

// StoredIn returns the encoding in which the input holds Data[n].
func (t *Text) StoredIn(n int) charset.Encoding { return t.sourceOf(n).encoding }
