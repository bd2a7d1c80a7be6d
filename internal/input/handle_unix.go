//go:build unix

package input

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"

	"github.com/u16find/u16find/internal/input/longpath"
)

// A handle is a bare descriptor. An os.File would cost several more system calls
// and allocations, which is most of the work for a small file.
type handle int

func open(cursor *longpath.Cursor, path string) (handle, error) {
	fd, err := cursor.Open(path, unix.O_NOCTTY)
	return handle(fd), err
}

// borrow avoids File.Fd, which would switch a shared descriptor to blocking mode.
func borrow(file *os.File) handle {
	h := handle(-1)
	if conn, err := file.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { h = handle(fd) }) // a closed file keeps the invalid handle
	}
	return h
}

// asStream hands the descriptor to an os.File, which can be closed safely while
// a read is still waiting.
func (h handle) asStream(path string) *os.File { return os.NewFile(uintptr(h), path) }

func (h handle) stat() (status, error) {
	var st unix.Stat_t
	if err := unix.Fstat(int(h), &st); err != nil || st.Mode&unix.S_IFMT != unix.S_IFREG {
		return status{}, err
	}
	//nolint:unconvert // the types differ between systems
	return status{regular: true, size: st.Size, id: ID{uint64(st.Dev), uint64(st.Ino)}}, nil
}

// readAt returns 0 and no error at the end of the file.
func (h handle) readAt(p []byte, offset int64) (int, error) {
	for {
		n, err := unix.Pread(int(h), p, offset)
		if errors.Is(err, unix.ESPIPE) { // some files of /proc and /sys, which are read in order anyway
			n, err = unix.Read(int(h), p)
		}
		if !errors.Is(err, unix.EINTR) {
			return max(n, 0), err
		}
	}
}

func (h handle) close() { _ = unix.Close(int(h)) }

// MaxOpenInputs returns how many inputs can be searched at once without running
// out of descriptors.
func MaxOpenInputs() int {
	// The process holds a few anyway. An input may need a second for its
	// mapping, and more for the spools of nested archives.
	const reserved, perInput, plenty = 10, 4, 1 << 20
	var limit unix.Rlimit
	if unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) != nil {
		return 1
	}
	if limit.Cur < 2*reserved {
		// The runtime takes descriptors for its first timer, and crashes if
		// none is left by then. Later, a shortage is only an input's error.
		time.AfterFunc(time.Hour, func() {}).Stop()
	}
	return max((int(min(limit.Cur, plenty))-reserved)/perInput, 1)
}
