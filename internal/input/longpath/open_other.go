//go:build !unix

package longpath

import "os"

// A Cursor has nothing to keep here: package os sees to long paths.
type Cursor struct{}

// OpenDir opens a directory.
func (*Cursor) OpenDir(path string) (*os.File, error) { return os.Open(path) }

// Close does nothing.
func (*Cursor) Close() {}
