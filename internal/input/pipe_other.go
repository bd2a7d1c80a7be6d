//go:build !linux

package input

import "os"

// widenPipe does nothing: only Linux lets a reader enlarge a pipe.
func widenPipe(*os.File) {}
