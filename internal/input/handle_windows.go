package input

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"

	"github.com/u16find/u16find/internal/input/longpath"
)

// A handle is a bare system handle. Package os will not do: while it has a file
// open, nobody can rename or delete it, so a search would stop a log's rotation.
type handle windows.Handle

func open(_ *longpath.Cursor, path string) (handle, error) {
	return openFor(windows.GENERIC_READ, path)
}

func openFor(access uint32, path string) (handle, error) {
	h, err := openShared(access, path)
	if err != nil {
		// The runtime lifts the limit on a path's length, but not before Windows 10
		// 1703, which leaves out Server 2016.
		if full, absErr := filepath.Abs(path); absErr == nil && len(full) >= windows.MAX_PATH {
			return openShared(access, longpath.Extended(full))
		}
	}
	return h, err
}

// openShared leaves others free to write, truncate, rename and delete the file.
func openShared(access uint32, path string) (handle, error) {
	const (
		shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
		// Without backup semantics, opening a directory is "Access is denied".
		flags = windows.FILE_FLAG_BACKUP_SEMANTICS | windows.FILE_FLAG_SEQUENTIAL_SCAN
	)
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return handle(windows.InvalidHandle), err
	}
	h, err := windows.CreateFile(name, access, shareAll, nil, windows.OPEN_EXISTING, flags, 0)
	return handle(h), err
}

func borrow(file *os.File) handle { return handle(file.Fd()) }

// asStream hands the handle to an os.File, which knows pipes and consoles.
func (h handle) asStream(path string) *os.File { return os.NewFile(uintptr(h), path) }

// stat calls a directory regular, so that the error comes from readAt, at the
// point where it would on Unix.
func (h handle) stat() (status, error) {
	if kind, err := windows.GetFileType(windows.Handle(h)); err != nil || kind != windows.FILE_TYPE_DISK {
		return status{}, err
	}
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(h), &info) != nil {
		return status{}, nil // a volume or a disk, which can still be read as a stream
	}
	st := status{regular: true, size: int64(info.FileSizeHigh)<<32 | int64(info.FileSizeLow)}
	// Some network file systems give every file the number 0.
	if number := uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow); number != 0 {
		st.id = ID{uint64(info.VolumeSerialNumber), number}
	}
	return st, nil
}

// readAt returns 0 and no error at the end of the file. Unlike pread it moves the
// file's position, so whoever shares that must set it afterwards.
func (h handle) readAt(p []byte, offset int64) (int, error) {
	var n uint32
	at := windows.Overlapped{Offset: uint32(offset), OffsetHigh: uint32(offset >> 32)}
	err := windows.ReadFile(windows.Handle(h), p[:min(len(p), math.MaxInt32)], &n, &at)
	switch {
	case err == nil, errors.Is(err, windows.ERROR_HANDLE_EOF):
		return int(n), nil
	case h.isDirectory():
		return 0, syscall.EISDIR
	}
	return 0, err
}

func (h handle) isDirectory() bool {
	var info windows.ByHandleFileInformation
	err := windows.GetFileInformationByHandle(windows.Handle(h), &info)
	return err == nil && info.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0
}

func (h handle) close() { _ = windows.CloseHandle(windows.Handle(h)) }

// MaxOpenInputs returns how many inputs can be searched at once. A process may
// hold millions of handles, so they set no limit.
func MaxOpenInputs() int { return math.MaxInt }
