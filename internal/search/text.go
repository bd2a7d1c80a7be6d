package search

import (
	"time"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/output"
	"github.com/u16find/u16find/internal/progress"
	"github.com/u16find/u16find/scan"
)

// searchText scans an input that is not an archive, and prints its results.
// Shrank, if set, says whether the input was cut short. If MaxCount stopped the
// scan, searchText returns the offset after the last result, and otherwise -1.
func (w *worker) searchText(in *subject, content input.Data, meter *progress.Input, shrank func() bool) (int64, error) {
	var began time.Time
	if w.Print.JSON { // nothing else shows it, and small files feel the clock
		began = time.Now()
	}
	data := scan.Input{Data: content.Bytes, Reader: content.Reader, Live: content.Live, Progress: content.Release, Threads: w.Threads}
	if release := data.Progress; meter != nil {
		data.Progress = func(offset int64) {
			if meter.Reach(offset); release != nil {
				release(offset)
			}
		}
	}
	var trace *explanation
	if w.Explain {
		trace = new(explanation)
		data.Trace = trace.add
	}
	s := &w.sink
	s.begin(in)
	result, err := w.Searcher.Search(data, s)
	found := result.Selected > 0 || result.RunnerUp != decode.Auto
	in.document.noteResult(found)
	var elapsed time.Duration
	if w.Print.JSON {
		elapsed = time.Since(began)
	}
	w.record(Outcome{Found: found, Tally: s.End(result, elapsed)})
	if s.keep(s.Spill()); s.err != nil {
		return -1, s.err
	}
	if shrank != nil && (err != nil || !found || w.Report == Results || w.Report == Count) && shrank() {
		err = input.ErrShrank
	}
	if w.lastFault = err; err != nil {
		w.fail(in, err)
	}
	w.cutShort = result.BinaryMatch && w.MaxCount < 0
	w.noteHidden(in, result)
	if w.Explain {
		trace.report(w.run, in, result)
	}
	end := int64(-1)
	if w.MaxCount > 0 && result.Selected >= w.MaxCount {
		end = result.End
	}
	if w.Report != Count && found {
		result.Selected = max(result.Selected, 1)
	}
	if in.total != nil {
		return end, in.total.add(result.Selected, w.Report)
	}
	return end, w.conclude(in, result.Selected)
}

// noteHidden tells of matches that were not printed, or not counted.
func (w *worker) noteHidden(in *subject, result scan.Result) {
	if result.BinaryMatch {
		if w.Print.Groups {
			_ = in.out.Group(nil) // the next write meets any error again
		}
		w.say(in, "binary file matches")
	}
	if e := result.RunnerUp; e != decode.Auto && (w.Report == Results || w.Report == Count) {
		w.say(in, "file matches when read as "+e.String()+"; try --encoding "+e.String())
	}
}

// conclude prints what is reported of an input as a whole.
func (w *worker) conclude(in *subject, selected int64) error {
	s := &w.sink
	switch {
	case w.Report == Quiet && selected > 0:
		return output.ErrStop
	case w.Report == Count:
		s.begin(in)
		s.Count(selected)
	case w.Report == NameIfAny && selected > 0, w.Report == NameIfNone && selected == 0:
		s.begin(in)
		s.Name()
	}
	return s.Spill()
}
