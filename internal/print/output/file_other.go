//go:build !linux

package output

import "io"

// forBulk returns the writer for large writes to w.
func forBulk(w io.Writer) io.Writer { return w }
