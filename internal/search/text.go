package search

import (
	"errors"
	"io"
	"time"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/search/progress"
)

// searchText scans an input that is not an archive, and prints its results.
// Shrank, if set, says whether the input was cut short. If MaxCount stopped the
// scan, searchText returns the offset after the last result, and otherwise -1.
func (w *worker) searchText(in *subject, content input.Data, meter *progress.Input, shrank func() bool) (int64, error) {
	data := w.pipelineInput(in, content, meter)
	data.SkipsBinary = w.SkipsFoundBinary && in.walked
	var trace *explanation
	if w.Explain {
		trace = new(explanation)
		data.Trace = trace.add
	}
	result, err := w.scan(in, data)
	if failed, ok := errors.AsType[*print.WriteError](err); ok {
		return -1, failed.Err
	}
	found := result.Found()
	in.noteResult(found)
	in.preview.note(in, &result, found, err)
	if result.BinaryMatch && err == nil && len(in.formats) > 0 && w.MaxCount < 0 && !content.Live {
		_, err = io.Copy(io.Discard, content.Reader) // damage further on is still to be told
	}
	if shrank != nil && (err != nil || !found || w.Report == Results || w.Report == Count) && shrank() {
		err = input.ErrShrank
	}
	w.lastFault, w.cutShort = err, result.BinaryMatch && w.MaxCount < 0
	if err != nil {
		w.fail(in, err)
	}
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
	if w.CountsMatches {
		result.Selected = w.matches
	}
	if data.SkipsBinary && result.FirstNUL >= 0 {
		if w.SeeksAbsence { // it is not listed, but has no result either
			w.found.Store(true)
		}
		return end, nil
	}
	if in.total != nil {
		return end, in.total.add(result.Selected, w.Report)
	}
	return end, w.conclude(in, result.Selected)
}

func (w *worker) pipelineInput(in *subject, content input.Data, meter *progress.Input) pipeline.Input {
	data := pipeline.Input{Data: content.Bytes, Reader: content.Reader, Live: content.Live, Range: in.within, Format: in.format, Threads: w.Threads}
	if meter == nil && content.Release == nil && content.Refresh == nil {
		return data // a small file is spared the closures
	}
	latest := content
	data.Progress = func(offset int64) {
		if meter != nil {
			meter.Reach(offset)
		}
		if latest.Release != nil {
			latest.Release(offset)
		}
	}
	if content.Refresh != nil {
		data.Refresh = func() ([]byte, io.Reader, bool) {
			latest = latest.Refresh()
			return latest.Bytes, latest.Reader, latest.Refresh != nil
		}
	}
	return data
}

// scan runs the search, and adds it to the outcome. An error in writing is a
// *print.WriteError.
func (w *worker) scan(in *subject, data pipeline.Input) (pipeline.Result, error) {
	if w.matches = 0; w.rulesOut(&data) { // as it does most files of a tree
		w.record(false, &print.Tally{Searches: 1, Searched: int64(len(data.Data))})
		return pipeline.Result{Result: records.Result{FirstNUL: -1}}, nil
	}
	var began time.Time
	timed := w.Print.JSON || w.Print.CountMatches
	if timed { // nothing else shows it, and small files feel the clock
		began = time.Now()
	}
	w.begin(in)
	var sink records.Sink = w.printer
	var needles *needleCounter
	if w.Report == NeedleCounts {
		needles = &needleCounter{worker: w, in: in}
		sink = needles
	}
	result, err := w.session.Search(&data, sink)
	var elapsed time.Duration
	if timed {
		elapsed = time.Since(began)
	}
	if data.SkipsBinary && w.Report == Results { // its lines have been printed
		result.Selected = max(result.Selected, result.Dropped)
	}
	tally, failed := w.printer.End(result.Result, result.Searched, elapsed)
	if w.matches = tally.Matches; w.RemarksOnBinary && failed == nil {
		failed = w.remarkOnBinary(&result)
	}
	if needles != nil {
		failed = needles.print()
	}
	w.record(result.Found(), &tally)
	if w.printer.Skipped() {
		w.recordFailure(in)
	}
	if failed != nil {
		err = &print.WriteError{Err: failed}
	}
	return result, err
}

// begin points the printer at an input.
func (w *worker) begin(in *subject) {
	w.printing = in.name
	w.printer.Begin(in.out, in.name, in.named, in.size)
}

// noteHidden tells of matches that were not printed, or not counted.
func (w *worker) noteHidden(in *subject, result pipeline.Result) {
	if result.BinaryMatch && !w.RemarksOnBinary {
		if w.Print.Groups {
			_ = in.out.Group(nil) // the next write meets any error again
		}
		text := "binary file matches"
		if w.Hints {
			text += "; --strings or -a shows it"
		}
		w.say(in, text)
	}
	if result.Stale {
		w.noteUnopened(in, staleHive)
	}
	switch e := result.RunnerUp; {
	case w.Report != Results && w.Report != Count && w.Report != NeedleCounts:
	case result.Unshown && in.format != nil:
		w.say(in, "file matches outside its "+result.Format.Holds+"; try --encoding utf-8 (--no-decompress would leave it zipped)")
	case result.Unshown:
		w.say(in, "file matches outside its "+result.Format.Holds+"; try --no-decompress")
	case e != charset.Auto:
		w.say(in, "file matches when read as "+e.String()+"; try "+result.Advice)
	}
}

// conclude prints what is reported of an input as a whole.
func (w *worker) conclude(in *subject, selected int64) error {
	if w.SeeksAbsence && selected == 0 {
		w.found.Store(true)
	}
	switch {
	case w.Edit != nil: // which reports for itself
	case w.Report == Quiet && (selected > 0) != w.SeeksAbsence:
		return output.ErrStop
	case w.Report == Count && (selected > 0 || !w.OmitsZero):
		w.begin(in)
		return w.printer.Count(selected, "")
	case w.Report == NameIfAny && selected > 0, w.Report == NameIfNone && selected == 0:
		w.begin(in)
		return w.printer.Name()
	}
	return nil
}
