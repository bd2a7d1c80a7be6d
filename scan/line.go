package scan

import (
	"fmt"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
)

// A Line is a selected line, or a line of context.
type Line struct {
	Number   int64 // from 1; see Options.LineNumbers
	Offset   int64 // in stored bytes
	Encoding decode.Encoding
	Context  bool // it is only shown because of a selected line nearby
	Gap      bool // it does not directly follow the last line shown

	text       match.Text
	length     int64 // in stored bytes, even if text could not be held
	index      int64
	spans      []match.Hit // its matches, if they have been found already
	piece      bool        // it is only a piece of a line, and a match may reach beyond it
	detached   bool        // text is in no block
	unsearched bool        // it only stands for a line that was skipped
	job        *job
}

// A Match is one match of the patterns.
type Match struct {
	Offset   int64           // in stored bytes
	Length   int             // in stored bytes
	Index    int64           // in UTF-16 units from the start of the text; see Options.Indexes
	Line     int64           // from 1; see Options.LineNumbers
	Encoding decode.Encoding // of the match, which in binary data may be UTF-16

	// From Line.Matches, the match is Text[Start:End]. Text is the line as
	// AppendText gives it or, for UTF-16 in binary data, the string around the
	// match in UTF-8. It starts at the stored offset TextOffset.
	Text       []byte
	Start, End int
	TextOffset int64
}

func (l *Line) stored() []byte { return l.text.Data[l.text.Lo:l.text.Hi] }

// TextEncoding returns the encoding from which AppendText converts the line. It
// differs from Encoding only under Options.Readable.
func (l *Line) TextEncoding() decode.Encoding {
	if l.job.opts.Readable && l.Encoding == decode.UTF8 {
		return l.job.pattern.LineEncoding(l.text)
	}
	return l.Encoding
}

// AppendText appends the line to dst in UTF-8, with its line ending if it has
// one. 8-bit text is appended as stored, unless Options.Readable applies.
func (l *Line) AppendText(dst []byte) []byte {
	return l.TextEncoding().AppendUTF8(dst, l.stored())
}

// Matches yields the matches in the line from left to right. They may be empty.
// The method is itself the iterator: for m := range line.Matches.
func (l *Line) Matches(yield func(*Match) bool) {
	if len(l.text.Data) == 0 {
		return
	}
	j, w := l.job, l.job.worker
	data, lo, base := l.text.Data, l.text.Lo, l.Offset-int64(l.text.Lo)
	var it match.Iterator
	search := len(l.spans) == 0
	if search {
		it = j.pattern.Iterate(w.matcher(l.Encoding), l.text, l.Encoding)
	}
	if inside := j.matchEnd - l.Offset; inside > 0 && l.piece {
		it.From = lo + int(min(inside, l.length+1))
	}
	shown, text := l.TextEncoding(), data[lo:]
	if !l.piece {
		text = l.stored()
	}
	if w.cursor.Reset(shown, text); shown != decode.UTF8 && shown != decode.Binary {
		w.text = shown.AppendUTF8(w.text[:0], text)
		text = w.text
	}
	indexed, index := lo, l.index
	for n := 0; search || n < len(l.spans); n++ {
		var h match.Hit
		var err error
		if !search {
			h = l.spans[n]
		} else if h, err = it.Next(); h.Start < 0 {
			return
		}
		if err != nil {
			j.sink.Skipped(fmt.Errorf("line %d: %w", l.Number, err))
			return
		}
		if j.opts.Indexes {
			indexed, index = h.Start, index+int64(l.Encoding.UTF16Len(data[indexed:h.Start]))
		}
		m := &j.match
		m.Offset, m.Length, m.Index, m.Line, m.Encoding = base+int64(h.Start), h.End-h.Start, index, l.Number, h.Encoding
		if j.matchEnd = base + int64(h.End); l.Encoding == decode.Binary && h.Encoding != decode.Binary {
			w.showWide(m, data, h)
		} else {
			m.Text, m.TextOffset = text, l.Offset
			m.Start = w.cursor.Converted(h.Start - lo)
			m.End = min(w.cursor.Converted(h.End-lo), len(text))
		}
		if !yield(m) {
			return
		}
	}
}

// showWide gives m the wide string around it as its text.
func (w *worker) showWide(m *Match, data []byte, h match.Hit) {
	start, end := w.pattern.Around(data, h)
	w.window = h.Encoding.AppendUTF8(w.window[:0], data[start:h.Start])
	m.Start = len(w.window)
	w.window = h.Encoding.AppendUTF8(w.window, data[h.Start:h.End])
	m.End = len(w.window)
	w.window = h.Encoding.AppendUTF8(w.window, data[h.End:end])
	m.Text, m.TextOffset = w.window, m.Offset-int64(h.Start-start)
}
