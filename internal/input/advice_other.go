//go:build unix && !linux

package input

import "golang.org/x/sys/unix"

// discard gives back whole pages of a file's mapping, which come back if touched.
func discard(pages []byte) {
	_ = unix.Madvise(pages, unix.MADV_DONTNEED) // only advice
}

// preferLargePages does nothing: only Linux takes such advice for a file.
func preferLargePages([]byte) {}
