package follow

import (
	"bytes"
	"errors"
	"io"
	"time"
)

// markLen is the length of a mark: enough for a line with its time.
const markLen = 256

// A file is one that is being read.
type file struct {
	stream Stream
	path   string // where it was last found
	handle Handle // nil unless it is held open
	seen   Info   // when it was last read to its end
	offset int64  // up to which it has been read
	head   []byte // its marks
	tail   []byte
	ended  bool // its stream has been told so, and has had nothing since

	// Once it has left its name:
	origin *name
	grew   time.Time
	gone   bool // it is no longer among the departed
}

// holds reports whether h has the bytes that have been read of the file, as far as its marks tell.
func (file *file) holds(h io.ReaderAt) (bool, error) {
	if same, err := hasAt(h, file.tail, file.offset-int64(len(file.tail))); !same {
		return false, err
	}
	return hasAt(h, file.head, 0)
}

func hasAt(h io.ReaderAt, mark []byte, offset int64) (bool, error) {
	stored := make([]byte, len(mark))
	n, err := h.ReadAt(stored, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n == len(mark) && bytes.Equal(stored, mark), err
}

// marksOf returns those of the first size bytes of h.
func marksOf(h io.ReaderAt, size int64) (head, tail []byte, err error) {
	n := min(size, markLen)
	head, tail = make([]byte, n), make([]byte, n)
	if _, err = h.ReadAt(head, 0); err == nil {
		_, err = h.ReadAt(tail, size-n)
	}
	return head, tail, err
}

// A source lets an error in reading end the data, and keeps it.
type source struct {
	io.ReaderAt
	err error
	end int64 // where it came
}

func (s *source) ReadAt(p []byte, offset int64) (int, error) {
	n, err := s.ReaderAt.ReadAt(p, offset)
	if n == len(p) {
		return n, nil
	}
	s.err, s.end = err, offset+int64(n)
	return n, io.EOF
}

// advance gives take the bytes of h up to an offset. Its first error is one of reading, after
// which a later call goes on where this one stopped. The second is take's.
func (file *file) advance(h Handle, to int64, take func(*io.SectionReader) error) (unread, err error) {
	if to <= file.offset {
		return nil, nil
	}
	// The marks are read first, so that whatever happens to the file meanwhile shows next time.
	head, tail, unread := marksOf(h, to)
	if unread != nil {
		return unread, nil
	}
	from := &source{ReaderAt: h}
	err = take(io.NewSectionReader(from, file.offset, to-file.offset))
	if from.err != nil {
		to, tail = from.end, nil
	}
	file.offset, file.head, file.tail, file.ended = to, head[:min(int64(len(head)), to)], tail, false
	return from.err, err
}

// readTo is advance for all that info says is there.
func (file *file) readTo(h Handle, info Info) (unread, err error) {
	if unread, err = file.advance(h, info.Size, file.stream.Read); unread == nil {
		file.seen = info
	}
	if errors.Is(unread, io.EOF) { // it has just been truncated, as the next poll will find
		unread = nil
	}
	return unread, err
}

// end tells the stream that no more is expected.
func (file *file) end() error {
	if file == nil || file.ended {
		return nil
	}
	file.ended = true
	return file.stream.End()
}

// open returns a handle for a file, and its Info. It is to be given back with keep.
func (f *follower) open(file *file, path string) (h Handle, info Info, err error) {
	if file != nil && file.handle != nil {
		h, file.handle = file.handle, nil
		f.room++
	} else if h, err = f.system.Open(path); err != nil {
		return nil, info, err
	}
	if info, err = h.Stat(); err != nil {
		h.Close()
	}
	return h, info, err
}

// keep holds h open for file if there is one, and room for it, and otherwise closes it.
func (f *follower) keep(file *file, h Handle) {
	if file == nil || file.handle != nil || f.room == 0 {
		h.Close()
		return
	}
	file.handle = h
	f.room--
}

func (f *follower) release(file *file) {
	if file != nil && file.handle != nil {
		file.handle.Close()
		file.handle = nil
		f.room++
	}
}
