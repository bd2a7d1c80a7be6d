//go:build unix

package progress

import (
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// inBackground reports whether the terminal belongs to another job, such as a
// shell at its prompt, whose line must not be drawn over.
func inBackground(terminal io.Writer) bool {
	file, ok := terminal.(*os.File)
	if !ok {
		return false
	}
	owner, err := unix.IoctlGetInt(int(file.Fd()), unix.TIOCGPGRP)
	// The system stores 32 bits, which a big-endian int takes for its upper half.
	return err == nil && int32(int64(owner)|int64(owner)>>32) != int32(unix.Getpgrp())
}
