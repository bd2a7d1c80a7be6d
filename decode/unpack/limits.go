package unpack

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

const (
	// ratioFloor is how far any input may expand, whatever its size.
	ratioFloor = 1 << 30
	// budgetPatience is how long all decoding must stand still before a
	// waiter concludes that the holders of the budget are waiting for it. A
	// working decoder reports progress every few milliseconds.
	budgetPatience = 250 * time.Millisecond
)

// A lease is one kit's account with the limits.
type lease struct {
	scope *scope
	size  int64 // of the window held
	extra int64 // borrowed besides
}

func (l *lease) Reserve(size int64) error {
	if size == l.size {
		return nil
	}
	// The old window goes back first, so that a waiter holds nothing it can spare.
	budget := &l.scope.unpacker.budget
	budget.release(l.scope, l.size)
	l.size = 0
	if size == 0 {
		return nil
	}
	err := budget.acquire(l.scope, size)
	if err == nil {
		l.size = size
	}
	return err
}

func (l *lease) Expand(n int) error {
	if l.scope.closed.Load() {
		return codec.ErrClosed
	}
	l.scope.unpacker.budget.progress.Add(1)
	return l.scope.meter.check(l.scope.meter.expanded.Add(int64(n)))
}

// meter compares what one input has expanded to with its size.
type meter struct {
	ratio          int64
	size           int64 // zero for a pipe, which is judged by what it has given
	read, expanded atomic.Int64

	once sync.Once
	err  error // one value, however many members and layers meet the limit
}

func (m *meter) check(expanded int64) error {
	if expanded <= ratioFloor || (expanded-1)/m.ratio < max(m.size, m.read.Load()) {
		return nil
	}
	m.once.Do(func() {
		m.err = codec.Final(exceeded(ErrMaxRatio, "input expands to more than %d times its size", m.ratio))
	})
	return m.err
}

// budget shares the memory for windows among all decoders. Whether a window
// is refused depends only on its own input, never on what else is running.
type budget struct {
	limit    int64
	progress atomic.Int64 // changes whenever any input is read or decoded

	mu      sync.Mutex
	used    int64
	changed chan struct{} // closed to wake the waiters; nil if there are none
}

func (b *budget) acquire(s *scope, size int64) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	var nested int64
	for outer := s; outer != nil; outer = outer.parent {
		nested += outer.reserved
	}
	if size > b.limit-nested {
		return exceeded(ErrMaxWindow, "needs %d bytes for its window, more than the limit of %d",
			nested+min(size, math.MaxInt64-nested), b.limit)
	}
	for patient := true; patient && !s.closed.Load() && size > b.limit-b.used; {
		patient = b.wait()
	}
	if s.closed.Load() {
		return codec.ErrClosed
	}
	b.used += size
	s.reserved += size
	return nil
}

// wait unlocks the budget for a while, and reports whether waiting longer
// could help. It cannot when nothing is being decoded: the holders then want
// a nested window themselves, or their callers want this input's results first.
func (b *budget) wait() bool {
	if b.changed == nil {
		b.changed = make(chan struct{})
	}
	changed, before := b.changed, b.progress.Load()
	b.mu.Unlock()
	defer b.mu.Lock()
	select {
	case <-changed:
		return true
	case <-time.After(budgetPatience):
		// Going ahead counts as progress, so that one waiter goes at a time.
		return !b.progress.CompareAndSwap(before, before+1)
	}
}

// release gives back size bytes, or as many as the scope still holds.
func (b *budget) release(s *scope, size int64) {
	if size == 0 {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	size = min(size, s.reserved)
	s.reserved -= size
	b.used -= size
	if b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
}

// releaseAll also wakes a waiter whose scope has just been closed.
func (b *budget) releaseAll(s *scope) {
	b.lend(s, -math.MaxInt64)
	b.release(s, math.MaxInt64)
}
