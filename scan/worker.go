package scan

import (
	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
)

// A worker is the scratch space of one goroutine.
type worker struct {
	*Searcher
	matchers  []match.Matcher // by encoding
	runnersUp [decode.Binary + 1]match.Matcher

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
	return &worker{Searcher: s}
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

// runnerUp returns an encoding that p is in doubt of and that has a match where
// p's own has none, or Auto.
func (w *worker) runnerUp(p *part) decode.Encoding {
	for _, e := range [...]decode.Encoding{decode.UTF8, decode.UTF16LE, decode.UTF16BE, decode.Binary} {
		if !p.Doubt.Has(e) {
			continue
		}
		if w.runnersUp[e] == nil {
			w.runnersUp[e] = w.pattern.NewRunnerUp(e)
		}
		shortest := 1
		if e == decode.Binary {
			shortest = beyondChance
		}
		if w.finds(w.runnersUp[e], p, decode.Raw, shortest) && !w.finds(w.matcher(p.Encoding), p, p.Encoding, 1) {
			return e
		}
	}
	return decode.Auto
}

// beyondChance is the fewest units of a match that noise would hardly hold by accident.
const beyondChance = 4

// finds reports whether m, which steps in units of e, has a match of at least
// the given number of units in p.
func (w *worker) finds(m match.Matcher, p *part, e decode.Encoding, shortest int) bool {
	it := w.pattern.Iterate(m, p.text, e)
	for {
		hit, err := it.Next()
		if hit.Start < 0 || err == nil && hit.End-hit.Start >= shortest*hit.Encoding.UnitSize() {
			return hit.Start >= 0
		}
	}
}
