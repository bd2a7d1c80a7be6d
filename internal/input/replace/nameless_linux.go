package replace

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// createNameless returns a file in dir that vanishes with the process, however that ends,
// until it is given a name. It returns nil if there can be no such file.
func createNameless(dir string) *os.File {
	file, err := os.OpenFile(dir, os.O_WRONLY|unix.O_TMPFILE, 0o600)
	if err != nil {
		return nil
	}
	if _, err := os.Stat(procPath(file)); err != nil {
		_ = file.Close() // nothing was written
		return nil
	}
	return file
}

func procPath(file *os.File) string { return "/proc/self/fd/" + strconv.Itoa(int(file.Fd())) }

func giveName(file *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, procPath(file), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}
