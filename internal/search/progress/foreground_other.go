//go:build !unix

package progress

import "io"

// inBackground is never true without job control.
func inBackground(io.Writer) bool { return false }
