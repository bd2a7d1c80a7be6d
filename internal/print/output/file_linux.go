package output

import (
	"io"
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// forBulk returns the writer for large writes to w.
func forBulk(w io.Writer) io.Writer {
	file, ok := w.(*os.File)
	if !ok {
		return w
	}
	if info, err := file.Stat(); err != nil || !info.Mode().IsRegular() {
		return w
	}
	return regularFile{file, file.Fd()}
}

// A regularFile is written without telling the scheduler. No reader can keep such a
// write waiting, and to hand the processor on for each costs a tenth of a dense search.
type regularFile struct {
	*os.File
	descriptor uintptr
}

// Write leaves errors to the File. The address is sound because the call keeps p in place.
func (f regularFile) Write(p []byte) (int, error) {
	n, _, failure := unix.RawSyscall(unix.SYS_WRITE, f.descriptor, uintptr(unsafe.Pointer(unsafe.SliceData(p))), uintptr(len(p)))
	if failure != 0 {
		n = 0
	}
	if int(n) == len(p) {
		return len(p), nil
	}
	rest, err := f.File.Write(p[n:])
	return int(n) + rest, err
}
