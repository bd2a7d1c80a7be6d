//go:build unix && !linux

package input

import "golang.org/x/sys/unix"

// largePages changes nothing: only Linux takes such advice for a file.
const largePages = unix.MADV_NORMAL
