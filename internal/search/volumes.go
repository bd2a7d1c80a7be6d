package search

import (
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
)

// volumeSet holds the volumes of the split archives that have been searched,
// so that each archive is searched at the first of its volumes to come up.
type volumeSet struct {
	used  atomic.Bool // spares most commands the lock
	mu    sync.RWMutex
	paths map[string]bool
}

func volumeKey(path string) string {
	dir, name := filepath.Split(path)
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return filepath.Join(dir, name)
}

// has reports whether the file at path was searched as part of an earlier input.
func (s *volumeSet) has(path string) bool {
	if !s.used.Load() {
		return false
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	// The name alone rules out nearly every file, with no system call.
	return s.paths[filepath.Base(path)] && s.paths[volumeKey(path)]
}

// claim adds the volumes of an archive, and reports whether all were new. It
// must be called in the order of the inputs.
func (s *volumeSet) claim(paths []string) bool {
	if slices.ContainsFunc(paths, s.has) {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.paths == nil {
		s.paths = map[string]bool{}
		s.used.Store(true)
	}
	for _, path := range paths {
		s.paths[filepath.Base(path)], s.paths[volumeKey(path)] = true, true
	}
	return true
}
