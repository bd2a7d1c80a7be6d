package input

import (
	"io"
	"io/fs"
	"math"
	"sync"

	"golang.org/x/exp/mmap"

	"github.com/u16find/u16find/internal/input/fault"
)

// maxMappedArchive bounds the archives that are mapped unasked. A mapping spares
// a system call for each small member, but whatever is read stays resident.
const maxMappedArchive = 32 << 20

// randomAccess reads a regular file at any offset, on any goroutine. Decoders
// may outlive the search by a read, so it fails cleanly once closed.
type randomAccess struct {
	mu     sync.RWMutex
	closed bool
	handle handle
	mapped *mmap.ReaderAt // nil: read through handle
	start  int64
}

// Packed returns the input from its first byte, to be decompressed. Unless it is
// a stream, it can also be read at any offset below size.
func (f *File) Packed(how Mapping) (r io.Reader, at io.ReaderAt, size int64) {
	if f.stream != nil {
		return f.live(), nil, 0
	}
	f.complete = false // it is read again, and may have shrunk by then
	at = f.randomAccess(how == MapAlways || how == MapLarge && f.Size() >= BufferSize && f.Size() <= maxMappedArchive)
	return io.NewSectionReader(at, 0, math.MaxInt64), at, f.Size()
}

func (f *File) randomAccess(mapped bool) *randomAccess {
	if f.random == nil {
		f.random = &randomAccess{handle: f.handle, start: f.start}
		if mapped && f.path != "" {
			f.random.mapped = f.mapByName()
		}
	}
	return f.random
}

// mapByName returns a mapped reader, or nil if the path may no longer be this file.
func (f *File) mapByName() *mmap.ReaderAt {
	reader, err := mmap.Open(f.path)
	if err != nil {
		return nil
	}
	if int64(reader.Len()) != f.status.size {
		_ = reader.Close()
		return nil
	}
	return reader
}

func (r *randomAccess) ReadAt(p []byte, offset int64) (n int, err error) {
	r.mu.RLock()
	defer r.mu.RUnlock()
	if r.closed {
		return 0, fs.ErrClosed
	}
	offset += r.start
	if r.mapped != nil && offset+int64(len(p)) <= int64(r.mapped.Len()) {
		return r.readMapped(p, offset)
	}
	for rest := (fileReader{r.handle, offset}); n < len(p) && err == nil; {
		var more int
		more, err = rest.Read(p[n:])
		n += more
	}
	return n, err
}

func (r *randomAccess) readMapped(p []byte, offset int64) (n int, err error) {
	if fault.Guard(func() { n, err = r.mapped.ReadAt(p, offset) }) != nil {
		return 0, ErrShrank
	}
	return n, err
}

func (r *randomAccess) close() {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.closed = true
	if r.mapped != nil {
		_ = r.mapped.Close()
	}
}
