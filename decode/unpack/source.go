package unpack

import (
	"fmt"
	"io"

	"github.com/u16find/u16find/internal/input/fault"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

// maxEmptyReads is how often in a row a source may return nothing, as in bufio.
const maxEmptyReads = 100

// sourceReader stands between the caller's reader and the decoders. Its
// errors stick, and no format is blamed for them.
type sourceReader struct {
	r     io.Reader
	scope *scope
	err   error
}

func (s *sourceReader) Read(p []byte) (n int, err error) {
	for tries := 0; n == 0 && s.err == nil && len(p) > 0; tries++ {
		switch {
		case s.scope.closed.Load():
			return 0, codec.ErrClosed
		case tries == maxEmptyReads:
			err = io.ErrNoProgress
		default:
			n, err = mapped(func() (int, error) { return s.r.Read(p) })
		}
		s.err = codec.Final(err)
	}
	s.scope.meter.read.Add(int64(n))
	s.scope.unpacker.budget.progress.Add(1)
	return n, s.err
}

// sourceAt is sourceReader for random access, to a file or to a spool.
type sourceAt struct {
	at    io.ReaderAt
	scope *scope
}

func (s *sourceAt) ReadAt(p []byte, offset int64) (int, error) {
	if s.scope.closed.Load() {
		return 0, codec.ErrClosed
	}
	s.scope.unpacker.budget.progress.Add(1)
	n, err := mapped(func() (int, error) { return s.at.ReadAt(p, offset) })
	return n, codec.Final(err)
}

// mapped runs a read that may copy from a mapping, on whichever goroutine
// needs the bytes, and turns the fault of a truncated file into an error.
func mapped(read func() (int, error)) (n int, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("read failed: %v", cause)
		}
	}()
	if faulted := fault.Guard(func() { n, err = read() }); faulted != nil {
		return 0, faulted
	}
	return n, err
}

// stage is the output of one format. It names the format in errors, makes
// them stick, contains the decoder's panics, and never returns nothing.
type stage struct {
	r      io.Reader
	format string
	scope  *scope
	idle   func() // if set, it gives up the windows when r ends
	err    error
}

func (s *stage) Read(p []byte) (n int, err error) {
	for n == 0 && s.err == nil && len(p) > 0 {
		s.err = s.scope.run(s.format, func() (err error) {
			n, err = s.r.Read(p)
			if err != nil && s.idle != nil {
				s.idle()
			}
			return err
		})
	}
	return n, s.err
}
