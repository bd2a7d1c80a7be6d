//go:build unix

package input

import (
	"math"

	"golang.org/x/sys/unix"

	"github.com/u16find/u16find/internal/shortcut"
)

// releaseStep is how much of a mapping is given back at a time. That keeps the
// resident size flat, and moves the cost of unmapping into the parallel search.
const releaseStep = 16 << 20

// A mapping is a whole file in memory.
type mapping struct {
	data     []byte
	released int64
}

// mapInput makes in a mapping of the file, followed by whatever is appended to
// it later. It reports false if the file cannot be mapped.
func (f *File) mapInput(in *Data, _ Mapping) bool {
	if f.status.size > math.MaxInt {
		return false
	}
	data, err := unix.Mmap(int(f.handle), 0, int(f.status.size), unix.PROT_READ, unix.MAP_SHARED)
	if err != nil {
		return false
	}
	if shortcut.On("large-file-pages") { // later searches of what this one caches take fewer page faults
		_ = unix.Madvise(data, largePages)
	}
	f.mapped = mapping{data: data}
	in.Bytes, in.Reader = data[f.start:], f.from(f.Size())
	in.Release = func(offset int64) { f.mapped.release(f.start + offset) }
	grown := *in
	in.Refresh = func() Data {
		var next [1]byte
		if n, err := f.handle.readAt(next[:], f.status.size); n > 0 || err != nil {
			return grown
		}
		return Data{Bytes: grown.Bytes, Release: grown.Release}
	}
	return true
}

// release lets go of the pages before offset. They would come back if touched.
func (m *mapping) release(offset int64) {
	offset = min(offset, int64(len(m.data))) &^ (releaseStep - 1)
	if offset > m.released {
		_ = unix.Madvise(m.data[m.released:offset], unix.MADV_DONTNEED) // only advice
		m.released = offset
	}
}

func (m *mapping) close() {
	if m.data != nil {
		_ = unix.Munmap(m.data)
	}
}
