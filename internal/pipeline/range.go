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

// resumption returns where the search of a range can start, and the start of the window in
// which detection takes up there. It reports false if nothing is to be skipped: the input has
// been read that far, or matches span lines and each depends on where the one before ended.
func (j *job) resumption(read int64) (base, at int64, ok bool) {
	at = j.in.within().Start - lead
	base = at - detect.ResumeReach
	return base, at, base >= read && j.query.Pattern.Reach() != match.ManyLines
}

// resume moves the search on to offset at, if detection is sure of its state there.
func (j *job) resume(window []byte, base, at int64) bool {
	state, sure := j.splitter.Resume(window, base, at, j.state)
	if sure {
		j.state = state
		j.sequence.Start(j.query, j.in.within())
	}
	return sure
}

// skipToRange moves the search on to shortly before its range.
func (j *job) skipToRange(f *memoryFeed) {
	base, at, ok := j.resumption(max(j.state.Offset(), int64(f.at)))
	if size := int64(len(j.in.Data)); at > size-lead { // the range is yet to be read, or empty
		base, at = base-(at-size+lead), size-lead
		ok = ok && base >= max(j.state.Offset(), int64(f.at))
	}
	if !ok {
		return
	}
	j.err = fault.Guard(func() {
		if j.resume(j.in.Data[base:], base, at) {
			f.at, f.latest = int(at), j.state
		}
	})
}

// A skipper is a Reader that can move on or back without reading, as a file's can.
type skipper interface {
	Skip(n int64)
	// Since returns the input from n bytes back on, to be read at any time.
	Since(n int64) io.ReaderAt
}

// seekToRange is skipToRange for an input that has to be read, before any of it is.
func (f *streamFeed) seekToRange() {
	j, read := f.job, int64(len(f.job.in.Data))
	reader, seeks := j.in.Reader.(skipper)
	base, at, ok := j.resumption(read)
	if !seeks || !ok {
		return
	}
	j.head.Refer(reader.Since(read))
	reader.Skip(base - read)
	window := make([]byte, at-base+detect.ResumeReach)
	n, err := io.ReadFull(j.in.Reader, window)
	switch {
	case base+int64(n) < at: // otherwise the next read meets any error again
		f.finished = true
		if !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			j.readErr = err
		}
	case j.resume(window[:n], base, at):
		f.window, f.base, f.state = window[:n], base, j.state
	default:
		reader.Skip(read - base - int64(n))
	}
}
