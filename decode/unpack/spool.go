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
	limit   int64
	size    int64
	refused []byte // what fill had read and could not keep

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
		s.refused = chunk[:n]
		if int64(n) > s.limit-s.size {
			return nil, exceeded(ErrMaxSpool, "archive must be spooled and is larger than %d bytes", s.limit)
		}
		if err := s.write(chunk[:n]); err != nil {
			return nil, fmt.Errorf("cannot spool: %w", err)
		}
	}
	s.refused = nil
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
	if s.file == nil && s.size+int64(len(p)) > spoolMemory {
		err = s.moveToFile()
	}
	switch {
	case err != nil:
	case s.file == nil:
		s.memory = append(s.memory, p...)
	default:
		_, err = s.file.Write(p)
	}
	if err == nil {
		s.size += int64(len(p))
	}
	return err
}

func (s *spool) moveToFile() error {
	file, err := createSpoolFile()
	if err != nil {
		return err
	}
	if _, err := file.Write(s.memory); err != nil {
		_ = file.Close() // the first error stands
		return err
	}
	s.file, s.memory = file, nil
	return nil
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
