package replace

import (
	"errors"
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/u16find/u16find/internal/input/longpath"
)

const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE

// widePath returns an absolute path as the system takes it, whatever its length.
func widePath(path string) *uint16 {
	if len(path) >= windows.MAX_PATH {
		path = longpath.Extended(path)
	}
	wide, _ := windows.UTF16PtrFromString(path) // a path that has been opened holds no NUL
	return wide
}

func openExisting(path string, access uint32) (windows.Handle, error) {
	return windows.CreateFile(widePath(path), access, shareAll, nil, windows.OPEN_EXISTING, 0, 0)
}

// open, unlike os.Open, does not stand in the way of the right to delete.
func open(path string) (*os.File, error) {
	h, err := openExisting(path, windows.GENERIC_READ)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(h), path), nil
}

func stampOfHandle(h windows.Handle) (stamp, error) {
	var info windows.ByHandleFileInformation
	err := windows.GetFileInformationByHandle(h, &info)
	return stamp{identity: identity{
		device: uint64(info.VolumeSerialNumber), number: uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow),
		size: int64(info.FileSizeHigh)<<32 | int64(info.FileSizeLow), written: info.LastWriteTime.Nanoseconds(),
	}, links: uint64(info.NumberOfLinks)}, err
}

func stampOf(file *os.File) (stamp, error) { return stampOfHandle(windows.Handle(file.Fd())) }

func stampAt(path string) (stamp, error) {
	h, err := openExisting(path, windows.FILE_READ_ATTRIBUTES)
	if err != nil {
		return stamp{}, err
	}
	defer windows.CloseHandle(h) //nolint:errcheck // it was only read
	return stampOfHandle(h)
}

// checkWritable asks for the rights to write and to delete. A draft has the same ACL, so
// without the second it could not be removed either.
func checkWritable(path string) error {
	h, err := openExisting(path, windows.GENERIC_WRITE|windows.DELETE)
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		return ErrReadOnly
	}
	if err != nil {
		return err
	}
	return windows.CloseHandle(h)
}

// create makes the draft's file with the original's owner, which ReplaceFileW does not
// promise to keep, and with its ACL, so that nobody else can read it meanwhile.
func (d *Draft) create() error {
	const wanted = windows.OWNER_SECURITY_INFORMATION | windows.GROUP_SECURITY_INFORMATION | windows.DACL_SECURITY_INFORMATION
	const kept = windows.FILE_ATTRIBUTE_HIDDEN | windows.FILE_ATTRIBUTE_SYSTEM | windows.FILE_ATTRIBUTE_ENCRYPTED |
		windows.FILE_ATTRIBUTE_NOT_CONTENT_INDEXED
	security := &windows.SecurityAttributes{Length: uint32(unsafe.Sizeof(windows.SecurityAttributes{}))}
	var err error
	security.SecurityDescriptor, err = windows.GetSecurityInfo(windows.Handle(d.original.file.Fd()), windows.SE_FILE_OBJECT, wanted)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, windows.ERROR_INVALID_FUNCTION) {
		return err
	}
	attributes, err := windows.GetFileAttributes(widePath(d.original.path))
	if err != nil {
		return err
	}
	h, err := windows.CreateFile(widePath(d.path), windows.GENERIC_WRITE, 0, security, windows.CREATE_NEW,
		attributes&kept|windows.FILE_ATTRIBUTE_ARCHIVE, 0)
	if err != nil {
		return err
	}
	d.file, d.named = os.NewFile(uintptr(h), d.path), true
	return nil
}

// Between them, create and swap leave nothing for these two.

func (*Draft) inherit() error { return nil }
func (*Draft) name() error    { return nil }

// swap also carries over the ACL, the time of creation and the named streams. Without a
// backup, ReplaceFileW may fail with the original deleted.
func (d *Draft) swap() error {
	target, backup := d.original.path, draftPath(d.original.path)
	replaceFile := windows.NewLazySystemDLL("kernel32.dll").NewProc("ReplaceFileW")
	// The conversions are in the call's own arguments, which keeps the strings alive.
	done, _, err := replaceFile.Call(uintptr(unsafe.Pointer(widePath(target))), uintptr(unsafe.Pointer(widePath(d.path))),
		uintptr(unsafe.Pointer(widePath(backup))), 0, 0, 0)
	if done != 0 {
		_ = os.Remove(backup) // the file has been replaced all the same
		return nil
	}
	if _, missing := os.Lstat(backup); missing == nil && windows.MoveFile(widePath(backup), widePath(target)) != nil {
		return fmt.Errorf("%w; its old text is in %s", err, backup)
	}
	return err
}
