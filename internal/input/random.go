package input

import (
	"io"
	"io/fs"
	"runtime/debug"
	"sync"

	"golang.org/x/exp/mmap"

	"github.com/u16find/u16find/decode/unpack"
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

// Packed returns the input in the form that package unpack takes.
func (f *File) Packed(how Mapping) unpack.Source {
	if f.stream != nil {
		return unpack.Source{Reader: f.stream}
	}
	f.complete = false // it is read again, and may have shrunk by then
	at := f.randomAccess(how == MapAlways || how == MapLarge && f.Size() >= BufferSize && f.Size() <= maxMappedArchive)
	return unpack.Source{Reader: io.NewSectionReader(at, 0, 1<<63-1), At: at, Size: f.Size()}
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
	if offset += r.start; r.mapped != nil && offset+int64(len(p)) <= int64(r.mapped.Len()) {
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
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil {
			n, err = 0, ErrShrank
		}
	}()
	return r.mapped.ReadAt(p, offset)
}

func (r *randomAccess) close() {
	if r == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed = true; r.mapped != nil {
		_ = r.mapped.Close()
	}
}
