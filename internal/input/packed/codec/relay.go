package codec

import (
	"cmp"
	"io"
	"io/fs"
	"sync/atomic"
)

const (
	// maxWorkers bounds the pieces in memory, at a speed that already matches
	// a search of their output.
	maxWorkers = 4
	// maxAhead is the memory beyond which there are no more than two.
	maxAhead = 128 << 20
	// maxPiece admits what 7-Zip gives a thread with a 16 MiB dictionary.
	maxPiece = 96 << 20
)

// A piece is a part of a stream that can be decoded without the parts before it.
type piece interface {
	// Read yields the same bytes and error however often advance was called.
	io.Reader
	// detached reports whether the piece holds all of its input. If not, it
	// reads from the stream, which cannot be cut further until it has ended.
	detached() bool
	// advance decodes some more of a detached piece into the piece's own memory,
	// before the first Read. It reports whether it can be called again.
	advance() bool
	// recycle follows the last Read.
	recycle()
}

// A relay reads the pieces of a stream in order. Its caller decodes the first
// in line, while goroutines advance those behind it. They never wait for
// anything, so a relay that is abandoned leaves none behind.
type relay struct {
	kit *Kit
	// cut returns the next piece, or the error that follows the last one.
	cut func() (piece, error)
	err error // from cut

	queue     []*leg
	depth     int   // how long the queue may grow
	pieceCost int64 // the memory allowed for each
}

// A leg is a piece in a relay's queue.
type leg struct {
	piece
	stop     atomic.Bool
	done     chan struct{} // nil unless a goroutine has the piece
	panicked any
}

func (k *Kit) newRelay(cut func() (piece, error)) *relay {
	k.relay = &relay{kit: k, cut: cut, depth: 1}
	return k.relay
}

// share asks for the threads and the memory to hold several pieces of up to
// cost bytes. Until it succeeds, a piece is cut only when it is to be read.
func (r *relay) share(cost int64) bool {
	if cost <= r.pieceCost {
		return true
	}
	if r.kit.Threads == nil || cost > maxPiece {
		return false
	}
	cost |= 1<<20 - 1 // so that pieces of about one size need not ask again
	depth := min(r.kit.Threads(), maxWorkers, max(int(maxAhead/cost), 2))
	if depth < 2 || !r.kit.Limits.Borrow(int64(depth)*cost) {
		return false
	}
	r.depth, r.pieceCost = depth, cost
	return true
}

func (r *relay) Read(p []byte) (int, error) {
	r.fill()
	if len(r.queue) == 0 {
		r.abandon()
		return 0, r.err
	}
	first := r.queue[0]
	first.takeOver()
	n, err := first.Read(p)
	switch {
	case IsEOF(err):
		first.recycle()
		r.queue[0] = nil
		r.queue, err = r.queue[1:], nil
	case err != nil:
		r.abandon()
		r.err = err
	}
	return n, err
}

func (r *relay) fill() {
	for r.err == nil && len(r.queue) < r.depth {
		if len(r.queue) > 0 && !r.queue[len(r.queue)-1].detached() {
			return
		}
		next := new(leg)
		next.piece, r.err = r.cut()
		if r.err != nil {
			return
		}
		if len(r.queue) > 0 && next.detached() {
			next.done = make(chan struct{})
			go next.run()
		}
		r.queue = append(r.queue, next)
	}
}

// abandon stops the goroutines, and gives back what share took.
func (r *relay) abandon() {
	for _, l := range r.queue {
		l.stop.Store(true)
	}
	if r.pieceCost > 0 {
		r.kit.Limits.Borrow(0)
	}
	r.queue, r.pieceCost, r.err = nil, 0, cmp.Or(r.err, fs.ErrClosed)
}

func (l *leg) run() {
	defer close(l.done)
	defer func() { l.panicked = recover() }()
	for more := true; more && !l.stop.Load(); {
		more = l.advance()
	}
}

// takeOver gets the piece back from its goroutine, as far as that has got.
func (l *leg) takeOver() {
	if l.done == nil {
		return
	}
	l.stop.Store(true)
	<-l.done
	l.done = nil
	if l.panicked != nil {
		panic(l.panicked) // where the kit's owner contains a decoder's panics
	}
}

// spares keeps the memory of finished pieces for later ones.
type spares[T any] []*T

func (s *spares[T]) take() *T {
	n := len(*s) - 1
	if n < 0 {
		return new(T)
	}
	spare := (*s)[n]
	(*s)[n] = nil
	*s = (*s)[:n]
	return spare
}

func (s *spares[T]) put(spare *T) { *s = append(*s, spare) }
