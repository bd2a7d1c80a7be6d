package scan

import (
	"math/bits"
	"sync/atomic"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
)

// stride is how many blocks' worth of memory a worker takes at a time. At 2 MiB,
// workers fault in different page tables and seldom meet at the pipeline's lock.
const stride = 8

// Where hits are dense, blocks shrink until about cachedHits are in each, so that
// they and their lines are still in cache when they are committed.
const (
	cachedHits = 4096
	maxShrink  = 6
)

// afterSkim is how much shorter the step is that gets past what stopped a skim.
const afterSkim = 32

// memoryFeed cuts Input.Data. A worker does not wait to learn where the block
// before its own ended, and in which encoding: it guesses, and a block whose
// guess turns out wrong is done again when its turn comes.
type memoryFeed struct {
	job    *job
	at     int // where the next block is meant to start
	size   int
	shrink atomic.Int32 // blocks are this many halvings smaller, because hits are dense
	limit  int
}

// searchMemory searches as much of Input.Data as can be without what follows it.
func (j *job) searchMemory(w *worker) {
	data, size := j.in.Data, j.opts.BlockSize
	// The first block finds the encoding that the others will guess at.
	f := &w.memory
	j.head.Bytes = data[:min(len(data), match.HeadLen)]
	f.job, f.at, f.size, f.limit = j, 0, size, min(size, len(data))
	f.shrink.Store(0)
	j.run(w, f, 1)
	if j.done || j.state.Offset() == 0 || f.limit == len(data) {
		return
	}
	threads := max(min(j.in.Threads, len(data)/size/2), 1)
	f.size, f.limit = size*max(min(stride, len(data)/size/threads/4), 1), len(data)
	j.run(w, f, threads)
}

func (f *memoryFeed) next(b *block, latest decode.State) bool {
	if f.at >= f.limit {
		return false
	}
	b.window, b.from, b.start = f.job.in.Data, latest, f.at
	b.origin = match.Origin{Head: f.job.head, Window: b.window}
	// Blocks end on multiples of their size, as pages and page tables do.
	size := max(f.size>>f.shrink.Load(), 1)
	f.at += min(size-f.at%size, f.limit-f.at)
	b.goal = f.at
	return true
}

func (f *memoryFeed) search(w *worker, b *block) {
	if b.from.Offset() < int64(b.start) {
		b.from = w.splitter.Guess(b.window, b.start, b.from)
	}
	b.to = b.from
	f.extend(w, b)
}

// extend splits and searches from b.to on, a cache's worth at a time, until it
// reaches the goal or has as many hits as it can keep.
func (f *memoryFeed) extend(w *worker, b *block) {
	end := decode.EOF
	if f.job.in.Reader != nil {
		end = decode.More
	}
	for room := true; room && b.to.Offset() < int64(b.goal); {
		at, step := int(b.to.Offset()), w.opts.BlockSize
		// Skimming spares a second pass over memory; a small input is in cache already.
		if len(b.window) > 2*step && b.goal-at > step/afterSkim && f.job.in.Trace == nil && w.skim(b, min(b.goal-at, step)) {
			if int(b.to.Offset())-at > step-step/afterSkim {
				continue
			}
			step = max(step/afterSkim, 1)
		}
		at = int(b.to.Offset())
		var to decode.State
		b.runs, to = w.splitter.Split(b.runs[:0], b.window[at:], b.to, min(b.goal-at, step), end)
		if to.Offset() == int64(at) {
			return
		}
		room = w.searchRuns(b)
		w.check(b, int64(at), to.Offset(), b.runs)
		b.to = to
	}
}

func (f *memoryFeed) settle(b *block) {
	j, w := f.job, f.job.worker
	if found := int64(max(len(b.hits), len(b.spans))) * int64(f.size) / int64(b.goal-b.start); j.opts.MaxCount > maxHits {
		f.shrink.Store(int32(min(bits.Len64(uint64(found/cachedHits)), maxShrink)))
	}
	// After a fault the block is done again in small steps, to keep what came before it.
	if b.from == j.state && b.err == nil {
		j.commitParts(b)
	}
	for b.err = nil; !j.done && j.state.Offset() < int64(b.goal); {
		before, goal := j.state, b.goal
		b.parts, b.hits, b.spans, b.to = b.parts[:0], b.hits[:0], b.spans[:0], before
		b.catch = match.Catch{}
		b.goal = min(goal, int(before.Offset())+w.opts.BlockSize)
		f.extend(w, b)
		if b.goal = goal; b.to == before {
			return
		}
		j.commitParts(b)
	}
}

func (f *memoryFeed) interrupt() {}
