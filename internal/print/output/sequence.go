package output

import (
	"errors"
	"sync"
)

const (
	// maxWaiting bounds the bytes that slots hold while it is not their turn.
	maxWaiting = 4 << 20
	// maxAhead bounds how many slots may be open or waiting. It is large, so that
	// small files keep the other workers busy beside a large one.
	maxAhead = 512
	// worthKeeping is the least output for which a slot keeps a whole buffer
	// rather than a copy.
	worthKeeping = 8 << 10
)

// ErrStop is what a task returns to end the sequence after its own output.
var ErrStop = errors.New("stopped")

// A Sequence passes what is written to its slots on to one Writer, in the order
// in which the slots were opened. The first error, in that order, ends it.
type Sequence struct {
	out Writer

	mu         sync.Mutex
	changed    sync.Cond
	head, tail *Slot // the oldest slot in use, and the newest
	free       *Slot
	inUse      int
	waiting    int // bytes held in slots
	draining   bool
	err        error
}

// Reset starts the sequence afresh. All its slots must have been closed.
func (q *Sequence) Reset(out Writer) {
	q.out, q.changed.L = out, &q.mu
	q.head, q.tail, q.inUse, q.waiting, q.err = nil, nil, 0, 0, nil
}

// A Slot is the Writer of one task.
type Slot struct {
	sequence *Sequence
	next     *Slot
	leading  bool // it writes straight through
	closed   bool
	err      error
	held     []event
	copies   []byte
	size     int // its share of the bytes waiting
}

// An event is a call that is held back. Its argument is a buffer that was sent,
// or else the next n bytes of the slot's copies.
type event struct {
	kind   kind
	n      int
	buffer []byte
}

type kind uint8

const (
	write kind = iota
	send
	message
	group
	flush
)

// Open returns a slot after all the others, as soon as there is room for one.
func (q *Sequence) Open() *Slot {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.inUse == maxAhead && q.err == nil {
		q.changed.Wait()
	}
	s := q.free
	if s == nil {
		s = new(Slot)
	}
	q.free = s.next
	*s = Slot{sequence: q, held: s.held[:0], copies: s.copies[:0]}
	if q.head == nil {
		q.head = s
	} else {
		q.tail.next = s
	}
	q.tail = s
	q.inUse++
	return s
}

// Close ends the slot's task with err, and writes out the closed slots that have
// their turn. It returns the error that has ended the sequence, if one has.
func (s *Slot) Close(err error) error {
	q := s.sequence
	q.mu.Lock()
	defer q.mu.Unlock()
	s.closed, s.err = true, err
	if q.draining {
		return q.err
	}
	q.draining = true
	for q.err == nil && q.head != nil && q.head.closed {
		s = q.head
		err := s.replay()
		if err == nil {
			err = s.err
		}
		q.err, q.head = err, s.next
		s.next, q.free = q.free, s
		q.inUse--
		q.changed.Broadcast()
	}
	q.draining = false
	return q.err
}

// Err returns the error that has ended the sequence, if one has.
func (q *Sequence) Err() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.err
}

// replay makes the calls that the head slot has held back. It is called with the
// lock, and lets go of it meanwhile: a slow reader must not block the other tasks.
func (s *Slot) replay() (err error) {
	if len(s.held) == 0 {
		return nil
	}
	q, rest := s.sequence, s.copies
	q.mu.Unlock()
	for _, e := range s.held {
		switch {
		case err != nil:
		case e.kind == send:
			e.buffer, err = q.out.Send(e.buffer)
			Recycle(e.buffer)
		default:
			err = q.pass(e.kind, rest[:e.n])
		}
		rest = rest[e.n:]
	}
	q.mu.Lock()
	q.waiting -= s.size
	clear(s.held)
	s.held, s.copies, s.size = s.held[:0], s.copies[:0], 0
	if cap(s.copies) > 2*worthKeeping {
		s.copies = nil
	}
	q.changed.Broadcast()
	return err
}

func (q *Sequence) pass(k kind, p []byte) error {
	switch k {
	case group:
		return q.out.Group(p)
	case flush:
		return q.out.Flush()
	case message:
		q.out.Message(string(p))
		return nil
	}
	return q.out.Write(p)
}

// hold keeps a call back, and reports true, unless the slot has its turn. If the
// call takes more room than there is, it waits for either.
func (s *Slot) hold(e event, copied []byte, size int) (held bool, err error) {
	if s.leading {
		return false, nil
	}
	q := s.sequence
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.head != s && q.err == nil && q.waiting+size > maxWaiting {
		q.changed.Wait()
	}
	switch {
	case q.err != nil:
		return false, ErrStop
	case q.head == s:
		s.leading = true
		return false, s.replay()
	}
	s.held, s.copies = append(s.held, e), append(s.copies, copied...)
	s.size += size
	q.waiting += size
	return true, nil
}

// eventSize is about the memory of an event.
const eventSize = 40

func (s *Slot) call(k kind, p []byte) error {
	held, err := s.hold(event{kind: k, n: len(p)}, p, max(len(p), eventSize))
	if held || err != nil {
		return err
	}
	return s.sequence.pass(k, p)
}

// Write implements Writer.
func (s *Slot) Write(p []byte) error { return s.call(write, p) }

// Send implements Writer.
func (s *Slot) Send(buffer []byte) ([]byte, error) {
	if len(buffer) < worthKeeping {
		return buffer[:0], s.Write(buffer)
	}
	if s.topUp(buffer) {
		return buffer[:0], nil
	}
	held, err := s.hold(event{kind: send, buffer: buffer}, nil, cap(buffer))
	switch {
	case held:
		return NewBuffer(), nil
	case err != nil:
		return buffer[:0], err
	}
	return s.sequence.out.Send(buffer)
}

// topUp copies p into the buffer that was held last, if there is room and the slot must
// still wait. Buffers that are mostly empty would soon use up what may wait.
func (s *Slot) topUp(p []byte) bool {
	if len(s.held) == 0 {
		return false
	}
	last, q := &s.held[len(s.held)-1], s.sequence
	q.mu.Lock()
	waits := q.head != s && q.err == nil
	q.mu.Unlock()
	if !waits || len(p) > cap(last.buffer)-len(last.buffer) {
		return false
	}
	last.buffer = append(last.buffer, p...)
	return true
}

// Group implements Writer.
func (s *Slot) Group(separator []byte) error { return s.call(group, separator) }

// Message implements Writer. It drops an error, which the task's next call meets again.
func (s *Slot) Message(line string) { _ = s.call(message, []byte(line)) }

// Flush implements Writer.
func (s *Slot) Flush() error { return s.call(flush, nil) }

// Lead implements Writer.
func (s *Slot) Lead() error {
	if _, err := s.hold(event{}, nil, maxWaiting+1); err != nil {
		return err
	}
	return s.sequence.out.Lead()
}
