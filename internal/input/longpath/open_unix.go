//go:build unix

package longpath

import (
	"errors"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// maxPiece is within PATH_MAX on every system.
const maxPiece = 1000

// Open opens a path of any length for reading. The system takes only PATH_MAX bytes at
// a time, but a tree can be deeper than that.
func Open(path string, flags int) (int, error) {
	fd, err := openAt(unix.AT_FDCWD, path, flags)
	if err == nil || !errors.Is(err, unix.ENAMETOOLONG) {
		return fd, err
	}
	for dir := unix.AT_FDCWD; ; dir = fd {
		piece, how := path, flags
		if cut := strings.LastIndexByte(path[:min(len(path), maxPiece)], '/'); cut > 0 && len(path) > maxPiece {
			piece, how = path[:cut], unix.O_DIRECTORY
		}
		fd, err = openAt(dir, piece, how)
		if dir != unix.AT_FDCWD {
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
func OpenDir(path string) (*os.File, error) {
	fd, err := Open(path, unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), path), nil
}
