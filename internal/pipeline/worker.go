package pipeline

import (
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/rival"
)

// A worker is the scratch space of one goroutine.
type worker struct {
	*Searcher
	selector  *records.Selector
	reader    *records.Reader
	crowded   runFilter
	net       *rival.Net
	storedNet *rival.StoredNet // nil until it meets a rendered input

	// What a search needs besides, kept here so that a small input allocates nothing.
	job    job
	memory memoryFeed
	crew   []*worker // itself, and those that help with its input
	ring   []block
}

// takeWorker returns an idle worker, or a new one if its counts are going to be reported.
func (s *Searcher) takeWorker(in *Input) *worker {
	var w *worker
	if in.Trace == nil {
		w, _ = s.workers.Get().(*worker)
	}
	if w == nil {
		q := s.query
		w = &worker{Searcher: s, selector: records.NewSelector(q), reader: records.NewReader(q)}
		w.net = s.rivals.NewNet(w.selector)
	}
	w.selector.Range = in.within()
	return w
}

func (in *Input) within() records.Range {
	if in.Range == nil {
		return records.Everything
	}
	return *in.Range
}

// recycle makes a worker idle.
func (s *Searcher) recycle(w *worker, in *Input) {
	if in.Trace == nil {
		s.workers.Put(w)
	}
}

// returnWorker adds what a worker has done to the report.
func (j *job) returnWorker(w *worker) {
	if j.in.Trace != nil {
		w.selector.Explain(&j.report)
	}
}
