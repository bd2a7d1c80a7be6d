package search

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/walk"
)

// explainSkip returns the message for a line of the input in hand that was skipped.
func (w *worker) explainSkip(err error) string {
	text := err.Error()
	if errors.Is(err, records.ErrLongLine) {
		text += "; raise it with --max-line"
	}
	return w.message(w.printing, text)
}

func (r *run) message(name, text string) string {
	return r.Program + ": " + print.Escape(name+": "+text)
}

// say sends a message about an input.
func (r *run) say(in *subject, text string) {
	in.out.Message(r.message(in.name, text))
}

// fail reports that an input could not be read, or not all of it.
func (r *run) fail(in *subject, err error) {
	if !walk.IsWarning(err) {
		r.recordFailure(in)
	}
	if loop, ok := errors.AsType[*walk.LoopError](err); ok {
		if !r.NoMessages {
			in.out.Message(r.Program + ": " + print.Escape(loop.Error()))
		}
		return
	}
	if !r.NoMessages || !isUnreadable(err) {
		r.say(in, r.Cause(err)+r.wayOut(err))
	}
}

// wayOut returns words that name the option which would avoid err, if there is one.
func (r *run) wayOut(err error) string {
	if r.Hints && errors.Is(err, syscall.EISDIR) {
		return "; add -r to search it"
	}
	return advice(err)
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
		r.failed.Store(true)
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
