package pipeline

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/prefilter"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/kernel"
)

// worthSkimming is the shortest stretch that saves more than it costs.
const worthSkimming = 32 << 10

// A skimmer lets a worker pass over dull text in one reading instead of two,
// for as long as such stretches keep coming.
type skimmer struct {
	encoding charset.Encoding
	skimmer  *match.Skimmer // nil if there is none for the encoding
	state    kernel.State
	backoff  prefilter.Backoff
	surveys  prefilter.Backoff
}

// skim adds to b the lines from b.to on that are sure to hold neither a match
// nor a change of encoding, up to limit bytes. It reports whether that paid.
func (w *worker) skim(b *block, limit int) bool {
	s, e := &w.skimmer, b.to.Encoding()
	if s.backoff.Level() > 0 {
		s.backoff.Advance(limit)
		return false
	}
	if e != s.encoding {
		s.encoding, s.skimmer = e, w.query.Pattern.NewSkimmer(e)
	}
	if s.skimmer == nil {
		return false
	}
	text := b.origin.Window[b.to.Offset():]
	run, to := w.splitter.SplitPlain(text[:s.skimmer.Prefix(&s.state, text, limit)], b.to)
	if run.Len > 0 {
		run.Plain = s.skimmer.Plain
		b.runs = append(b.runs[:0], run)
		w.addRuns(b, b.runs, b.to, to, true)
		b.to = to
	}
	s.backoff.Advance(run.Len)
	if run.Len >= min(worthSkimming, limit/2) {
		return true
	}
	s.backoff.Spend(worthSkimming, 2*worthSkimming)
	return false
}

// survey searches as much of the next limit bytes as is clean UTF-8, which
// detection then need not look at. It reports whether it has tried.
func (w *worker) survey(b *block, limit int) bool {
	from, q, backoff := b.to, w.query, &w.skimmer.surveys
	if from.Encoding() != charset.UTF8 || !q.Pattern.Surveys() || q.Margin(charset.UTF8, true) > 0 {
		return false
	}
	if backoff.Level() > 0 {
		backoff.Advance(limit)
		return false
	}
	clean := q.Pattern.Survey(&b.origin, from.Offset(), from.Offset()+int64(limit))
	run, to := w.splitter.SplitPlain(b.origin.Window[from.Offset():][:clean], from)
	if run.Len > 0 {
		run.Plain, run.Skimmed = false, false
		b.runs, b.to = append(b.runs[:0], run), to
		w.searchRuns(b, b.runs, from, to)
	}
	backoff.Advance(run.Len)
	if clean < limit {
		backoff.Spend(worthSkimming, 4*worthSkimming)
	}
	return true
}
