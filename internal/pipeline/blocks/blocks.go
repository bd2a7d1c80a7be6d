// Package blocks runs a job over a sequence of blocks on several goroutines,
// keeping in order only the steps that need it. It knows nothing of text.
package blocks

import "sync"

// A Job says what is done to each block of type B, in four steps. W is the
// scratch space of one goroutine.
type Job[W, B any] interface {
	// Next starts the following block in b, or reports false at the end. Calls
	// do not overlap.
	Next(b *B) bool
	// Map does the work that needs no other block. Calls overlap.
	Map(w W, b *B)
	// Commit does the work that needs order. Calls come one at a time, in order.
	Commit(w W, b *B) Verdict
	// Finish follows each Commit. Calls start in order, and overlap, so one may
	// wait for those before it. An error ends the job.
	Finish(w W, b *B) error
	// Interrupt makes a call of Next that is waiting, or any later one, return.
	Interrupt()
}

// A Verdict says what follows a Commit.
type Verdict uint8

// The verdicts.
const (
	Continue Verdict = iota // the next block is committed
	Repeat                  // this one is committed again, once it is finished
	Stop                    // no more are
)

// slack is how many blocks may wait beyond two for each worker: enough for the
// others to go on while one writes output or gives mapped pages back.
const slack = 6

// RingSize returns how many blocks keep the given number of workers busy.
func RingSize(workers int) int {
	if workers == 1 {
		return 1
	}
	return 2*workers + slack
}

// Run carries out job with a goroutine for each worker, the first being the
// caller's. It reuses the blocks of ring, and returns the first error of Finish.
func Run[W, B any](job Job[W, B], workers []W, ring []B) error {
	if len(workers) == 1 {
		return runAlone(job, workers[0], &ring[0])
	}
	q := &queue[W, B]{job: job, ring: ring, stages: make([]stage, len(ring))}
	q.changed.L = &q.mu
	var running sync.WaitGroup
	for _, w := range workers[1:] {
		running.Go(func() { q.work(w) })
	}
	q.work(workers[0])
	running.Wait()
	return q.err
}

func runAlone[W, B any](job Job[W, B], w W, b *B) error {
	for verdict := Continue; verdict != Stop; {
		if verdict == Continue {
			if !job.Next(b) {
				break
			}
			job.Map(w, b)
		}
		verdict = job.Commit(w, b)
		if err := job.Finish(w, b); err != nil {
			return err
		}
	}
	return nil
}

type stage uint8

const (
	free stage = iota
	busy
	mapped
)

// A queue hands out the steps. A worker takes the latest step that is ready, so
// that it mostly sees one block through while that is in its cache, and sleeps
// only if there is no step at all.
type queue[W, B any] struct {
	job  Job[W, B]
	ring []B

	mu      sync.Mutex
	changed sync.Cond
	stages  []stage
	// How many blocks have been started, committed, and given to Finish.
	started, committed, finishing int

	starting, committing bool // a worker is in Next, or in Commit
	repeating            bool // the last block committed is to be so again
	exhausted, stopped   bool
	err                  error
}

func (q *queue[W, B]) work(w W) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for {
		mayCommit := !q.stopped && !q.committing && !q.repeating
		switch {
		case mayCommit && q.committed < q.started && q.stages[q.committed%len(q.ring)] == mapped:
			q.commit(w)
		case q.finishing < q.committed:
			q.finish(w)
		case !q.stopped && !q.exhausted && !q.starting && q.stages[q.started%len(q.ring)] == free:
			q.start(w)
		case q.stopped || mayCommit && q.exhausted && q.committed == q.started:
			return
		default:
			q.changed.Wait()
			continue
		}
		q.changed.Broadcast()
	}
}

// The three steps are called with the lock, and let go of it meanwhile.

func (q *queue[W, B]) start(w W) {
	i := q.started % len(q.ring)
	q.starting = true
	q.mu.Unlock()
	more := q.job.Next(&q.ring[i])
	q.mu.Lock()
	q.starting, q.exhausted = false, !more
	if !more {
		return
	}
	q.stages[i] = busy
	q.started++
	q.mu.Unlock()
	q.changed.Signal()
	q.job.Map(w, &q.ring[i])
	q.mu.Lock()
	q.stages[i] = mapped
}

func (q *queue[W, B]) commit(w W) {
	i := q.committed % len(q.ring)
	q.committing, q.stages[i] = true, busy
	q.mu.Unlock()
	verdict := q.job.Commit(w, &q.ring[i])
	q.mu.Lock()
	q.committing, q.repeating = false, verdict == Repeat
	q.committed++
	if verdict == Stop {
		q.stop()
	}
}

func (q *queue[W, B]) finish(w W) {
	i := q.finishing % len(q.ring)
	q.finishing++
	repeat := q.repeating && q.finishing == q.committed
	q.mu.Unlock()
	err := q.job.Finish(w, &q.ring[i])
	q.mu.Lock()
	q.stages[i] = free
	if repeat {
		q.stages[i], q.repeating = mapped, false
		q.committed--
		q.finishing--
	}
	if err != nil && q.err == nil {
		q.err = err
		q.stop()
	}
}

func (q *queue[W, B]) stop() {
	q.stopped = true
	q.job.Interrupt()
}
