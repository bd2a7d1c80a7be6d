package scan

import (
	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
)

// A worker is the scratch space of one goroutine.
type worker struct {
	*Searcher
	matchers []match.Matcher // by encoding
	net      *match.Net

	skimmer skimmer

	// For Line.Matches.
	cursor       match.Cursor
	text, window []byte

	// What a search needs besides, kept here so that a small input allocates nothing.
	job    job
	block  block
	memory memoryFeed
}

// hire returns an idle worker, or a new one if its counts are going to be reported.
func (s *Searcher) hire(in Input) *worker {
	if in.Trace == nil {
		if w, ok := s.workers.Get().(*worker); ok {
			return w
		}
	}
	return &worker{Searcher: s, net: s.pattern.NewNet()}
}

// release takes a worker back.
func (s *Searcher) release(w *worker, in Input) {
	if in.Trace == nil {
		s.workers.Put(w)
	}
}

// dismiss adds a worker's counts to the result. The caller excludes other workers.
func (j *job) dismiss(w *worker) {
	if j.in.Trace == nil {
		return
	}
	r := &j.result
	report := match.Report{Engines: r.Engines, Candidates: r.Candidates, FalseCandidates: r.FalseCandidates}
	for _, m := range w.matchers {
		if m != nil {
			m.Explain(&report)
		}
	}
	r.Engines, r.Candidates, r.FalseCandidates = report.Engines, report.Candidates, report.FalseCandidates
}

func (w *worker) matcher(e decode.Encoding) match.Matcher {
	for int(e) >= len(w.matchers) {
		w.matchers = append(w.matchers, nil)
	}
	if w.matchers[e] == nil {
		w.matchers[e] = w.pattern.NewMatcher(e)
	}
	return w.matchers[e]
}
