package search

import (
	"errors"
	"io"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/input/follow"
	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/pipeline"
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/walk"
)

// A tailStream is the search of one growing file: its follow.Stream, and its records.Sink.
type tailStream struct {
	*tailer
	in      *subject
	initial bool
	search  *pipeline.Tail // nil until the file has some bytes
	ignored string         // if set, it is not followed, and this is what to say when it grows
	silent  bool           // it is not followed, and all has been said

	last pipeline.Result // of the latest search
	// Since the printer turned to it:
	results  int64
	searched int64 // where that was
	failure  error // in turning
}

// Open implements follow.Client.
func (t *tailer) Open(path string, info follow.Info, initial bool) follow.Stream {
	s := &tailStream{tailer: t, in: t.subject(path), initial: initial}
	delete(t.leftOut, path)
	if info.Is(t.Output) {
		t.fail(s.in, errIsOutput)
		s.silent, t.leftOut[path] = true, true
	}
	return s
}

// Rename implements follow.Stream.
func (s *tailStream) Rename(path string) {
	if s.showing == s {
		s.failure = s.show(nil)
	}
	if s.in = s.subject(path); s.search == nil && (s.silent || s.ignored != "") {
		s.leftOut[path] = true
	}
}

// begin looks at the file's first bytes, and starts its search if they can be followed.
func (s *tailStream) begin(data *io.SectionReader) {
	head := peek(data, 0, min(data.Size(), packed.HeadLen))
	switch {
	case s.Searcher.FormatOf(head) != nil:
		s.ignored = "its format cannot be followed; --no-decompress follows its bytes"
	case s.Unpacker != nil && !packed.Detect(head, s.in.name).IsNone():
		s.ignored = "a compressed file or an archive cannot be followed"
	case s.entries[s.in.name].Choice != walk.Search:
		s.silent = true
	default:
		s.search = s.session.NewTail(s, s.Threads)
		return
	}
	s.leftOut[s.in.name] = true
}

// Skip implements follow.Stream.
func (s *tailStream) Skip(data *io.SectionReader) error {
	if !s.silent {
		s.begin(data)
	}
	if s.search == nil {
		return s.leaveOut(false)
	}
	return s.search.Skip(data)
}

// Read implements follow.Stream.
func (s *tailStream) Read(data *io.SectionReader) error {
	first := s.search == nil && s.ignored == "" && !s.silent
	if first {
		s.begin(data)
	}
	switch {
	case s.search != nil:
		return s.advance(func() (pipeline.Result, error) { return s.search.Read(data) })
	case first && s.initial:
		return s.leaveOut(true)
	case !s.silent:
		s.silent = true
		s.say(s.in, "not searched: "+s.ignored)
	}
	return nil
}

// leaveOut deals with a file that was there at the start and cannot be followed. It may be searched once.
func (s *tailStream) leaveOut(search bool) error {
	e := s.entries[s.in.name]
	if !e.Inside && !s.silent { // in a folder it is only worth a word if it grows
		s.silent = true
		defer s.say(s.in, s.ignored)
	}
	s.mayEnd = s.mayEnd || s.Walk.Directories != walk.Recurse
	if !search {
		return nil
	}
	if err := s.show(nil); err != nil {
		return err
	}
	return s.searchEntry(e, s.out)
}

// End implements follow.Stream.
func (s *tailStream) End() error {
	if s.search == nil {
		return nil
	}
	err := s.advance(s.search.End)
	delete(s.owing, s.in.name)
	return err
}

// advance takes the search a step on, and tells what that has found besides its lines.
func (s *tailStream) advance(step func() (pipeline.Result, error)) error {
	path, before := s.in.name, s.last
	count := s.counts[path]
	if s.search.SetSelected(count); s.search.Done() {
		return s.failure
	}
	result, err := step()
	if failed, ok := errors.AsType[*print.WriteError](errors.Join(err, s.failure)); ok {
		return failed.Err
	}
	if err != nil {
		s.fail(s.in, err)
	}
	s.last, s.results = result, s.results+result.Selected-count
	if before.RunnerUp != charset.Auto {
		result.RunnerUp = charset.Auto
	}
	s.noteHidden(s.in, result)
	if result.Selected <= count && result.RunnerUp == charset.Auto && !s.owing[path] {
		return nil
	}
	s.record(true, new(print.Tally))
	if err = nil; s.Report != Results {
		if err = s.show(nil); err != nil {
			return err
		}
		result.Selected = s.limit()
		err = s.conclude(s.in, 1)
	}
	if s.limit() != records.Unlimited {
		s.counts[path], s.mayEnd = result.Selected, true
		s.owing[path] = s.hasEnough(path) && s.Report == Results && !s.search.Done()
	}
	return err
}

// Ordered implements records.Sink.
func (*tailStream) Ordered() bool { return false }

// Next implements records.Sink.
func (s *tailStream) Next(b *records.Batch) records.Receiver {
	if !b.Shows() {
		return nil
	}
	if s.showing != s {
		s.failure = errors.Join(s.failure, s.show(s))
	}
	return s.printer.Next(b)
}

// show turns the printer to a file, or to none. A heading, and JSON's begin and end, so stand
// around each stretch of one file's lines. An error is a *print.WriteError.
func (t *tailer) show(s *tailStream) (err error) {
	if old := t.showing; old != nil {
		result := old.last.Result
		result.Selected = old.results
		tally, failed := t.printer.End(result, old.last.Searched-old.searched, 0)
		if t.record(false, &tally); t.printer.Skipped() {
			t.recordFailure(old.in)
		}
		if failed != nil {
			err = &print.WriteError{Err: failed}
		}
	}
	if t.showing = s; s != nil {
		s.results, s.searched = 0, s.last.Searched
		t.begin(s.in)
	}
	return err
}
