package packed

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

var errNotRegular = errors.New("not a regular file")

// A VolumeDir reads the volumes in one directory. It keeps only one of them open,
// since a set can have more than a process has descriptors.
type VolumeDir struct {
	path string

	mu     sync.Mutex
	name   string // of file
	file   *os.File
	closed bool
}

// NewVolumeDir returns the directory of the file at the path beside.
func NewVolumeDir(beside string) *VolumeDir { return &VolumeDir{path: filepath.Dir(beside)} }

// Open is an [archive.Opener].
func (d *VolumeDir) Open(name string) (archive.Volume, error) {
	info, err := os.Stat(filepath.Join(d.path, name))
	// A cabinet names its neighbours, and in whichever case Windows was given.
	if errors.Is(err, fs.ErrNotExist) && strings.EqualFold(filepath.Ext(name), ".cab") {
		entries, _ := os.ReadDir(d.path) // the first error stands
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), name) {
				name = entry.Name()
				info, err = os.Stat(filepath.Join(d.path, name))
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
	volume := archive.Volume{Name: name, At: &volumeFile{d, name}, Size: info.Size()}
	_, err = volume.At.ReadAt(nil, 0) // tells now of one that may not be read
	return volume, err
}

// Close ends the reading of all volumes.
func (d *VolumeDir) Close() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.closed = true
	d.closeFile()
}

func (d *VolumeDir) closeFile() {
	if d.file != nil {
		_ = d.file.Close() // it was only read
	}
	d.file = nil
}

type volumeFile struct {
	dir  *VolumeDir
	name string
}

func (v *volumeFile) ReadAt(p []byte, offset int64) (n int, err error) {
	d := v.dir
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return 0, codec.ErrClosed
	}
	if d.file == nil || d.name != v.name {
		d.closeFile()
		if d.file, err = os.Open(filepath.Join(d.path, v.name)); err != nil {
			return 0, err
		}
		d.name = v.name
	}
	return d.file.ReadAt(p, offset)
}
