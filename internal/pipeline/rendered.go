package pipeline

import (
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input/fault"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/rival"
	"github.com/u16find/u16find/internal/text/window"
)

// renderedFeed makes a block of each piece of a Document. Its parts have their offsets in
// the rendered text, which are known only when their turn comes.
type renderedFeed struct {
	job      *job
	source   render.Source
	chunks   *chunkSource // behind source, unless Input.Data is everything
	document render.Document
	filter   *pieceFilter // nil if every piece is rendered in full
	progress func(offset int64)
	ledger   rival.Ledger

	pause    int // next reports false after this many more pieces, unless it is negative
	finished bool
	faulted  atomic.Bool

	// Of what has been committed:
	text, stored int64
	stale        bool
}

// A rendering is a block's piece.
type rendering struct {
	render.Piece
	end int64 // how much of the input had been taken with it
}

// searchRendered is the whole search of an input that is in a format.
func (j *job) searchRendered(w *worker, format *render.Format) (Result, error) {
	within, in := j.in.within(), &j.in
	if within.Start > 0 && !format.Cuttable {
		return Result{Result: records.Result{FirstNUL: -1}, Format: format}, nil
	}
	for again := in.Refresh != nil; again; {
		in.Data, in.Reader, again = in.Refresh()
	}
	f := &renderedFeed{job: j, progress: in.Progress, filter: j.filterFor(format)}
	f.source = render.Source{Data: in.Data, Start: within.Start, End: within.End, Alphabet: j.query.Pattern.Alphabet}
	if in.Reader != nil {
		f.chunks = newChunkSource(*in, j.blockSize)
		defer f.chunks.close()
		f.source.Reader = &chunkReader{source: f.chunks}
	}
	f.document = format.Open(&f.source)
	// Both are in terms of the stored bytes, which only the feed sees.
	in.Range, in.Progress, w.selector.Range = nil, nil, records.Everything
	j.sequence.Start(j.query, records.Everything)

	// A short input is not worth a second thread.
	const serialPieces = 4
	f.pause = serialPieces
	j.run(w, f, 1)
	if f.pause = -1; !j.over() && !f.finished {
		if f.chunks != nil {
			f.chunks.readAhead()
		}
		j.run(w, f, in.Threads)
	}
	complete := !j.over()
	j.end(w)
	j.returnWorker(w)
	r, err := j.conclude()
	r.Format, r.Stale, r.End, r.Searched = format, f.stale, f.stored, max(f.stored-within.Start, 0)
	r.Unshown = complete && f.ledger.Unshown()
	return r, err
}

func (f *renderedFeed) next(b *block) bool {
	if f.finished || f.pause == 0 || f.faulted.Load() {
		return false
	}
	f.pause--
	// Lines that the Sequencer holds on to stay in their piece.
	q := f.job.query
	if b.rendering == nil || q.Before > 0 || q.Record != nil || q.Pattern.Reach() == match.ManyLines {
		b.rendering = new(rendering)
	}
	r := b.rendering
	r.Reset(q.Pattern.Framing(charset.UTF8).Terminator)
	var err error
	if failed := fault.Guard(func() { err = f.document.Next(&r.Piece) }); failed != nil {
		r.Reset(0)
		err = failed
	}
	r.end, f.finished = f.source.Offset(), err != nil
	if err != io.EOF && !errors.Is(err, errInterrupted) { //nolint:errorlint // an error that wraps EOF is damage, not the end
		b.readErr = err
	}
	b.batch.Stalled = f.job.in.Live
	return true
}

func (f *renderedFeed) search(w *worker, b *block) {
	p := &b.rendering.Piece
	p.Unwanted = f.filter.rulesOut(p.Stored)
	f.document.Render(p)
	b.origin = window.Origin{Head: new(window.Head), Window: p.Text}
	start := 0
	for _, damage := range p.Damage {
		w.addLines(b, start, damage.At)
		b.batch.AddPart().Damage, start = damage.Err, damage.At
	}
	w.addLines(b, start, len(p.Text))
	for i := range b.batch.Parts {
		if part := &b.batch.Parts[i]; part.Damage == nil {
			part.Restarts = p.Restarts && part.Offset == 0
			w.selector.Select(&b.batch, part)
		}
	}
	if !w.query.Invert {
		if w.storedNet == nil {
			w.storedNet = w.rivals.NewStoredNet()
		}
		w.storedNet.Check(&f.ledger, p)
	}
}

// addLines adds some of b's rendered text as a part.
func (w *worker) addLines(b *block, start, end int) {
	if start == end {
		return
	}
	origin := b.origin // the part may outlast the block
	p := b.batch.AddPart()
	p.Text, p.Encoding, p.Offset, p.Stable, p.NoMargins = origin.Text(start, end), charset.UTF8, int64(start), true, true
	if origins := b.rendering.From(start); origins != nil {
		p.Offsets = origins
	}
	w.cutLongLines(b)
}

func (f *renderedFeed) confirm(_ *worker, b *block) bool {
	if b.fault != nil || f.faulted.Load() {
		b.clear()
		b.readErr = fault.ErrMapping
		f.faulted.Store(true)
		return false
	}
	r := b.rendering
	for i := range b.batch.Parts {
		b.batch.Parts[i].Offset += f.text
	}
	f.text, f.stored, f.stale = f.text+int64(len(r.Text)), r.end, f.stale || r.Stale
	if f.progress != nil {
		f.progress(r.end)
	}
	return false
}

func (f *renderedFeed) interrupt() {
	if f.chunks != nil {
		f.chunks.interrupt()
	}
}

// A chunkReader reads the chunks of a source, so that a wait for a pipe can be interrupted.
type chunkReader struct {
	source *chunkSource
	chunk  chunk
	unread []byte
}

func (r *chunkReader) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		if r.chunk.err != nil {
			return 0, r.chunk.err
		}
		r.chunk.buffer.release()
		if r.chunk = r.source.take(time.Time{}); r.chunk.buffer != nil {
			r.unread = r.chunk.data()
		}
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}
