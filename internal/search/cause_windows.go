package search

import (
	"io/fs"
	"syscall"

	"golang.org/x/sys/windows"
)

// describeErrno words a missing file as other systems do. Windows has several
// messages for it, and blames the syntax when a wildcard matched nothing.
func describeErrno(e syscall.Errno) string {
	if e.Is(fs.ErrNotExist) || e == windows.ERROR_INVALID_NAME {
		return "no such file or directory"
	}
	return e.Error()
}
