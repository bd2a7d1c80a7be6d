// Package input opens inputs and gets their bytes in the cheapest way: one read
// for a small file, a mapping for a large one, a stream for anything else.
package input

import (
	"errors"
	"io"
	"os"

	"github.com/u16find/u16find/internal/input/longpath"
	"github.com/u16find/u16find/internal/shortcut"
)

// Mapping says when a regular file is mapped into memory.
type Mapping uint8

// The choices.
const (
	MapLarge Mapping = iota
	MapAlways
	MapNever
)

// BufferSize is the size of the buffer that Load wants. A file that fits is read
// whole: up to here that is faster than setting up and tearing down a mapping.
const BufferSize = 512 << 10

// firstPart is what is read at first for a search that may stop early. Detection
// decides the first 32 KiB together, to the end of a line, and looks 32 KiB ahead.
const firstPart = 68 << 10

// ErrShrank reports that a file lost data while it was being searched.
var ErrShrank = errors.New("file was truncated during the search")

// status is what the system says of an open file.
type status struct {
	regular bool
	size    int64
	id      ID
}

// ID tells a regular file from every other. It is zero for anything else.
type ID struct{ device, number uint64 }

// A File is an open input. Its zero value is closed, and may be opened again and again.
type File struct {
	handle   handle
	status   status
	path     string // empty for standard input
	start    int64  // where the input starts, since standard input may have been read from
	stream   *os.File
	filtered io.ReadCloser // if set, it is the input, and stream is its own
	mapped   mapping
	random   *randomAccess
	complete bool // Load has seen all that the file held when it was opened
}

// Open opens the file at path.
func (f *File) Open(path string) error { return f.OpenNear(nil, path) }

// OpenNear is Open for one of the many files of a walk.
func (f *File) OpenNear(cursor *longpath.Cursor, path string) error {
	h, err := open(cursor, path)
	if err != nil {
		return err
	}
	*f = File{handle: h, path: path}
	if f.status, err = h.stat(); err != nil {
		h.close()
		return err
	}
	if !f.status.regular {
		f.stream = h.asStream(path)
	}
	return nil
}

// Borrow makes f stand for a file that is open already and stays so.
func (f *File) Borrow(file *os.File) (err error) {
	*f = File{handle: borrow(file)}
	if f.status, err = f.handle.stat(); err != nil {
		return err
	}
	if f.status.regular {
		f.start, err = file.Seek(0, io.SeekCurrent)
	}
	if !f.status.regular || err != nil {
		f.status, f.stream = status{}, file
	}
	return nil
}

// Identify returns the ID of an open file.
func Identify(file *os.File) ID {
	st, _ := borrow(file).stat()
	return st.id
}

// ID returns the file's identity.
func (f *File) ID() ID { return f.status.id }

// Size returns the number of bytes that a regular file claims to have, or -1.
func (f *File) Size() int64 {
	if f.stream != nil {
		return -1
	}
	return max(f.status.size-f.start, 0)
}

// Start returns the position in a regular file where the input starts.
func (f *File) Start() int64 { return f.start }

// A Plan says how an input will be searched.
type Plan struct {
	Mapping Mapping
	MayStop bool // its first result may be all that is wanted
	HeadLen int  // how many of its first bytes must be in ordinary memory
}

// Load returns the input, and as head its first bytes in ordinary memory; none
// for a stream. Both last until the file is closed or buffer is used again.
func (f *File) Load(buffer []byte, plan Plan) (in Data, head []byte, err error) {
	if f.stream != nil {
		return Data{Reader: f.live(), Live: true}, nil, nil
	}
	if !plan.MayStop || plan.Mapping == MapAlways || f.Size() < 2*firstPart || !shortcut.On("first-part") {
		in, n, err := f.load(buffer, 0, plan.Mapping, plan.HeadLen)
		return in, buffer[:min(n, plan.HeadLen)], err
	}
	in, n, err := f.load(buffer[:firstPart], 0, MapNever, plan.HeadLen)
	if n == firstPart {
		in.Refresh = func() Data {
			whole, _, _ := f.load(buffer, firstPart, plan.Mapping, plan.HeadLen) // with bytes in hand, errors are left to its Reader
			return whole
		}
	}
	return in, buffer[:min(n, plan.HeadLen)], err
}

