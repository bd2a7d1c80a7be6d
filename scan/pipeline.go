package scan

import (
	"runtime/debug"
	"sync"

	"github.com/u16find/u16find/decode"
)

// slack is how many blocks may wait beyond two for each worker: enough for the
// others to go on while a commit writes output or gives mapped pages back.
const slack = 6

// A feed cuts an input into blocks.
type feed interface {
	// next starts the following block, or reports false at the end. Calls do
	// not overlap. Latest is the state after the last committed block.
	next(b *block, latest decode.State) bool
	// search fills in b's parts. Calls overlap.
	search(w *worker, b *block)
	// settle commits b, putting it right if need be. Calls come in order.
	settle(b *block)
	// interrupt makes a call of next that is waiting, or any later one, return.
	interrupt()
}

// A pipeline has workers search blocks in parallel and commit them in order.
// Whoever finishes the oldest block commits it, and any that are ready behind
// it, so no worker sleeps unless the ring of blocks is full.
type pipeline struct {
	job  *job
	feed feed

	feeding sync.Mutex // held around feed.next

	mu                 sync.Mutex
	freed              sync.Cond
	ring               []block
	claimed, committed int
	latest             decode.State
	committing         bool
	stopped            bool
}

// run searches all that f yields, on w and threads-1 other workers.
func (j *job) run(w *worker, f feed, threads int) {
	if threads <= 1 {
		for b := &w.block; !j.done; {
			if b.reset(); !f.next(b, j.state) {
				break
			}
			b.guard(func() { f.search(w, b) })
			j.commitBlock(w, f, b)
		}
		return
	}
	p := &pipeline{job: j, feed: f, ring: make([]block, 2*threads+slack), latest: j.state}
	p.freed.L = &p.mu
	others := make([]*worker, threads-1)
	var running sync.WaitGroup
	for i := range others {
		others[i] = j.hire(j.in)
		running.Go(func() { p.work(others[i]) })
	}
	p.work(w)
	running.Wait()
	for _, other := range others {
		j.dismiss(other)
		j.release(other, j.in)
	}
}

func (p *pipeline) work(w *worker) {
	for b := p.claim(); b != nil; b = p.claim() {
		b.guard(func() { p.feed.search(w, b) })
		p.deposit(w, b)
	}
}

// claim returns the next block to search, or nil when there will be none.
func (p *pipeline) claim() *block {
	p.feeding.Lock()
	defer p.feeding.Unlock()
	p.mu.Lock()
	for p.claimed-p.committed == len(p.ring) && !p.stopped {
		p.freed.Wait()
	}
	b, latest, stopped := &p.ring[p.claimed%len(p.ring)], p.latest, p.stopped
	if !stopped {
		b.reset()
		p.claimed++
	}
	p.mu.Unlock()
	if stopped {
		return nil
	}
	if !p.feed.next(b, latest) {
		p.mu.Lock()
		p.claimed--
		p.mu.Unlock()
		return nil
	}
	return b
}

// deposit hands in a searched block, and commits what is ready unless another
// worker is doing so.
func (p *pipeline) deposit(w *worker, b *block) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if b.ready = true; p.committing {
		return
	}
	p.committing = true
	for !p.stopped && p.committed < p.claimed {
		if b = &p.ring[p.committed%len(p.ring)]; !b.ready {
			break
		}
		p.mu.Unlock()
		p.job.commitBlock(w, p.feed, b)
		p.mu.Lock()
		p.committed++
		if p.latest, p.stopped = p.job.state, p.job.done; p.stopped {
			p.feed.interrupt()
		}
		p.freed.Signal()
	}
	p.committing = false
}

// guard runs step, and turns a fault in mapped memory into b.err.
func (b *block) guard(step func()) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if _, fault := cause.(interface{ Addr() uintptr }); fault {
			b.err = ErrFault
		} else if cause != nil {
			panic(cause)
		}
	}()
	step()
}
