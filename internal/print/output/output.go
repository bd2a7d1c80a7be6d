// Package output owns standard output and standard error. It lets searches run
// in parallel while their results and messages come out in a fixed order.
package output

import (
	"io"

	"github.com/u16find/u16find/internal/shortcut"
)

// A Writer is where one search sends its results and messages.
type Writer interface {
	// Write sends results. It keeps no reference to p.
	Write(p []byte) error
	// Send is Write for a buffer from NewBuffer, which it may keep rather than
	// copy. It returns an empty one to go on with.
	Send(buffer []byte) ([]byte, error)
	// Message sends a line to standard error, after the results so far.
	Message(line string)
	// Group starts a group of lines. Unless it is the first of all, the
	// separator is written.
	Group(separator []byte) error
	// Flush makes the results so far visible, as soon as it is their turn.
	Flush() error
	// Lead waits until everything that comes earlier has been written.
	Lead() error
}

const (
	// bufferSize is a pipe's default capacity: a larger write would only block.
	bufferSize = 64 << 10
	// worthWriting is where a system call costs less than a copy.
	worthWriting = 16 << 10
)

// Streams is the Writer for the process's own streams. After a failed write it
// writes nothing more, and every call returns that error.
type Streams struct {
	stdout, stderr io.Writer
	bulk           io.Writer // stdout, for large writes; nil until the first
	eager          bool
	buffer         []byte
	grouped        bool
	err            error
}

// NewStreams returns a Writer that buffers results, unless eager.
func NewStreams(stdout, stderr io.Writer, eager bool) *Streams {
	return &Streams{stdout: stdout, stderr: stderr, eager: eager}
}

// Write implements Writer.
func (s *Streams) Write(p []byte) error {
	if !s.eager && len(p) < worthWriting && len(s.buffer)+len(p) < bufferSize {
		s.buffer = append(s.buffer, p...)
	} else if s.Flush() == nil && len(p) > 0 {
		s.write(p)
	}
	return s.err
}

func (s *Streams) write(p []byte) {
	to := s.stdout
	if len(p) >= worthWriting && shortcut.On("bulk-output") {
		if s.bulk == nil {
			s.bulk = forBulk(s.stdout)
		}
		to = s.bulk
	}
	_, s.err = to.Write(p)
}

// Send implements Writer.
func (s *Streams) Send(buffer []byte) ([]byte, error) { return buffer[:0], s.Write(buffer) }

// Message implements Writer.
func (s *Streams) Message(line string) {
	if s.Flush() == nil {
		_, _ = io.WriteString(s.stderr, line+"\n") // there is nowhere left to report a failure
	}
}

// Group implements Writer.
func (s *Streams) Group(separator []byte) error {
	if !s.grouped {
		s.grouped = true
		return s.err
	}
	return s.Write(separator)
}

// Flush implements Writer.
func (s *Streams) Flush() error {
	if s.err == nil && len(s.buffer) > 0 {
		s.write(s.buffer)
	}
	s.buffer = s.buffer[:0]
	return s.err
}

// Lead implements Writer.
func (s *Streams) Lead() error { return s.err }
