package unpack

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/u16find/u16find/decode/unpack/internal/archive"
	"github.com/u16find/u16find/decode/unpack/internal/magic"
)

var errNotRegular = errors.New("not a regular file")

// Volumes returns the paths of the files that a split archive is made of, in
// order, or nil if it is in one piece. Some of them may be missing.
func (c *Content) Volumes() (paths []string) {
	if c.set != nil {
		for _, volume := range c.set.Volumes {
			paths = append(paths, filepath.Join(filepath.Dir(c.name), volume.Name))
		}
	}
	return paths
}

func (src *Source) volume(at io.ReaderAt) archive.Volume {
	return archive.Volume{Name: filepath.Base(src.Name), At: at, Size: src.Size}
}

// gather makes the content the whole archive that src is a volume of, if it is one.
func (c *Content) gather(src Source) bool {
	head := make([]byte, min(src.Size, magic.Len))
	n, _ := c.at.ReadAt(head, 0) // the error comes again if the input is read
	beside, own := newShelf(src.Name), src.volume(c.at)
	var others int64
	c.set = archive.Gather(own, head[:n], func(name string) (archive.Volume, error) {
		if name == own.Name {
			return own, nil
		}
		volume, err := beside.open(name)
		volume.At, others = &sourceAt{volume.At, c.scope}, others+volume.Size
		return volume, err
	})
	if c.set == nil {
		beside.close()
		return false
	}
	c.scope.shelf = beside
	c.scope.meter.size += others
	_ = c.become(c.set.Format) // the outermost archive is never too deep
	return true
}

// A shelf reads the volumes in one directory. It keeps only one of them open,
// since a set can have more than a process has descriptors.
type shelf struct {
	dir string

	mu     sync.Mutex
	name   string // of file
	file   *os.File
	closed bool
}

func newShelf(beside string) *shelf { return &shelf{dir: filepath.Dir(beside)} }

func (s *shelf) open(name string) (archive.Volume, error) {
	info, err := os.Stat(filepath.Join(s.dir, name))
	// A cabinet names its neighbours, and in whichever case Windows was given.
	if errors.Is(err, fs.ErrNotExist) && strings.EqualFold(filepath.Ext(name), ".cab") {
		entries, _ := os.ReadDir(s.dir) // the first error stands
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) {
				name = entry.Name()
				info, err = os.Stat(filepath.Join(s.dir, name))
				break
			}
		}
	}
	if err != nil {
		return archive.Volume{}, err
	}
	if !info.Mode().IsRegular() {
		return archive.Volume{}, errNotRegular
	}
	volume := archive.Volume{Name: name, At: &shelved{s, name}, Size: info.Size()}
	_, err = volume.At.ReadAt(nil, 0) // tells now of one that may not be read
	return volume, err
}

func (s *shelf) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.closeFile()
}

func (s *shelf) closeFile() {
	if s.file != nil {
		_ = s.file.Close() // it was only read
	}
	s.file = nil
}

type shelved struct {
	shelf *shelf
	name  string
}

func (v *shelved) ReadAt(p []byte, offset int64) (n int, err error) {
	s := v.shelf
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return 0, errClosed
	}
	if s.file == nil || s.name != v.name {
		s.closeFile()
		if s.file, err = os.Open(filepath.Join(s.dir, v.name)); err != nil {
			return 0, err
		}
		s.name = v.name
	}
	return s.file.ReadAt(p, offset)
}
