package search

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/walk"
	"github.com/u16find/u16find/scan"
)

// sink passes results to a printer. It remembers a failure to write, which ends
// the command, to tell it from a failure to read, which ends only the input.
type sink struct {
	*print.Printer
	run *run
	in  subject
	err error
}

func (s *sink) begin(in *subject) {
	s.in, s.err = *in, nil
	s.Begin(in.out, in.name, in.named, in.size)
}

func (s *sink) keep(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *sink) Line(l *scan.Line) error {
	s.keep(s.Printer.Line(l))
	return s.err
}

func (s *sink) Match(m *scan.Match) error {
	s.keep(s.Printer.Match(m))
	return s.err
}

func (s *sink) Flush() error {
	s.keep(s.Printer.Flush())
	return s.err
}

func (s *sink) Skipped(err error) {
	s.keep(s.Spill())
	text := err.Error()
	if errors.Is(err, scan.ErrLongLine) {
		text += "; raise it with --max-line"
	}
	s.run.recordFailure(&s.in)
	s.run.say(&s.in, text)
}

// say sends a message about an input.
func (r *run) say(in *subject, text string) {
	in.out.Message(r.Program + ": " + print.Escape(in.name+": "+text))
}

// fail reports that an input could not be read, or not all of it.
func (r *run) fail(in *subject, err error) {
	if !errors.Is(err, walk.ErrLoop) {
		r.recordFailure(in)
	}
	if !r.NoMessages || !isUnreadable(err) {
		r.say(in, Cause(err)+advice(err))
	}
}

// isUnreadable reports whether err is one that grep's -s hides. Damage and
// limits are not: the file can be read, and its matches would be lost in silence.
func isUnreadable(err error) bool {
	_, system := bare(err).(syscall.Errno) //nolint:errorlint // one with context is a spool's
	return system || errors.Is(err, walk.ErrLoop) || errors.Is(err, errIsOutput)
}

// bare strips err of the wrappers that add only a system call and a path, or nothing.
func bare(err error) error {
	inner := errors.Unwrap(err)
	switch err.(type) { //nolint:errorlint // any other wrapper keeps its context
	case *fs.PathError, *os.SyscallError:
		return bare(inner)
	}
	if inner != nil && inner.Error() == err.Error() {
		return bare(inner)
	}
	return err
}

// recordFailure makes the command fail, unless an earlier member turns out to
// answer for the whole archive: one thread would never have come to this one.
func (r *run) recordFailure(in *subject) {
	if in.total == nil || in.out.Lead() == nil {
		r.record(Outcome{Failed: true})
	}
}

// Cause returns the text of an error as grep would put it after a file's name:
// for a system error, the bare cause with a capital letter.
func Cause(err error) string {
	err = bare(err)
	if e, ok := err.(syscall.Errno); ok { //nolint:errorlint // bare has unwrapped it
		text := describeErrno(e)
		first, size := utf8.DecodeRuneInString(text)
		return string(unicode.ToUpper(first)) + text[size:]
	}
	return err.Error()
}
