package print

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/simd"
)

// A formatter prints one batch at a time. It is a records.Receiver.
type formatter struct {
	*Printer
	slot  *output.Slot
	opens bool // the next line is the input's first
	flush bool

	buffer  []byte
	page    *records.Page
	line    lineState
	passage passage

	heading simd.Heading // of merged lines

	encoding     charset.Encoding // the last one named in JSON
	encodingName string

	printed, matches int64
	joined           int64 // lines that a match has joined to the one in which it starts
	hasSkipped       bool
}

// A WriteError is a failure to write results, as opposed to one in reading the input.
type WriteError struct{ Err error }

func (e *WriteError) Error() string { return e.Err.Error() }
func (e *WriteError) Unwrap() error { return e.Err }

func inWriting(err error) error {
	if err == nil {
		return nil
	}
	return &WriteError{err}
}

// Merges implements records.Receiver.
func (f *formatter) Merges() bool { return f.merges }

// Page implements records.Receiver.
func (f *formatter) Page(page *records.Page) error {
	f.page = page
	first := 0
	for i := range page.Lines {
		l := &page.Lines[i]
		if f.joins && (l.Gap || l.Context) {
			if err := f.release(); err != nil {
				return err
			}
		}
		if f.opens || l.Gap && f.opts.Groups {
			if err := f.startGroup(); err != nil {
				return inWriting(err)
			}
		}
		last := first + int(l.Spans)
		layout := f.layout
		if l.Merged && (l.Start < l.End || page.Resumed) {
			layout = (*formatter).mergedLines
		}
		if err := layout(f, l, first, last); err != nil {
			return err
		}
		first = last
	}
	return f.endLine()
}

// startGroup prints what goes before a line that does not follow the last one.
func (f *formatter) startGroup() error {
	o, opens := f.opts, f.opens
	f.opens = false
	switch {
	case o.Silent:
	case o.JSON && opens:
		f.buffer = append(f.openMessage(f.buffer, "begin"), "}}\n"...)
	case o.JSON:
	case opens && o.Heading && (f.named || o.Ripgrep):
		if f.named {
			f.buffer = f.appendLinkedName(f.buffer, f.style.ending)
		}
		return f.slot.Group([]byte(f.style.ending))
	case opens && o.Groups:
		return f.slot.Group(f.style.group)
	case o.Groups:
		f.buffer = append(f.buffer, f.style.group...)
	}
	return nil
}

// Match implements records.Receiver, by printing an offset.
func (f *formatter) Match(line int64, m *records.Span) error {
	f.buffer = f.appendNumbered(f.buffer, line, 0)
	offset := m.Index
	if f.opts.ByteOffset {
		offset = m.Offset
	}
	f.buffer = append(strconv.AppendInt(f.buffer, offset, 10), '\n')
	return f.endLine()
}

// Skipped implements records.Receiver.
func (f *formatter) Skipped(err error) error {
	f.hasSkipped = true
	failed := f.send()
	f.slot.Message(f.explain(err))
	return failed
}

// Close implements records.Receiver.
func (f *formatter) Close(err error) error {
	if err != nil { // a fault may have cut a line short
		f.buffer = f.buffer[:bytes.LastIndexByte(f.buffer, f.style.eol)+1]
	}
	failed := f.send()
	if failed == nil && f.flush {
		failed = inWriting(f.slot.Flush())
	}
	if err == nil {
		err = failed
	}
	slot := f.slot
	f.returnFormatter(f)
	ended := slot.Close(inputError(err))
	if read, ok := errors.AsType[*readError](ended); ok {
		return read.err
	}
	if ended != nil {
		return inWriting(ended)
	}
	// An earlier batch is still being printed, and may yet fail first.
	return nil
}

// A readError carries an error of the input through the sequence of slots.
type readError struct{ err error }

func (e *readError) Error() string { return e.err.Error() }

func inputError(err error) error {
	if written, ok := errors.AsType[*WriteError](err); ok {
		return written.Err
	}
	if err != nil {
		return &readError{err}
	}
	return nil
}

// endLine comes after lines of output, so that a write holds only whole ones.
func (f *formatter) endLine() error {
	if len(f.buffer) >= output.BufferSize || f.opts.LineBuffered {
		return f.send()
	}
	return nil
}

func (f *formatter) send() (err error) {
	if len(f.buffer) > 0 {
		f.printed += int64(len(f.buffer))
		f.buffer, err = f.slot.Send(f.buffer)
	}
	return inWriting(err)
}
