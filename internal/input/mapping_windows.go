package input

import (
	"io"
	"math"
)

// A mapping holds nothing here: the File's randomAccess owns the view.
type mapping struct{}

// mapInput makes in read from a mapping of the file, and then whatever is appended
// to it. It maps only when told to, since nobody can truncate a mapped file.
func (f *File) mapInput(in *Data, how Mapping) bool {
	if how != MapAlways || f.randomAccess(true).mapped == nil {
		return false
	}
	in.Reader = io.NewSectionReader(f.random, 0, math.MaxInt64)
	return true
}

func (*mapping) close() {}
