package pipeline

import (
	"bytes"
	"errors"
	"io"
	"time"

	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/input/fault"
	"github.com/u16find/u16find/internal/text/window"
)

// patience is how long a live input may keep detection waiting for its
// look-ahead: longer than a busy writer pauses, shorter than a person notices.
const patience = 50 * time.Millisecond

// streamFeed cuts what Input.Reader yields. It splits each block itself, in
// order, and leaves only the search to the workers.
type streamFeed struct {
	job    *job
	source *chunkSource

	buffer *buffer // nil until the first read
	window []byte  // the input from base on, ending where the buffer's free space starts
	base   int64
	state  detect.State
	end    detect.End
	err    error // that ended the input

	pause     int64 // next reports false from this offset on, unless it is negative
	exhausted bool  // window holds nothing more that can be decided
	finished  bool
	grows     bool // the Reader's end is only a stall, at which the feed ends
	flushed   bool // a block has been marked Stalled since the last runs

	// The input before dueOffset is to be decided by due, ready or not.
	due       time.Time
	dueOffset int64
}

func (j *job) searchStream(w *worker) {
	f := &streamFeed{job: j, source: newChunkSource(j.in, j.blockSize), state: j.state, exhausted: true}
	defer f.source.close()
	f.base = max(j.state.Offset()-int64(f.history()), 0)
	if f.base < int64(len(j.in.Data)) {
		j.err = fault.Guard(func() {
			f.window = append(f.window, j.in.Data[f.base:]...)
			if j.readsPages {
				j.head.Offer(j.in.Data, 0, true)
			}
		})
		if j.err != nil {
			return
		}
	}
	f.seekToRange()
	j.runStream(w, f)
	f.buffer.release()
}

// runStream searches all that f yields.
func (j *job) runStream(w *worker, f *streamFeed) {
	// Most inputs that come this way are short, and not worth a second thread.
	const serialBlocks = 4
	f.pause = j.state.Offset() + serialBlocks*int64(j.blockSize)
	j.run(w, f, 1)
	f.pause = -1
	if !j.over() && !f.finished {
		f.source.readAhead()
		j.run(w, f, j.in.Threads)
	}
}

// history returns how many bytes before the next run a matcher may need.
func (f *streamFeed) history() int { return f.job.query.History() }

func (f *streamFeed) next(b *block) bool {
	for !f.finished && (f.pause < 0 || f.state.Offset() < f.pause) {
		switch {
		case !f.exhausted:
			if f.cut(b) {
				return true
			}
			f.exhausted = true
		case f.end == detect.EOF:
			f.finished, b.to, b.readErr = true, f.state, f.err
			return true
		case f.grows && f.end == detect.Stalled:
			f.finished, b.batch.Stalled, b.to = true, true, f.state
			return true
		case f.job.in.Live && !f.flushed && !f.source.ready():
			f.flushed, b.batch.Stalled, b.to = true, true, f.state
			return true
		default:
			f.wait()
		}
	}
	return false
}

// cut gives b the next runs, and reports false if there are none yet.
func (f *streamFeed) cut(b *block) bool {
	if f.job.readsPages && !f.job.head.Offer(f.window, f.base, f.end == detect.More) {
		return false
	}
	rest := f.window[f.state.Offset()-f.base:]
	goal := len(rest)
	if goal > 2*f.job.blockSize {
		goal = f.job.blockSize
	}
	b.runs, b.to = f.job.split(b.runs[:0], rest, f.state, goal, f.end)
	if b.to.Offset() == f.state.Offset() {
		return false
	}
	if f.state.Offset() == 0 {
		f.job.head.Bytes = bytes.Clone(f.window[:min(len(f.window), window.HeadLen)])
	}
	b.origin = window.Origin{Head: f.job.head, Window: f.window, Base: f.base}
	b.from, b.buffer = f.state, f.buffer.retain()
	f.state, f.flushed = b.to, false
	return true
}

// wait adds the next chunk to the window, or finds that the input has stalled.
func (f *streamFeed) wait() {
	var deadline time.Time
	if have := f.base + int64(len(f.window)); f.job.in.Live && f.end == detect.More && have > f.state.Offset() {
		if f.state.Offset() >= f.dueOffset {
			f.due, f.dueOffset = time.Now().Add(patience), have
		}
		deadline = f.due
	}
	c := f.source.take(deadline)
	f.exhausted, f.end = false, detect.More
	switch {
	case errors.Is(c.err, errInterrupted):
		f.finished = true
	case errors.Is(c.err, errStalled), c.err != nil && f.grows:
		f.end, f.dueOffset = detect.Stalled, 0
	case c.err == io.EOF: //nolint:errorlint // an error that wraps EOF is damage, not the end
		f.end = detect.EOF
	case c.err != nil:
		f.end, f.err = detect.EOF, c.err
	}
	if c.buffer != nil {
		f.join(c)
	}
}

// join appends a chunk to the window by copying the shorter of the two. Blocks
// under search keep the bytes they have.
func (f *streamFeed) join(c chunk) {
	from := max(f.state.Offset()-int64(f.history()), f.base)
	kept, data := f.window[from-f.base:], c.data()
	f.base = from
	switch {
	case len(data) <= cap(kept)-len(kept) && (len(data) <= len(kept) || len(kept) > headroom):
		f.window = append(kept, data...)
		c.buffer.release()
		return
	case len(kept) > headroom: // a very long needle
		f.window = append(append(make([]byte, 0, 2*(len(kept)+len(data))), kept...), data...)
		c.buffer.release()
		c.buffer = nil
	default:
		f.window = c.buffer.bytes[headroom-len(kept) : headroom+len(data)]
		copy(f.window, kept)
	}
	f.buffer.release()
	f.buffer = c.buffer
}

func (f *streamFeed) search(w *worker, b *block) {
	if b.origin.Window != nil {
		w.searchRuns(b, b.runs, b.from, b.to)
	}
}

func (f *streamFeed) confirm(*worker, *block) bool { return false }

func (f *streamFeed) interrupt() { f.source.interrupt() }
