//go:build !linux

package input

import (
	"io"
	"os"
)

// newPipeReader returns file: only Linux lets a reader enlarge a pipe.
func newPipeReader(file *os.File) io.Reader { return file }
