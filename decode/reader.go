package decode

import (
	"bytes"
	"io"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/text/window"
)

// readAhead is the size of a reader's window: enough for detection always to make progress.
const readAhead = 128 << 10

// history is how much of the input stays in the window behind what is converted.
const history = codepage.History + codepage.CellMargin

// NewReader returns a reader of the text of r as valid UTF-8. It detects the
// encoding of each line, code pages included, drops BOMs and holes of zeros, and
// mends damaged line endings. Sound line endings stay as they are, and what does not
// decode becomes U+FFFD. Of binary data, the lines that are text in a code
// page are converted, and the rest is read as UTF-8.
//
// The reader takes up to 128 KiB from r before it yields any of it, and its memory
// does not grow with the input or its lines. If r fails, the text before the
// failure comes first and then the error.
func NewReader(r io.Reader) io.Reader {
	converter := &reader{source: r, splitter: detect.Splitter{Mends: true}, pages: codepage.NewDetector(codepage.Policy{})}
	converter.splitter.Margins[charset.UTF8].InLine = codepage.CellMargin
	converter.splitter.Margins[charset.Binary].InLine = codepage.CellMargin
	return converter
}

type reader struct {
	source io.Reader
	err    error // that ended the source

	splitter detect.Splitter
	state    detect.State
	// window is the input from base on.
	window []byte
	base   int64

	runs   []detect.Run
	mended detect.Mended
	head   window.Head
	origin window.Origin // of the run in hand
	pages  *codepage.Detector

	text  []byte
	taken int // how much of text has been read
}

func (r *reader) Read(p []byte) (int, error) {
	for r.taken == len(r.text) && len(p) > 0 {
		if r.err != nil && len(r.unsplit()) == 0 {
			return 0, r.err
		}
		r.fill()
		r.convert()
	}
	n := copy(p, r.text[r.taken:])
	r.taken += n
	return n, nil
}

func (r *reader) unsplit() []byte { return r.window[r.state.Offset()-r.base:] }

// fill drops what is done with from the window, and reads until that is full.
func (r *reader) fill() {
	const maxEmptyReads = 100 // as in package bufio
	if r.err != nil {
		return
	}
	if r.window == nil {
		r.window = make([]byte, 0, readAhead)
	}
	base := max(r.state.Offset()-history, 0)
	if n := len(r.runs); n > 0 && r.runs[n-1].Encoding == charset.UTF8 && r.runs[n-1].Unfinished {
		codepage.MoveShift(r.window[:r.state.Offset()-r.base], int(base-r.base))
	}
	r.window, r.base = append(r.window[:0], r.window[base-r.base:]...), base
	for empty := 0; r.err == nil && len(r.window) < cap(r.window); {
		var n int
		n, r.err = r.source.Read(r.window[len(r.window):cap(r.window)])
		r.window = r.window[:len(r.window)+n]
		empty++
		if n > 0 {
			empty = 0
		}
		if empty == maxEmptyReads && r.err == nil {
			r.err = io.ErrNoProgress
		}
	}
}

// convert replaces the text by that of the next runs.
func (r *reader) convert() {
	end := detect.More
	if r.err != nil {
		end = detect.EOF
	}
	data := r.unsplit()
	if r.head.Bytes == nil {
		r.head.Bytes = bytes.Clone(data[:min(len(data), window.HeadLen)])
	}
	if !r.head.Offer(r.window, r.base, end == detect.More) {
		data = data[:max(len(data)-window.HeadLen, 0)] // which ends before the sample starts
	}
	r.runs, r.state = r.splitter.Split(r.runs[:0], data, r.state, len(data), end)
	r.text, r.taken = r.text[:0], 0
	for _, run := range r.runs {
		origin := &r.origin
		*origin = window.Origin{Head: &r.head, Window: r.window, Base: r.base}
		lo := int(run.Offset - r.base)
		hi := lo + run.Len
		if run.Damage != 0 {
			r.mended.Mend(run, r.window[lo:hi])
			origin.Window, origin.Base, lo, hi = r.mended.Text, run.Offset, 0, len(r.mended.Text)
		}
		if run.Encoding != charset.UTF8 && run.Encoding != charset.Binary {
			r.text = run.Encoding.AppendUTF8(r.text, origin.Window[lo:hi])
			continue
		}
		before, after := 0, 0
		if run.Continues {
			before = lo // ISO-2022-JP is read from its last escape, however far back
		}
		if run.Unfinished {
			after = min(len(origin.Window)-hi, codepage.CellMargin)
		}
		r.text = appendEightBit(r.text, r.pages, origin.Text(lo-before, hi+after).Owning(before, before+hi-lo), run.Encoding)
	}
}
