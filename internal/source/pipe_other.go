//go:build !linux

package source

import "os"

// widenPipe does nothing: only Linux lets a reader enlarge a pipe.
func widenPipe(*os.File) {}
