package input

import "golang.org/x/sys/unix"

// largePages is the advice to cache a file in large pieces.
const largePages = unix.MADV_HUGEPAGE
