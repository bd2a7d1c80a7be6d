package pipeline

import (
	"bytes"
	"io"

	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/records"
)

// restingHead is how much of an input's head a Tail keeps between calls: a declaration, and
// some dozens of lines as evidence of a code page.
const restingHead = 4 << 10

// A Tail is the search of an input that grows. Encodings, line numbers, context and records
// carry on from one call to the next. In between it has no goroutine, and holds only what is
// undecided and a few kilobytes before that. It is searched as it is stored, never rendered.
type Tail struct {
	session *Session
	job     job
	kept    []byte // the input from base on
	base    int64
}

// NewTail returns a Tail for the session's goroutine.
func (s *Session) NewTail(sink records.Sink, threads int) *Tail {
	t := &Tail{session: s}
	t.job.start(s.searcher, &Input{Threads: threads}, sink)
	return t
}

// SetSelected makes n the number of results so far, which counts towards the query's MaxCount.
func (t *Tail) SetSelected(n int64) { t.job.sequence.SetSelected(n) }

// Done reports whether more input would be of no use.
func (t *Tail) Done() bool { return t.job.over() }

// Read searches the next bytes, as far as their lines have ended. An error from r ends them.
// The Result covers all calls so far.
func (t *Tail) Read(r io.Reader) (Result, error) {
	t.feed(r, true)
	return t.job.conclude()
}

// End is Read for the end of the input, which ends the last line and the last record.
func (t *Tail) End() (Result, error) {
	t.feed(bytes.NewReader(nil), false)
	t.job.end(t.worker())
	return t.job.conclude()
}

// Skip takes the first bytes of the input, and selects none of the lines that end in them. It
// reads them all only if they must be counted, or detection cannot do without them.
func (t *Tail) Skip(data *io.SectionReader) error {
	j, size := &t.job, data.Size()
	t.setRange(size)
	read := min(size, int64(j.blockSize))
	t.feed(io.NewSectionReader(data, 0, read), true)
	if base, at, ok := j.resumption(read); ok && !j.query.LineNumbers && !j.query.Indexes {
		window := make([]byte, min(at+detect.ResumeReach, size)-base)
		if n, _ := data.ReadAt(window, base); n == len(window) && j.resume(window, base, at) {
			t.kept, t.base, read = window, base, base+int64(n)
		}
	}
	t.feed(io.NewSectionReader(data, read, size-read), true)
	t.setRange(j.state.Offset())
	return j.err
}

func (t *Tail) setRange(start int64) {
	t.job.in.Range = &records.Range{Start: start, End: records.Everything.End}
	t.job.sequence.SetRange(*t.job.in.Range)
}

func (t *Tail) worker() *worker {
	s := t.session
	if s.worker == nil {
		s.worker = s.searcher.takeWorker(&t.job.in)
	}
	s.worker.selector.Range = t.job.in.within()
	return s.worker
}

func (t *Tail) feed(r io.Reader, grows bool) {
	j := &t.job
	if j.over() {
		return
	}
	j.in.Reader = r
	f := &streamFeed{job: j, source: newChunkSource(j.in, j.blockSize), window: t.kept, base: t.base, state: j.state, exhausted: true, grows: grows}
	j.runStream(t.worker(), f)
	f.source.close()
	from := max(f.state.Offset()-int64(f.history()), f.base)
	t.kept, t.base = bytes.Clone(f.window[from-f.base:]), from
	f.buffer.release()
	j.in.Reader, j.feed, j.ring = nil, nil, nil
	j.head.Shrink(restingHead)
}
