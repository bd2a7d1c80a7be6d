package input

import (
	"io"
	"os"

	"golang.org/x/sys/unix"

	"github.com/u16find/u16find/internal/shortcut"
)

const (
	// With a pipe's usual 64 KiB, writer and reader spend their time waking each other. But
	// all of a user's pipes share 64 MiB, so only one that carries much is widened, and not far.
	widePipe, worthWidening = 256 << 10, 16 << 20
)

// A pipeReader reads a stream, and enlarges its buffer if it turns out to be a busy pipe.
type pipeReader struct {
	file   *os.File
	passed int // in reads that have emptied a full pipe of the usual size
}

func newPipeReader(file *os.File) io.Reader { return &pipeReader{file: file} }

func (r *pipeReader) Read(p []byte) (int, error) {
	n, err := r.file.Read(p)
	if n >= widePipe/4 && r.passed < worthWidening {
		if r.passed += n; r.passed >= worthWidening && shortcut.On("wide-pipe") {
			r.widen()
		}
	}
	return n, err
}

// widen fails harmlessly on what is no pipe, and past the quota.
func (r *pipeReader) widen() {
	fd := uintptr(borrow(r.file))
	if size, err := unix.FcntlInt(fd, unix.F_GETPIPE_SZ, 0); err == nil && size < widePipe {
		_, _ = unix.FcntlInt(fd, unix.F_SETPIPE_SZ, widePipe)
	}
}
