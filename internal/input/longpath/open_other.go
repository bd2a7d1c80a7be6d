//go:build !unix

package longpath

import "os"

// OpenDir opens a directory. Package os sees to long paths.
func OpenDir(path string) (*os.File, error) { return os.Open(path) }
