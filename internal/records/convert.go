package records

import (
	"bytes"
	"errors"
	"iter"
	"unicode/utf8"

	"golang.org/x/text/transform"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/match"
)

// chunkLen is how much UTF-8 is made at a time of a line that is longer, where it need not
// be in memory all at once.
const chunkLen = 64 << 10

// A conversion is stored text with its UTF-8.
type conversion struct {
	stored, text []byte
	encoding     charset.Encoding
}

// appendUTF8 is e.AppendUTF8, which it spares if stored is the very text that c holds.
func (c *conversion) appendUTF8(dst, stored []byte, e charset.Encoding) []byte {
	if e == c.encoding && len(stored) == len(c.stored) && len(stored) > 0 && &stored[0] == &c.stored[0] {
		return append(dst, c.text...)
	}
	return e.AppendUTF8(dst, stored)
}

// chunks yields the UTF-8 of text in a code page in whole characters, and whether more follows.
func chunks(stored []byte, page charset.Encoding) iter.Seq2[[]byte, bool] {
	return func(yield func([]byte, bool) bool) {
		decoder, chunk := page.NewDecoder(), make([]byte, chunkLen)
		for more := true; more; {
			written, read, err := decoder.Transform(chunk, stored, true)
			stored, more = stored[read:], errors.Is(err, transform.ErrShortDst)
			if !yield(chunk[:written], more) {
				return
			}
		}
	}
}

func indexLoss(text []byte) int { return literal.Index(text, []byte(string(utf8.RuneError))) }

// convertsPages reports whether p may have lines in a code page, which are to be converted.
func (r *Reader) convertsPages(p *Part) bool {
	return r.Detail.Readable && (p.Encoding == charset.UTF8 || p.Encoding == charset.Binary)
}

// shownAt returns how to show the lines of p from a position on. Those up to limit are wanted.
func (r *Reader) shownAt(p *Part, at, limit int) match.Reading {
	shown := r.readings.At(&p.Text, p.Encoding, at, false)
	if !r.Detail.Lossless || !shown.Encoding.IsCodePage() {
		return shown
	}
	shown.End = min(shown.End, limit)
	if shown.End-at > pageText {
		shown.End = p.lineEnd(at+pageText, shown.End)
	}
	if shown.End-at > chunkLen { // and so is one line
		for chunk := range chunks(p.Text.Data[at:shown.End], shown.Encoding) {
			if indexLoss(chunk) >= 0 {
				shown.Encoding = p.Encoding
				break
			}
		}
		return shown
	}
	c := &r.checked
	c.stored, c.encoding = p.Text.Data[at:shown.End], shown.Encoding
	c.text = c.encoding.AppendUTF8(c.text[:0], c.stored)
	bad := indexLoss(c.text)
	if bad < 0 {
		return shown
	}
	end := at
	for range bytes.Count(c.text[:bad], []byte{r.terminator}) {
		end = p.lineEnd(end, shown.End)
	}
	if end == at {
		end, shown.Encoding = p.lineEnd(at, shown.End), p.Encoding
	}
	shown.End = end
	return shown
}

// addInChunks passes on one long line in a code page, which needs no spans, and moves l on
// to the line that follows.
func (r *Reader) addInChunks(l *Line) error {
	p, page := r.page.part, &r.page
	if err := r.sendPage(); err != nil {
		return err
	}
	for chunk, more := range chunks(p.Text.Data[l.from:l.to], page.Shown) {
		page.Text, page.More = chunk, more
		page.Lines = append(page.Lines, Line{
			Number: l.Number, Offset: p.shownOffset(l.from), End: len(chunk), Context: l.Context, Gap: l.Gap, Merged: true,
		})
		if err := r.sendPage(); err != nil {
			return err
		}
		page.Resumed, l.Gap = more, false
	}
	l.from, l.Number = l.to, l.Number+1
	return nil
}
