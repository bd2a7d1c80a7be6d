package unpack

import (
	"path/filepath"

	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/input/packed/archive"
)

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

// gather makes the content the whole archive that src is a volume of, if it is one.
func (c *Content) gather(src Source) bool {
	beside, own := packed.NewVolumeDir(src.Name), archive.Volume{Name: filepath.Base(src.Name), At: c.at, Size: src.Size}
	var others int64
	c.set = archive.Gather(own, own.Head(), func(name string) (archive.Volume, error) {
		if name == own.Name {
			return own, nil
		}
		volume, err := beside.Open(name)
		volume.At, others = &sourceAt{volume.At, c.scope}, others+volume.Size
		return volume, err
	})
	if c.set == nil {
		beside.Close()
		return false
	}
	c.scope.volumes = beside
	c.scope.meter.size += others
	_ = c.become(c.set.Format) // the outermost archive is never too deep
	return true
}
