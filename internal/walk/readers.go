package walk

import (
	"slices"
	"sync"

	"github.com/u16find/u16find/internal/input/longpath"
)

// A readState says how far the reading of a directory has come. The readers' lock
// guards it.
type readState uint8

const (
	unread readState = iota
	beingRead
	wasRead
)

// maxAhead bounds the directories and entries that wait for the walk to reach them,
// at a few megabytes.
const maxAhead = 16 << 10

// readers read directories ahead of the walk, which takes them in its own order.
type readers struct {
	opts   *Options
	cursor longpath.Cursor // the walk's own

	mu      sync.Mutex
	changed sync.Cond
	waiting []*directory // the last is nearest to the walk, which may have read some itself
	ahead   int
	stopped bool
}

func startReaders(opts *Options) *readers {
	r := &readers{opts: opts}
	r.changed.L = &r.mu
	for range opts.ExtraReaders {
		go func() {
			var cursor longpath.Cursor
			defer cursor.Close()
			r.mu.Lock()
			defer r.mu.Unlock()
			for !r.stopped {
				r.readOrWait(&cursor)
			}
		}()
	}
	return r
}

// stop lets the extra readers go. It does not wait for a slow directory.
func (r *readers) stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
	r.cursor.Close()
	r.changed.Broadcast()
}

// take returns the children of d, and forgets them.
func (r *readers) take(d *directory) []child {
	r.mu.Lock()
	defer r.mu.Unlock()
	if d.state == unread {
		r.read(d, &r.cursor)
	}
	for d.state != wasRead {
		r.readOrWait(&r.cursor)
	}
	children := d.children
	d.children = nil
	r.ahead -= 1 + len(children)
	r.changed.Broadcast()
	return children
}

// The rest are called with the lock held, and let go of it meanwhile.

func (r *readers) readOrWait(cursor *longpath.Cursor) {
	if len(r.waiting) > 0 && r.ahead < maxAhead {
		r.read(r.waiting[len(r.waiting)-1], cursor)
	} else {
		r.changed.Wait()
	}
}

func (r *readers) read(d *directory, cursor *longpath.Cursor) {
	d.state = beingRead
	for len(r.waiting) > 0 && r.waiting[len(r.waiting)-1].state != unread {
		r.waiting = r.waiting[:len(r.waiting)-1]
	}
	r.mu.Unlock()
	r.opts.read(d, cursor)
	r.mu.Lock()
	d.state = wasRead
	r.ahead += 1 + len(d.children)
	for _, c := range slices.Backward(d.children) {
		if c.dir != nil {
			r.waiting = append(r.waiting, c.dir)
		}
	}
	r.changed.Broadcast()
}
