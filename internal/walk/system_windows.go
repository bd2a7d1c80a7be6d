package walk

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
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

// realPath asks the system, since filepath.EvalSymlinks does not resolve junctions. The
// path starts with a device, as not every volume has a letter.
func realPath(path string) (string, error) {
	const volumeNameNT = 2
	dir, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer dir.Close() //nolint:errcheck // it was only examined
	name := make([]uint16, windows.MAX_LONG_PATH)
	if _, err := windows.GetFinalPathNameByHandle(windows.Handle(dir.Fd()), &name[0], windows.MAX_LONG_PATH, volumeNameNT); err != nil {
		return "", err
	}
	return windows.UTF16ToString(name), nil
}

func deviceOf(path string) (uint64, error) {
	dir, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer dir.Close() //nolint:errcheck // it was only examined
	var info windows.ByHandleFileInformation
	err = windows.GetFileInformationByHandle(windows.Handle(dir.Fd()), &info)
	return uint64(info.VolumeSerialNumber), err
}

// systemTimeOf returns the time of ByAccessed or ByCreated.
func systemTimeOf(path string, key SortKey) (time.Time, error) {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}, err
	}
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	switch {
	case !ok:
		return time.Time{}, errNoTime
	case key == ByCreated:
		return time.Unix(0, data.CreationTime.Nanoseconds()), nil
	}
	return time.Unix(0, data.LastAccessTime.Nanoseconds()), nil
}
