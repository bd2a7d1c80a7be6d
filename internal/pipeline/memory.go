package pipeline

import (
	"math/bits"
	"sync"

	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/input/fault"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/text/window"
)

// stride is how many blocks' worth of memory a worker takes at a time. At 2 MiB,
// workers fault in different page tables and seldom meet at the queue's lock.
const stride = 8

// Where much is shown, blocks shrink until about cachedLines are in each, so that
// the lines are still in cache when they are printed.
const (
	cachedLines = 256
	maxShrink   = 3
)

// A batch takes no more of its block once it has this many parts or groups, and
// blocks shrink so that they seldom do. The rest is searched when it is committed.
const (
	maxParts  = 4096
	maxGroups = 1 << 15
	minBlock  = 6 // halvings of the stride, at most
)

// memoryFeed cuts Input.Data. A worker does not wait to learn where the block
// before its own ended, and in which encoding: it guesses, and a block whose
// guess turns out wrong is done again when its turn comes.
type memoryFeed struct {
	job   *job
	at    int // where the next block is meant to start
	size  int
	limit int

	mu     sync.Mutex   // for what confirm tells next:
	latest detect.State // after the last block
	shrink int          // blocks are this many halvings smaller
}

// lookAhead is what detection needs beyond a block to take its lines in bulk. The
// answer is the same with less, but each line is then decided on its own.
const lookAhead = 34 << 10

// searchMemory searches Input.Data up to limit, as far as that can be done
// without what follows Data.
func (j *job) searchMemory(w *worker, limit int) {
	data, size := j.in.Data, j.blockSize
	j.head.Bytes = data[:min(len(data), window.HeadLen)]
	j.head.Lend(data, j.in.Refresh == nil)
	if j.cutsSample() {
		return
	}
	// The first block finds the encoding that the others will guess at.
	f := &w.memory
	*f = memoryFeed{job: j, at: int(j.state.Offset()), latest: j.state, size: size, limit: min(size, limit)}
	j.run(w, f, 1)
	if j.over() || j.state.Offset() == 0 || f.limit == limit {
		return
	}
	j.skipToRange(f)
	rest := int(max(min(int64(limit), j.in.within().End)-int64(f.at), 0))
	threads := max(min(j.in.Threads, rest/size/2), 1)
	f.size, f.limit = size*max(min(stride, rest/size/threads/4), 1), limit
	if !j.over() {
		j.run(w, f, threads)
	}
}

// cutsSample reports whether Data ends inside the sample from which code pages are told,
// so that its search has to wait for what follows.
func (j *job) cutsSample() bool {
	const mapped = 1 << 20 // more than this is the whole file
	data := j.in.Data
	if j.in.Reader == nil || len(data) > mapped || !j.readsPages {
		return false
	}
	var whole bool
	j.err = fault.Guard(func() {
		tail := data[max(len(data)-window.HeadLen, 0):]
		whole = codepage.ASCIIPrefix(tail) == len(tail) || j.head.Offer(data, 0, true)
	})
	return !whole
}

func (f *memoryFeed) next(b *block) bool {
	if f.at >= f.limit {
		return false
	}
	f.mu.Lock()
	from, size := f.latest, max(f.size>>f.shrink, 1)
	f.mu.Unlock()
	b.origin, b.mapped = window.Origin{Head: f.job.head, Window: f.job.in.Data}, true
	b.from, b.start = from, f.at
	// Blocks end on multiples of their size, as pages and page tables do.
	f.at += min(size-f.at%size, f.limit-f.at)
	b.goal = f.at
	return true
}

func (f *memoryFeed) search(w *worker, b *block) {
	if b.from.Offset() < int64(b.start) {
		b.from = w.splitter.Guess(b.origin.Window, b.start, b.from)
	}
	b.to = b.from
	f.extend(w, b, b.goal)
}

// extend splits and searches from b.to on, a cache's worth at a time, until it
// reaches the goal or has as much as it can use.
func (f *memoryFeed) extend(w *worker, b *block, goal int) {
	for b.to.Offset() < int64(goal) && !w.hasEnough(b) {
		if !f.split(w, b, min(goal-int(b.to.Offset()), w.blockSize)) {
			return
		}
	}
}

// hasEnough reports whether b's batch is full, or holds all that can be selected.
func (w *worker) hasEnough(b *block) bool {
	parts, groups := b.batch.Size()
	return parts >= maxParts || groups >= maxGroups || int64(b.batch.Selected()) >= w.query.MaxCount
}

// split detects and searches about the next n bytes, and reports false if it
// cannot without what follows Data.
func (f *memoryFeed) split(w *worker, b *block, n int) bool {
	from, end := b.to, detect.EOF
	if f.job.in.Reader != nil {
		end = detect.More
	}
	b.runs, b.to = f.job.split(b.runs[:0], b.origin.Window[from.Offset():], from, n, end)
	if b.to.Offset() == from.Offset() {
		b.to = from
		return false
	}
	w.searchRuns(b, b.runs, from, b.to)
	return true
}

func (f *memoryFeed) confirm(w *worker, b *block) (more bool) {
	state, stuck := f.job.state, false
	// A block is done again in small steps, so that a fault keeps what came before it.
	if b.from != state || b.fault != nil || b.confirmed {
		b.clear()
		b.from, b.to = state, state
		f.extend(w, b, int(min(int64(b.goal), state.Offset()+int64(w.blockSize))))
		stuck = b.to == state
	}
	b.confirmed = true
	f.mu.Lock()
	f.latest = b.to
	if length := b.to.Offset() - b.from.Offset(); length > 0 {
		f.shrink = f.halvings(&b.batch, length)
	}
	f.mu.Unlock()
	return !stuck && b.to.Offset() < int64(b.goal)
}

// halvings returns how much smaller blocks should be in text like that of a
// batch of the given length.
func (f *memoryFeed) halvings(b *records.Batch, length int64) int {
	toHold := func(have, want int) int {
		return bits.Len64(uint64(int64(have) * int64(f.size) / length / int64(want)))
	}
	parts, groups := b.Size()
	n := min(max(toHold(parts, maxParts/2), toHold(groups, maxGroups/2)), minBlock)
	if mode := f.job.query.Mode; mode == records.Lines || mode == records.Offsets {
		n = max(n, min(toHold(b.Selected(), cachedLines), maxShrink))
	}
	return n
}

func (f *memoryFeed) interrupt() {}
