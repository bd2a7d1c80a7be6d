package input

import (
	"os"

	"golang.org/x/sys/unix"
)

// pipeSize is the most that Linux gives a pipe without privileges. With the
// default of 64 KiB, writer and reader spend their time waking each other.
const pipeSize = 1 << 20

// widenPipe enlarges file's buffer if it is a pipe and the system allows.
func widenPipe(file *os.File) {
	_, _ = unix.FcntlInt(uintptr(borrow(file)), unix.F_SETPIPE_SZ, pipeSize)
}
