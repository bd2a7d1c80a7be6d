package output

import (
	"errors"
	"sync"
)

const (
	// maxWaiting bounds the bytes that tasks hold while it is not their turn.
	maxWaiting = 4 << 20
	// maxAhead bounds how many tasks may be done ahead of the oldest. It is
	// large, so that small files keep the other workers busy beside a large one.
	maxAhead = 512
)

// ErrStop is what a task returns to end the sequence after its own output.
var ErrStop = errors.New("stopped")

// Ordered runs the tasks that next yields on up to threads goroutines, and
// passes their output to out in the order of the tasks. Each goroutine gets its
// function from newWorker. Calls of next do not overlap.
//
// The first error, in that order, ends the sequence and is returned at once.
// Later tasks may then still be running, but their output goes nowhere.
func Ordered[T any](out Writer, threads int, next func() (T, bool), newWorker func() func(T, Writer) error) error {
	if threads <= 1 {
		work := newWorker()
		for task, ok := next(); ok; task, ok = next() {
			if err := work(task, out); err != nil {
				return err
			}
		}
		return nil
	}
	q := &queue{out: out, ended: make(chan struct{})}
	q.changed.L = &q.mu
	var taking sync.Mutex
	take := func() (task T, s *slot) {
		taking.Lock()
		defer taking.Unlock()
		task, ok := next()
		return task, q.add(ok)
	}
	for range threads {
		go func() {
			var work func(T, Writer) error
			for task, s := take(); s != nil; task, s = take() {
				if work == nil {
					work = newWorker()
				}
				q.finish(s, work(task, s))
			}
		}()
	}
	<-q.ended
	return q.err
}

// A queue holds the slots of the tasks that are under way or wait for their turn.
type queue struct {
	out   Writer
	ended chan struct{}

	mu         sync.Mutex
	changed    sync.Cond
	slots      [maxAhead]slot
	head, tail int // the oldest slot in use, and the next free one
	waiting    int // bytes held in slots
	draining   bool
	full, over bool // no task is left to start; the sequence has ended
	err        error
}

// A slot is the Writer of one task.
type slot struct {
	queue   *queue
	number  int
	leading bool // it writes straight through
	done    bool
	err     error
	held    []event
	bytes   []byte
}

// An event is a call that is held back. Its argument is the slot's next n bytes.
type event struct {
	kind kind
	n    int
}

type kind uint8

const (
	write kind = iota
	message
	group
)

// add returns a slot for a new task, or nil if there is none or it is too late.
func (q *queue) add(more bool) *slot {
	q.mu.Lock()
	defer q.mu.Unlock()
	for more && q.tail-q.head == maxAhead && !q.over {
		q.changed.Wait()
	}
	if q.full = q.full || !more; q.full || q.over {
		q.endIfEmpty()
		return nil
	}
	s := &q.slots[q.tail%maxAhead]
	*s = slot{queue: q, number: q.tail}
	q.tail++
	return s
}

func (q *queue) endIfEmpty() {
	if !q.over && (q.err != nil || q.full && q.head == q.tail) {
		q.over = true
		close(q.ended)
	}
}

// finish notes that a task is done, and writes out the finished tasks at the head.
func (q *queue) finish(s *slot, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if s.done, s.err = true, err; q.draining {
		return
	}
	q.draining = true
	for !q.over && q.head < q.tail {
		if s = &q.slots[q.head%maxAhead]; !s.done {
			break
		}
		if q.err = s.replay(); q.err == nil {
			q.err = s.err
		}
		q.head++
		q.endIfEmpty()
		q.changed.Broadcast()
	}
	q.draining = false
}

// replay makes the calls that the head slot has held back. It is called with the
// lock, and lets go of it meanwhile: a slow reader must not block the other tasks.
func (s *slot) replay() (err error) {
	if len(s.held) == 0 {
		return nil
	}
	q, rest := s.queue, s.bytes
	q.mu.Unlock()
	for _, e := range s.held {
		if err == nil {
			err = q.pass(e.kind, rest[:e.n])
		}
		rest = rest[e.n:]
	}
	q.mu.Lock()
	q.waiting -= len(s.bytes)
	s.held, s.bytes = nil, nil
	return err
}

func (q *queue) pass(k kind, p []byte) error {
	switch k {
	case group:
		return q.out.Group(p)
	case message:
		q.out.Message(string(p))
		return nil
	}
	return q.out.Write(p)
}

// lead makes the slot write straight through if it is the head. If wait says
// so, given the bytes now waiting, it waits for that.
func (s *slot) lead(wait func(waiting int) bool) error {
	q := s.queue
	for q.head != s.number && !q.over && wait(q.waiting) {
		q.changed.Wait()
	}
	if q.over {
		return ErrStop
	}
	if s.leading = q.head == s.number; s.leading {
		return s.replay()
	}
	return nil
}

func (s *slot) send(k kind, p []byte) error {
	q := s.queue
	if !s.leading {
		q.mu.Lock()
		err := s.lead(func(waiting int) bool { return waiting+len(p) > maxWaiting })
		if err == nil && !s.leading {
			s.held, s.bytes = append(s.held, event{k, len(p)}), append(s.bytes, p...)
			q.waiting += len(p)
		}
		q.mu.Unlock()
		if err != nil || !s.leading {
			return err
		}
	}
	return q.pass(k, p)
}

func (s *slot) Write(p []byte) error { return s.send(write, p) }

func (s *slot) Group(separator []byte) error { return s.send(group, separator) }

// Message drops an error, which the task's next call meets again.
func (s *slot) Message(line string) { _ = s.send(message, []byte(line)) }

func (s *slot) Flush() error {
	if !s.leading {
		return nil
	}
	return s.queue.out.Flush()
}

func (s *slot) Lead() error {
	if !s.leading {
		s.queue.mu.Lock()
		err := s.lead(func(int) bool { return true })
		s.queue.mu.Unlock()
		if err != nil {
			return err
		}
	}
	return s.queue.out.Lead()
}
