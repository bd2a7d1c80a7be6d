//go:build unix

package longpath

import (
	"errors"
	"os"
	"runtime"
	"strings"

	"golang.org/x/sys/unix"
)

// maxPiece is within PATH_MAX on every system.
const maxPiece = 1000

// A Cursor opens the paths of a walk. Deep in a tree it keeps a directory open to start
// from, so that the system does not look up every name above it for every path. The zero
// Cursor is ready for use, and a nil one keeps nothing.
type Cursor struct {
	base   *os.File // closed by the collector, if not by Close
	fd     int
	prefix string // the path of base, with a final slash
}

// Open opens a path of any length for reading.
func (c *Cursor) Open(path string, flags int) (int, error) {
	if c == nil || len(path) <= maxPiece || !c.approach(path) {
		return openFrom(unix.AT_FDCWD, path, flags)
	}
	defer runtime.KeepAlive(c.base)
	return openAt(c.fd, "./"+path[len(c.prefix):], flags)
}

// approach moves the cursor to within a piece of path, and reports whether it could.
func (c *Cursor) approach(path string) bool {
	if !strings.HasPrefix(path, c.prefix) {
		c.Close()
	}
	if len(path)-len(c.prefix) <= maxPiece {
		return true
	}
	// Half a piece is left, so that the walk can go either way before the next move.
	prefix := path[:strings.LastIndexByte(path[:len(path)-maxPiece/2], '/')+1]
	from, step := unix.AT_FDCWD, prefix
	if c.base != nil {
		from, step = c.fd, "./"+prefix[len(c.prefix):]
	}
	fd, err := openFrom(from, step, unix.O_DIRECTORY)
	if c.Close(); err == nil {
		*c = Cursor{os.NewFile(uintptr(fd), prefix), fd, prefix}
	}
	return err == nil
}

// Close lets go of the directory. The cursor may be used again.
func (c *Cursor) Close() {
	if c.base != nil {
		_ = c.base.Close() // it was never read
	}
	*c = Cursor{}
}

// openFrom opens a path from a directory. The system takes only PATH_MAX bytes at a
// time, but a tree can be deeper than that.
func openFrom(start int, path string, flags int) (int, error) {
	fd, err := openAt(start, path, flags)
	if err == nil || !errors.Is(err, unix.ENAMETOOLONG) {
		return fd, err
	}
	for dir := start; ; dir = fd {
		piece, how := path, flags
		if cut := strings.LastIndexByte(path[:min(len(path), maxPiece)], '/'); cut > 0 && len(path) > maxPiece {
			piece, how = path[:cut], unix.O_DIRECTORY
		}
		fd, err = openAt(dir, piece, how)
		if dir != start {
			_ = unix.Close(dir)
		}
		path = strings.TrimLeft(path[len(piece):], "/")
		if err != nil || path == "" {
			return fd, err
		}
	}
}

func openAt(dir int, path string, flags int) (int, error) {
	for {
		fd, err := unix.Openat(dir, path, flags|unix.O_RDONLY|unix.O_CLOEXEC, 0)
		if !errors.Is(err, unix.EINTR) {
			return fd, err
		}
	}
}

// OpenDir opens a directory, however long its path.
func (c *Cursor) OpenDir(path string) (*os.File, error) {
	fd, err := c.Open(path, unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), path), nil
}
