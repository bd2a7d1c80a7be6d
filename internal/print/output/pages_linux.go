package output

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// mapLargePages returns n zero bytes outside the heap, or nil. Their address is only
// read, to find where a large page can start.
func mapLargePages(n int) []byte {
	mapped, err := unix.Mmap(-1, 0, n+largePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil
	}
	aligned := mapped[-uintptr(unsafe.Pointer(&mapped[0]))%largePage:][:n]
	_ = unix.Madvise(aligned, unix.MADV_HUGEPAGE) // only advice
	return aligned
}
