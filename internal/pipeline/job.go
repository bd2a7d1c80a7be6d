package pipeline

import (
	"cmp"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/input/fault"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/pipeline/blocks"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/rival"
	"github.com/u16find/u16find/internal/text/window"
)

// A feed cuts an input into blocks.
type feed interface {
	// next starts the following block, or reports false at the end. Calls do not overlap.
	next(b *block) bool
	// search fills in b's batch. Calls overlap.
	search(w *worker, b *block)
	// confirm makes b follow what has been committed, and reports whether more of
	// it is to come. Calls come in order.
	confirm(w *worker, b *block) (more bool)
	// interrupt makes a call of next that is waiting, or any later one, return.
	interrupt()
}

// A job is the search of one input, as a blocks.Job. Only Commit changes it.
type job struct {
	*Searcher
	in   Input
	sink records.Sink
	feed feed
	ring []block
	head *window.Head

	state    detect.State // after the committed blocks
	sequence records.Sequencer
	catch    rival.Catch // the first
	report   match.Report

	readErr error // that ended the input; what came before it is searched to its end
	err     error // that ended the search
}

func (j *job) start(s *Searcher, in *Input, sink records.Sink) {
	j.Searcher, j.in, j.sink, j.state, j.catch = s, *in, sink, detect.State{}, rival.Catch{}
	j.head = new(window.Head)
	j.sequence.Start(s.query, in.within())
	j.sequence.SkipsBinary = j.sequence.SkipsBinary || in.SkipsBinary
}

// clear lets go of all that belongs to the input.
func (j *job) clear() {
	j.in, j.sink, j.head, j.report, j.readErr, j.err = Input{}, nil, nil, match.Report{}, nil, nil
	j.sequence.Clear()
}

func (j *job) over() bool { return j.err != nil || j.sequence.Done() }

// run searches all that f yields, on w and threads-1 other workers.
func (j *job) run(w *worker, f feed, threads int) {
	j.feed, w.crew = f, append(w.crew[:0], w)
	for range threads - 1 {
		w.crew = append(w.crew, j.takeWorker(&j.in))
	}
	size := blocks.RingSize(len(w.crew))
	if len(w.ring) < size {
		w.ring = append(w.ring, make([]block, size-len(w.ring))...)
	}
	j.ring = w.ring[:size]
	if err := blocks.Run(j, w.crew, j.ring); err != nil {
		j.err = err
	}
	for i := range size {
		if w.ring[i].used {
			w.ring[i].reset()
		}
	}
	for _, other := range w.crew[1:] {
		j.returnWorker(other)
		j.recycle(other, &j.in)
	}
	clear(w.crew)
}

// Next implements blocks.Job.
func (j *job) Next(b *block) bool {
	if b.used {
		b.reset()
	}
	b.traces = j.in.Trace != nil
	b.used = j.feed.next(b)
	return b.used
}

// Map implements blocks.Job.
func (j *job) Map(w *worker, b *block) { b.fault = fault.Guard(func() { j.feed.search(w, b) }) }

// Interrupt implements blocks.Job.
func (j *job) Interrupt() { j.feed.interrupt() }

// heavyBatch is how much of long lines a batch may hold before the next has to
// wait for it, so that only one such line is in memory at a time.
const heavyBatch = 4 << 20

// Commit implements blocks.Job.
func (j *job) Commit(w *worker, b *block) blocks.Verdict {
	if b.spent {
		b.clear()
		return blocks.Continue
	}
	more := false
	j.err = fault.Guard(func() {
		more = j.feed.confirm(w, b)
		j.take(w, b)
	})
	if !b.batch.Empty() {
		b.receiver = j.sink.Next(&b.batch)
	}
	if b.receiver != nil && j.in.Progress != nil {
		b.unreadFrom = b.from.Offset()
		b.unread.Store(true)
	}
	if b.receiver != nil && j.sink.Ordered() {
		if err := j.Finish(w, b); err != nil {
			j.err = err
		}
	}
	if j.in.Progress != nil {
		j.in.Progress(j.doneWith())
	}
	b.spent = !more
	switch {
	case j.over():
		return blocks.Stop
	case more || b.batch.Held() > heavyBatch:
		return blocks.Repeat
	}
	return blocks.Continue
}

// doneWith returns an offset before which nothing is likely to be looked at again.
func (j *job) doneWith() int64 {
	offset := j.state.Offset()
	for i := range j.ring {
		if b := &j.ring[i]; b.unread.Load() {
			offset = min(offset, b.unreadFrom)
		}
	}
	return max(offset-int64(j.query.History()), 0)
}

// take passes the batch of b, which follows what has been committed, through the Sequencer.
func (j *job) take(w *worker, b *block) {
	if b.last {
		j.sequence.End(w.selector, &b.batch, j.state.Offset())
		return
	}
	if j.in.Trace != nil {
		j.trace(w, b)
	}
	j.sequence.Take(w.selector, &b.batch)
	if j.catch.Encoding == charset.Auto {
		j.catch = b.catch
	}
	if b.mapped && !b.beyondASCII {
		j.head.PassASCII(b.from.Offset(), b.to.Offset())
	}
	j.state = b.to
	if !j.sequence.Done() {
		j.readErr = b.readErr
	}
}

// Finish implements blocks.Job.
func (j *job) Finish(w *worker, b *block) error {
	receiver := b.receiver
	if receiver == nil {
		return nil
	}
	b.receiver = nil
	var err error
	if failed := fault.Guard(func() { err = w.reader.Read(&b.batch, receiver) }); failed != nil {
		err = failed
	}
	b.unread.Store(false)
	return receiver.Close(err)
}

// end takes what was waiting for more input, now that there is none.
func (j *job) end(w *worker) {
	if !j.over() && j.sequence.Waits() {
		j.run(w, new(endFeed), 1)
	}
}

// endFeed yields one block, which stands for the end of the input.
type endFeed struct{ fed bool }

func (f *endFeed) next(b *block) bool {
	b.last, f.fed = !f.fed, true
	return b.last
}

func (*endFeed) search(*worker, *block)       {}
func (*endFeed) confirm(*worker, *block) bool { return false }
func (*endFeed) interrupt()                   {}

func (j *job) conclude() (Result, error) {
	r := Result{Result: j.sequence.Result(), Searched: j.state.Offset(), Report: j.report}
	within := j.in.within()
	stopped := j.sequence.Done() && (r.BinaryMatch || r.Selected == j.query.MaxCount || j.query.Contiguous)
	if stopped {
		r.Searched = r.End
	}
	if j.sequence.SkipsBinary && r.FirstNUL >= 0 {
		r.Searched = 0
	}
	r.Searched = max(min(r.Searched, within.End)-within.Start, 0)
	// How far the search has looked beyond where it stopped depends on blocks.
	if !j.sequence.Done() || j.in.Range != nil && !stopped || j.catch.End <= r.End {
		r.RunnerUp, r.Advice = j.catch.Encoding, j.catch.Advice
	}
	return r, cmp.Or(j.err, j.readErr)
}
