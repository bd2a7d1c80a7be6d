package output

import (
	"sync"
	"sync/atomic"
)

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
	q := new(Sequence)
	q.Reset(out)
	var taking sync.Mutex
	exhausted := false
	take := func() (task T, s *Slot) {
		taking.Lock()
		defer taking.Unlock()
		if exhausted {
			return task, nil
		}
		task, ok := next()
		if !ok {
			exhausted = true
			return task, nil
		}
		return task, q.Open()
	}
	var running atomic.Int32
	running.Store(int32(threads))
	ended := make(chan error, threads)
	for range threads {
		go func() {
			var work func(T, Writer) error
			var err error
			for err == nil {
				task, s := take()
				err = q.Err()
				if s == nil || err != nil {
					break
				}
				if work == nil {
					work = newWorker()
				}
				err = s.Close(work(task, s))
			}
			if running.Add(-1) == 0 || err != nil {
				ended <- q.Err()
			}
		}()
	}
	return <-ended
}
