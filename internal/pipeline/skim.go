package pipeline

import (
	"github.com/u16find/u16find/internal/encoding/charset"
)

// worthSkimming is the shortest stretch that saves more than it costs.
const worthSkimming = 32 << 10

// survey searches as much of the next limit bytes as is clean UTF-8, which
// detection then need not look at. It reports whether it has tried.
func (w *worker) survey(b *block, limit int) bool {
	from, q, backoff := b.to, w.query, &w.surveys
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
		run.Plain = false
		b.runs, b.to = append(b.runs[:0], run), to
		w.searchRuns(b, b.runs, from, to)
	}
	backoff.Advance(run.Len)
	if clean < limit {
		backoff.Spend(worthSkimming, 4*worthSkimming)
	}
	return true
}
