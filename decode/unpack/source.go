package unpack

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/u16find/u16find/decode/unpack/internal/codec"
)

// maxEmptyReads is how often in a row a source may return nothing, as in bufio.
const maxEmptyReads = 100

var errShrank = errors.New("file shrank or became unreadable while it was read")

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
			return 0, errClosed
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
		return 0, errClosed
	}
	s.scope.unpacker.budget.progress.Add(1)
	n, err := mapped(func() (int, error) { return s.at.ReadAt(p, offset) })
	return n, codec.Final(err)
}

// mapped runs a read that may copy from a mapping, on whichever goroutine
// needs the bytes, and turns the fault of a truncated file into an error.
func mapped(read func() (int, error)) (n int, err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case memoryFault:
			err = errShrank
		default:
			err = fmt.Errorf("read failed: %v", cause)
		}
	}()
	return read()
}

type memoryFault interface {
	runtime.Error
	Addr() uintptr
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
