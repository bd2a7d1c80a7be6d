// Package replace gives a file new content, whole or not at all.
//
// The content is written to a draft in the file's directory, which gets the file's owner and
// permissions, is synced, and then takes the file's place in one step.
package replace

import (
	"errors"
	"io"
	"os"
	"path/filepath"
)

// The reasons why a file cannot be replaced, beside the system's own.
var (
	ErrNotRegular = errors.New("it is not a regular file")
	ErrReadOnly   = errors.New("it is read-only")
	ErrLinked     = errors.New("it has other hard links, which would keep the old text")
	ErrChanged    = errors.New("another program changed it meanwhile")
)

// A stamp is what any change to a file alters.
type stamp struct {
	identity
	// When anything about it was last set, where the system tells.
	changed int64 //nolint:unused,nolintlint // Windows does not
	links   uint64
}

// An identity tells a file from all others. The number alone would not: numbers are used
// again, and some network file systems give all files the same.
type identity struct {
	device, number uint64
	size, written  int64
}

// An Original is a file that is open for reading, and may be replaced.
type Original struct {
	file  *os.File
	path  string // absolute, and through no symbolic link
	mode  os.FileMode
	stamp stamp
}

// Open opens the file that path leads to.
func Open(path string) (*Original, error) {
	// Links come first, since a .. after one does not lead where the names suggest.
	path, err := filepath.EvalSymlinks(path)
	if err == nil {
		path, err = absolute(path)
	}
	if err != nil {
		return nil, err
	}
	o := &Original{path: path}
	if o.file, err = open(path); err != nil {
		return nil, err
	}
	if err := o.stat(); err != nil {
		o.Close()
		return nil, err
	}
	return o, nil
}

// absolute is filepath.Abs for a working directory that may have been reached through a link.
func absolute(path string) (string, error) {
	if !filepath.IsAbs(path) && !os.IsPathSeparator(path[0]) && filepath.VolumeName(path) == "" {
		dir, err := os.Getwd()
		if err == nil {
			dir, err = filepath.EvalSymlinks(dir)
		}
		return filepath.Join(dir, path), err
	}
	return filepath.Abs(path)
}

func (o *Original) stat() error {
	info, err := o.file.Stat()
	if err != nil {
		return err
	}
	if o.mode = info.Mode(); o.mode.Type()&^os.ModeIrregular != 0 { // Windows calls a cloud's files irregular
		return ErrNotRegular
	}
	o.stamp, err = stampOf(o.file)
	return err
}

// Path returns the file's absolute path, which leads through no symbolic link.
func (o *Original) Path() string { return o.path }

// Content returns a reader of what the file held when it was opened, unless Check fails.
func (o *Original) Content() *io.SectionReader { return io.NewSectionReader(o.file, 0, o.stamp.size) }

// Check returns ErrChanged if the file has been changed, renamed or removed since it was opened.
func (o *Original) Check() error {
	now, err := stampAt(o.path)
	if errors.Is(err, os.ErrNotExist) || err == nil && now != o.stamp {
		return ErrChanged
	}
	return err
}

// checkReplaceable refuses what a rename would get around.
func (o *Original) checkReplaceable() error {
	switch {
	case o.mode&0o222 == 0: // which the system would let the superuser ignore
		return ErrReadOnly
	case o.stamp.links > 1:
		return ErrLinked
	}
	return checkWritable(o.path)
}

// Close closes the file. It may be called again.
func (o *Original) Close() { _ = o.file.Close() } // it was only read
