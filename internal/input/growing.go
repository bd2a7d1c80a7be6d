package input

import "io"

// Info is what tells that a file has changed.
type Info struct {
	ID        [2]uint64 // the same under every name; zero if the file system has none
	Size      int64
	Modified  int64 // in nanoseconds, from whatever start the system has
	Regular   bool
	Directory bool
	Deleted   bool // it is open, but has no name any more
}

// A Growing is an open file that others may write, truncate, rename and delete.
type Growing struct{ handle handle }

// OpenGrowing opens the regular file at path.
func OpenGrowing(path string) (Growing, error) {
	h, err := open(nil, path)
	return Growing{h}, err
}

// ReadAt implements io.ReaderAt.
func (g Growing) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) && err == nil {
		var read int
		if read, err = g.handle.readAt(p[n:], offset+int64(n)); read == 0 && err == nil {
			err = io.EOF
		}
		n += read
	}
	return n, err
}

// Is reports whether the file has the given ID, which is not zero.
func (i Info) Is(id ID) bool { return id != ID{} && i.ID == [2]uint64{id.device, id.number} }

// Close closes the file.
func (g Growing) Close() { g.handle.close() }
