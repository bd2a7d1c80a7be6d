package replace

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// ErrStopped is the error of every draft once its Replacer has been stopped.
var ErrStopped = errors.New("interrupted")

// A Replacer replaces the files of one command. Its zero value is ready for use, by any
// number of goroutines.
type Replacer struct {
	// mu is held while a draft gets or loses a name, so that Stop leaves none behind.
	mu      sync.Mutex
	stopped bool
	drafts  map[*Draft]bool
	claimed map[string]bool
	made    map[identity]bool

	// For tests, which make each step fail, also as on systems where a draft must have a name.
	beforeStep  func(step) error
	namesDrafts bool
}

// A step is a part of replacing a file that can fail.
type step string

const (
	stepCreate  step = "create a file beside it"
	stepWrite   step = "write its new text"
	stepInherit step = "keep its owner and permissions"
	stepSync    step = "save its new text"
	stepName    step = "name its new text"
	stepSwap    step = "replace it"
)

func (r *Replacer) do(s step, action func() error) error {
	var err error
	if r.beforeStep != nil {
		err = r.beforeStep(s)
	}
	if err == nil {
		err = action()
	}
	if err == nil {
		return nil
	}
	// The name of a draft means nothing to the user.
	if failed, ok := errors.AsType[*os.PathError](err); ok {
		err = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](err); ok {
		err = failed.Err
	}
	return fmt.Errorf("cannot %s: %w", s, err)
}

// Claim reports whether o is new to r: not claimed before by any name, and not made by r.
func (r *Replacer) Claim(o *Original) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.claimed[o.path] || r.made[o.stamp.identity] {
		return false
	}
	if r.claimed == nil {
		r.claimed = map[string]bool{}
	}
	r.claimed[o.path] = true
	return true
}

// Stop discards all drafts, and lets no more be made. A file that is just being replaced is
// finished first. It is for a process that is about to die.
func (r *Replacer) Stop() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopped = true
	for d := range r.drafts {
		d.remove()
	}
}

// A Draft is the new content of a file, until it is committed or discarded.
type Draft struct {
	replacer *Replacer
	original *Original
	file     *os.File
	path     string
	named    bool // the path leads to it
}

const draftPrefix, draftSuffix, draftDigits = ".u16find-", ".tmp", 16

func draftPath(beside string) string {
	return filepath.Join(filepath.Dir(beside), fmt.Sprintf("%s%0*x%s", draftPrefix, draftDigits, rand.Uint64(), draftSuffix))
}

// IsDraft reports whether a file's name is that of a draft.
func IsDraft(name string) bool {
	return len(name) == len(draftPrefix)+draftDigits+len(draftSuffix) &&
		strings.HasPrefix(name, draftPrefix) && strings.HasSuffix(name, draftSuffix)
}

// Draft starts new content for o.
func (r *Replacer) Draft(o *Original) (*Draft, error) {
	if err := o.checkReplaceable(); err != nil {
		return nil, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped {
		return nil, ErrStopped
	}
	d := &Draft{replacer: r, original: o, path: draftPath(o.path)}
	if err := r.do(stepCreate, d.create); err != nil {
		return nil, err
	}
	if r.drafts == nil {
		r.drafts, r.made = map[*Draft]bool{}, map[identity]bool{}
	}
	r.drafts[d] = true
	return d, nil
}

func (d *Draft) Write(p []byte) (n int, err error) {
	err = d.replacer.do(stepWrite, func() error {
		n, err = d.file.Write(p)
		return err
	})
	return n, err
}

// Commit puts the draft in the place of its original, which it closes. After an error the
// original is as it was, and the draft is still to be discarded.
func (d *Draft) Commit() error {
	r, o := d.replacer, d.original
	if err := r.do(stepInherit, d.inheritUnlessStopped); err != nil {
		return err
	}
	if err := r.do(stepSync, d.file.Sync); err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.stopped {
		return ErrStopped
	}
	if err := r.do(stepName, func() error { return errors.Join(d.name(), d.file.Close()) }); err != nil {
		return err
	}
	// No system can make this check and the swap one step, so nothing may come between them.
	o.Close()
	if err := o.Check(); err != nil {
		return err
	}
	if err := r.do(stepSwap, d.swap); err != nil {
		return err
	}
	d.named = false
	if now, err := stampAt(o.path); err == nil && now.number != 0 {
		r.made[now.identity] = true
	}
	return nil
}

// inheritUnlessStopped keeps Stop from closing the draft meanwhile. Inherit uses its bare
// descriptor, which could then be another file's.
func (d *Draft) inheritUnlessStopped() error {
	d.replacer.mu.Lock()
	defer d.replacer.mu.Unlock()
	if d.replacer.stopped {
		return ErrStopped
	}
	return d.inherit()
}

// Discard removes the draft, unless it has been committed. It must be called either way.
func (d *Draft) Discard() {
	d.replacer.mu.Lock()
	defer d.replacer.mu.Unlock()
	d.remove()
}

func (d *Draft) remove() {
	_ = d.file.Close() // its content is not wanted
	if d.named {
		_ = os.Remove(d.path) // the error that led here is the one to report
	}
	d.named = false
	delete(d.replacer.drafts, d)
}
