package pipeline

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// headroom is the space before a chunk for what was undecided in the last
	// one: at most a long line, the look-ahead, and the margins of binary data.
	headroom = 64 << 10

	// queuedChunks is how far reading may run ahead of the search.
	queuedChunks = 4
)

// A buffer holds one chunk, for as long as any block points into it.
type buffer struct {
	bytes []byte
	users atomic.Int32
}

var buffers sync.Pool

func newBuffer(size int) *buffer {
	b, ok := buffers.Get().(*buffer)
	if !ok || len(b.bytes) < headroom+size {
		b = &buffer{bytes: make([]byte, headroom+size)}
	}
	b.users.Store(1)
	return b
}

func (b *buffer) retain() *buffer {
	if b != nil {
		b.users.Add(1)
	}
	return b
}

func (b *buffer) release() {
	if b != nil && b.users.Add(-1) == 0 {
		buffers.Put(b)
	}
}

// A chunk is the outcome of reading: some bytes, an error, or both.
type chunk struct {
	buffer *buffer
	n      int
	err    error
}

func (c chunk) data() []byte { return c.buffer.bytes[headroom : headroom+c.n] }

var (
	errStalled     = errors.New("the input has stalled")
	errInterrupted = errors.New("the search has ended")
)

// A chunkSource reads chunks on demand or, after readAhead, on a goroutine of
// its own, so that decompression and waiting overlap the search.
type chunkSource struct {
	in    Input
	size  int
	queue chan chunk // nil until readAhead
	stop  chan struct{}
	once  sync.Once
	timer *time.Timer
}

func newChunkSource(in Input, size int) *chunkSource {
	s := &chunkSource{in: in, size: size}
	if in.Live {
		s.readAhead()
	}
	return s
}

// read fills a buffer, or from a live input takes what has arrived.
func (s *chunkSource) read() chunk {
	const maxEmptyReads = 100 // as in package bufio
	c := chunk{buffer: newBuffer(s.size)}
	for empty := 0; c.n < s.size && c.err == nil && (c.n == 0 || !s.in.Live); {
		var n int
		n, c.err = s.in.Reader.Read(c.buffer.bytes[headroom+c.n : headroom+s.size])
		c.n += n
		empty++
		if n > 0 {
			empty = 0
		}
		if empty == maxEmptyReads && c.err == nil {
			c.err = io.ErrNoProgress
		}
	}
	return c
}

func (s *chunkSource) readAhead() {
	if s.queue != nil || !s.in.Live && s.in.Threads <= 1 {
		return
	}
	s.queue, s.stop = make(chan chunk, queuedChunks), make(chan struct{})
	go func() {
		defer close(s.queue)
		for {
			c := s.read()
			select {
			case s.queue <- c:
			case <-s.stop:
				return
			}
			select {
			case <-s.stop:
				return
			default:
			}
			if c.err != nil {
				return
			}
		}
	}()
}

// ready reports whether take would return without waiting.
func (s *chunkSource) ready() bool { return len(s.queue) > 0 }

// take returns the next chunk, or errStalled if there is a deadline and it passes.
func (s *chunkSource) take(deadline time.Time) chunk {
	if s.queue == nil {
		return s.read()
	}
	var late <-chan time.Time
	if !deadline.IsZero() && !s.ready() {
		if s.timer == nil {
			s.timer = time.NewTimer(time.Until(deadline))
		} else {
			s.timer.Reset(time.Until(deadline))
		}
		late = s.timer.C
	}
	select {
	case c, open := <-s.queue:
		if open {
			return c
		}
	case <-late:
		return chunk{err: errStalled}
	case <-s.stop:
	}
	return chunk{err: errInterrupted}
}

func (s *chunkSource) interrupt() {
	if s.stop != nil {
		s.once.Do(func() { close(s.stop) })
	}
}

// close ends the reading. Unless the input is live, no Read is pending afterwards.
func (s *chunkSource) close() {
	s.interrupt()
	if s.queue != nil && !s.in.Live {
		for c := range s.queue {
			c.buffer.release()
		}
	}
}
