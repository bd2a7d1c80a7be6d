package packed

import (
	"bytes"
	"io"
	"path/filepath"

	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// Recognize reports whether a file is in a format, or leads to an archive. Head
// is its first HeadLen bytes, or all of fewer. The file is read only if the head
// or the name gives cause. If onDisk, name is its path, and it may be a volume
// of a split archive.
func Recognize(at io.ReaderAt, size int64, head []byte, name string, onDisk bool) bool {
	if !Detect(head, name).IsNone() {
		return true
	}
	if format, _ := Locate(at, size, head, name); format != nil {
		return true
	}
	if !onDisk || !archive.NamesVolume(name) {
		return false
	}
	dir := NewVolumeDir(name)
	defer dir.Close()
	return archive.Gather(archive.Volume{Name: filepath.Base(name), At: at, Size: size}, head, dir.Open) != nil
}

// MayBePrefixed reports whether plain data is worth a look further in. Ordinary
// text is not: the head or the name must give cause.
func MayBePrefixed(head []byte, name string) bool {
	if magic.Prefix(head) == magic.Yes {
		return true
	}
	// The last byte of a zip member's signature is one that text lacks.
	if bytes.IndexByte(head, 4) >= 0 && bytes.Contains(head, []byte("PK\x03\x04")) {
		return true
	}
	named := archive.BySuffix(name)
	return named != nil && named.Access != archive.Streamed
}

// LooksBinary reports whether head has the lowest control characters, as nearly
// all binary data does, and no byte order mark to explain them.
func LooksBinary(head []byte) bool {
	for c := byte(1); c <= 4; c++ {
		if bytes.IndexByte(head, c) >= 0 {
			return !bytes.HasPrefix(head, []byte("\xff\xfe")) && !bytes.HasPrefix(head, []byte("\xfe\xff"))
		}
	}
	return false
}

// Locate returns the archive that a file's plain start leads to, if any.
func Locate(at io.ReaderAt, size int64, head []byte, name string) (*archive.Format, int64) {
	switch {
	case MayBePrefixed(head, name):
		return archive.Locate(at, size, head, name, false)
	case LooksBinary(head):
		return archive.LocateAtEnd(at, size)
	}
	return nil, 0
}
