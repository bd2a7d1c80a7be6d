package input

import (
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// cacheRefused is set once the system or a file system has refused a read that must not wait.
var cacheRefused atomic.Bool

// readCached reads what the page cache holds at an offset, which may be nothing.
// That never waits for a disk, so it is done without telling the scheduler, which
// would hand the processor on for a copy of this length, and then take it back.
// The addresses are sound because the call keeps the vector, and so p, in place.
func (h handle) readCached(p []byte, offset int64) int {
	if cacheRefused.Load() {
		return 0
	}
	vector := unix.Iovec{Base: unsafe.SliceData(p)}
	vector.SetLen(len(p))
	n, _, err := unix.RawSyscall6(unix.SYS_PREADV2, uintptr(h), uintptr(unsafe.Pointer(&vector)), 1, uintptr(offset), uintptr(offset>>32), unix.RWF_NOWAIT)
	if err == 0 {
		return int(n)
	}
	if err != unix.EAGAIN && err != unix.EINTR {
		cacheRefused.Store(true)
	}
	return 0
}
