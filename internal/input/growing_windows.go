package input

import "golang.org/x/sys/windows"

// HoldsHarmlessly says that a file which is kept open hinders nobody. On Windows it does, however
// it is shared: it cannot be replaced, its folder cannot be renamed, a writer that shares nothing
// is refused, and on shares and older systems its name stays taken after it is deleted.
const HoldsHarmlessly = false

// Stat returns the Info of the file at path. It asks the file itself, since the size in its
// directory lags behind. With no right to read, that conflicts with no writer.
func Stat(path string) (Info, error) {
	h, err := openFor(0, path)
	if err != nil {
		return Info{}, err
	}
	defer h.close()
	return Growing{h}.Stat()
}

// Stat returns the file's Info.
func (g Growing) Stat() (Info, error) {
	h := windows.Handle(g.handle)
	if kind, err := windows.GetFileType(h); err != nil || kind != windows.FILE_TYPE_DISK {
		return Info{}, err
	}
	var file windows.ByHandleFileInformation
	if err := windows.GetFileInformationByHandle(h, &file); err != nil {
		return Info{}, err
	}
	info := Info{
		Size: int64(file.FileSizeHigh)<<32 | int64(file.FileSizeLow), Modified: file.LastWriteTime.Nanoseconds(),
		Directory: file.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0,
	}
	info.Regular = !info.Directory
	if number := uint64(file.FileIndexHigh)<<32 | uint64(file.FileIndexLow); number != 0 {
		info.ID = [2]uint64{uint64(file.VolumeSerialNumber), number}
	}
	return info, nil
}