// load is Load for a regular file, of which buffer has the first have bytes. It
// returns how many it has then.
func (f *File) load(buffer []byte, have int, how Mapping, headLen int) (in Data, n int, err error) {
	size := f.Size()
	wantsMap := how == MapAlways && size > 0 || how == MapLarge && size >= int64(len(buffer))
	if wantsMap && f.mapInput(&in, how) {
		buffer = buffer[:headLen]
	}
	n, ended, err := f.fill(buffer, have, size)
	switch {
	case in.Reader != nil:
	case ended:
		in.Bytes, f.complete = buffer[:n], int64(n) >= size
	default:
		in.Bytes, in.Reader = buffer[:n], f.from(int64(n))
		if n > 0 { // the reader meets the error again, after these bytes have been searched
			err = nil
		}
	}
	return in, n, err
}

// Filter makes f, which Open has just opened, stand for what start makes of its content.
func (f *File) Filter(start func(content *os.File) (io.ReadCloser, error)) error {
	if f.stream == nil {
		f.stream = f.handle.asStream(f.path)
	}
	if info, err := f.stream.Stat(); err == nil && info.IsDir() {
		return nil // reading it gives the usual error
	}
	var err error
	f.filtered, err = start(f.stream)
	return err
}

// live returns the reader of an input that is a stream.
func (f *File) live() io.Reader {
	if f.filtered != nil {
		return f.filtered
	}
	return newPipeReader(f.stream)
}

// fill reads the start of the file, after the bytes that buffer has. Sizes in /proc
// and /sys mean nothing, so the size only spares the last read when the two agree.
func (f *File) fill(buffer []byte, have int, size int64) (n int, ended bool, err error) {
	for n = have; n < len(buffer); {
		more, err := f.handle.readAt(buffer[n:], f.start+int64(n))
		n += more
		if err != nil {
			return n, false, err
		}
		if more == 0 || int64(n) == size && n < len(buffer) {
			return n, true, nil
		}
	}
	return n, false, nil
}

// from returns a reader from an offset in the input to wherever the file ends by then.
func (f *File) from(offset int64) io.Reader {
	return &fileReader{f.handle, f.start + offset}
}

type fileReader struct {
	handle handle
	offset int64
}

func (r *fileReader) Read(p []byte) (int, error) {
	n, err := r.handle.readAt(p, r.offset)
	r.offset += int64(n)
	if n == 0 && err == nil && len(p) > 0 {
		err = io.EOF
	}
	return n, err
}

// Skip passes over n bytes without reading them, or goes back if n is negative.
func (r *fileReader) Skip(n int64) { r.offset += n }

// Since returns the file from n bytes back on, for reads that leave r where it is.
func (r *fileReader) Since(n int64) io.ReaderAt { return fileSection{*r, n} }

// A fileSection starts some way before its reader.
type fileSection struct {
	reader fileReader
	back   int64
}

func (s fileSection) ReadAt(p []byte, offset int64) (int, error) {
	s.reader.Skip(offset - s.back) // which is a copy
	return io.ReadFull(&s.reader, p)
}

// Shrank reports whether the file is now shorter than when it was opened, and
// the search may have missed something for that.
func (f *File) Shrank() bool {
	if f.stream != nil || f.complete {
		return false
	}
	now, err := f.handle.stat()
	return err == nil && now.size < f.status.size
}

// Close releases everything. A file that was only read has no error to report.
func (f *File) Close() {
	if f.filtered != nil {
		_ = f.filtered.Close()
	}
	f.mapped.close()
	f.random.close()
	switch {
	case f.path == "":
	case f.stream != nil:
		_ = f.stream.Close()
	default:
		f.handle.close()
	}
	*f = File{}
}
