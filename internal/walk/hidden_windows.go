package walk

import (
	"io/fs"
	"syscall"
)

// isMarkedHidden reports whether an entry has the hidden attribute, which comes
// with the directory's listing.
func isMarkedHidden(e fs.DirEntry) bool {
	info, err := e.Info()
	if err != nil {
		return false
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&syscall.FILE_ATTRIBUTE_HIDDEN != 0
}
