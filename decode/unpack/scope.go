package unpack

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

// A scope owns what one Content holds. Closing it frees the budget, the spool
// and the volumes at once, but the kits only when no goroutine is using them.
type scope struct {
	unpacker *Unpacker
	parent   *scope // that of the enclosing archive
	meter    *meter
	closed   atomic.Bool
	reserved int64 // window bytes, guarded by the budget's lock
	borrowed int64 // bytes for decoding ahead, likewise

	mu       sync.Mutex
	busy     int
	kits     []*codec.Kit
	spool    *spool
	volumes  *packed.VolumeDir
	children map[*scope]struct{}
}

func newScope(u *Unpacker, parent *scope) *scope {
	s := &scope{unpacker: u, parent: parent}
	if parent == nil {
		s.meter = &meter{ratio: u.opts.MaxRatio}
		return s
	}
	s.meter = parent.meter
	parent.mu.Lock()
	defer parent.mu.Unlock()
	if parent.children == nil {
		parent.children = map[*scope]struct{}{}
	}
	parent.children[s] = struct{}{}
	s.closed.Store(parent.closed.Load())
	return s
}

// run calls work, which may use the scope's kits, unless the scope is closed.
// The format is blamed for its errors, and for a decoder's panic on bad data.
func (s *scope) run(format string, work func() error) (err error) {
	s.mu.Lock()
	if s.closed.Load() {
		s.mu.Unlock()
		return codec.ErrClosed
	}
	s.busy++
	s.mu.Unlock()
	defer func() {
		cause := recover()
		s.mu.Lock()
		defer s.mu.Unlock()
		if cause != nil {
			err = fmt.Errorf("corrupt data (%v)", cause)
			s.kits = nil // their state cannot be trusted again
		}
		err = codec.Blame(format, err)
		s.busy--
		s.recycle()
	}()
	return work()
}

// newKit lends a kit until the scope is closed.
func (s *scope) newKit() *codec.Kit {
	kit, ok := s.unpacker.kits.Get().(*codec.Kit)
	if !ok {
		kit = &codec.Kit{Dicts: s.unpacker.opts.ZstdDicts}
	}
	kit.Limits = &lease{scope: s}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.kits = append(s.kits, kit)
	return kit
}

// recycle returns the kits if it is time. The caller holds the lock.
func (s *scope) recycle() {
	if s.busy > 0 || !s.closed.Load() {
		return
	}
	for _, kit := range s.kits {
		kit.Detach()
		s.unpacker.kits.Put(kit)
	}
	s.kits = nil
}

// newSpool returns a spool that is closed with the scope.
func (s *scope) newSpool() *spool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.spool = &spool{limit: s.unpacker.opts.MaxSpool, closed: s.closed.Load()}
	return s.spool
}

func (s *scope) closeChildren() {
	s.mu.Lock()
	children := s.children
	s.children = nil
	s.mu.Unlock()
	for child := range children {
		child.close()
	}
}

func (s *scope) close() {
	s.mu.Lock()
	s.closed.Store(true)
	s.recycle()
	spool, volumes := s.spool, s.volumes
	s.mu.Unlock()

	s.closeChildren()
	s.unpacker.budget.releaseAll(s)
	s.unpacker.sharing.CompareAndSwap(s, nil)
	if spool != nil {
		spool.close()
	}
	if volumes != nil {
		volumes.Close()
	}
	if s.parent != nil {
		s.parent.mu.Lock()
		defer s.parent.mu.Unlock()
		delete(s.parent.children, s)
	}
}
