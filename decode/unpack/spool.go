package unpack

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

const (
	// spoolMemory keeps the usual nested jar or document off the disk, while
	// several threads that each hold one stay within a small heap.
	spoolMemory = 4 << 20
	// spoolChunk is the size of the reads that fill a spool.
	spoolChunk = 32 << 10
)

// A spool gives random access to a stream, by copying it to memory and, if
// it is large, to a temporary file that has no name.
type spool struct {
	limit int64
	size  int64

	mu     sync.RWMutex
	memory []byte
	file   *os.File
	closed bool
}

// fill copies r to its end. If r fails, that is returned as cut, and what
// came before can be read.
func (s *spool) fill(r io.Reader) (cut, err error) {
	chunk := make([]byte, spoolChunk)
	for cut == nil {
		var n int
		n, cut = r.Read(chunk)
		if int64(n) > s.limit-s.size {
			return nil, exceeded(ErrMaxSpool, "archive must be spooled and is larger than %d bytes", s.limit)
		}
		if err := s.write(chunk[:n]); err != nil {
			return nil, fmt.Errorf("cannot spool: %w", err)
		}
	}
	if codec.IsEOF(cut) {
		return nil, nil
	}
	return cut, nil
}

func (s *spool) write(p []byte) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return codec.ErrClosed
	}
	s.size += int64(len(p))
	if s.file == nil {
		s.memory = append(s.memory, p...)
		if s.size <= spoolMemory {
			return nil
		}
		if s.file, err = createSpoolFile(); err != nil {
			return err
		}
		p, s.memory = s.memory, nil
	}
	_, err = s.file.Write(p)
	return err
}

func (s *spool) ReadAt(p []byte, offset int64) (int, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	switch {
	case s.closed:
		return 0, codec.ErrClosed
	case s.file != nil:
		return s.file.ReadAt(p, offset)
	}
	return bytes.NewReader(s.memory).ReadAt(p, offset)
}

func (s *spool) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file != nil {
		_ = s.file.Close() // its contents are of no further use
	}
	s.memory, s.file, s.closed = nil, nil, true
}
