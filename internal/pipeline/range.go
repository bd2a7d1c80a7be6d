package pipeline

import (
	"errors"
	"io"

	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/input/fault"
	"github.com/u16find/u16find/internal/match"
)

// lead is how far before a range its search starts. Whatever line or record
// holds that place is known to start outside the range.
const lead = 64 << 10

// maySkip reports whether the input before the range can be left unread. Where
// matches span lines, each depends on where the one before it ended.
func (j *job) maySkip() bool { return j.query.Pattern.Reach() != match.ManyLines }

// skipToRange moves the search on to shortly before its range. Detection takes
// up there with what it has learnt from the start of the input.
func (j *job) skipToRange(f *memoryFeed) {
	at := min(j.in.within().Start, int64(len(j.in.Data))) - lead
	if at <= max(j.state.Offset(), int64(f.at)) || !j.maySkip() {
		return
	}
	j.err = fault.Guard(func() { j.state = j.splitter.Guess(j.in.Data, int(at), j.state) })
	j.sequence.Start(j.query, j.in.within())
	f.at, f.latest = int(at), j.state
}

// A skipper is a Reader that can pass over bytes without reading them, as a file's can.
type skipper interface{ Skip(n int64) }

// seekToRange is skipToRange for an input that has to be read, before any of it is.
func (f *streamFeed) seekToRange() {
	j := f.job
	reader, ok := j.in.Reader.(skipper)
	// The alignment of the window is that of a mapping.
	base := (j.in.within().Start - lead - detect.GuessReach) &^ (lead - 1)
	if !ok || base < int64(len(j.in.Data)) || !j.maySkip() {
		return
	}
	reader.Skip(base - int64(len(j.in.Data)))
	at := j.in.within().Start - lead
	window := make([]byte, at-base+detect.GuessReach)
	n, err := io.ReadFull(j.in.Reader, window)
	if base+int64(n) < at { // otherwise the next read meets any error again
		f.finished = true
		if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			j.readErr = err
		}
		return
	}
	j.state = j.splitter.GuessIn(window[:n], base, at, j.state)
	j.sequence.Start(j.query, j.in.within())
	f.window, f.base, f.state = window[:n], base, j.state
}
