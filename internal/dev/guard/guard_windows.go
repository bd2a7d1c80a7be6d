package guard

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// allocate returns size usable bytes with an inaccessible page on either side.
// The slice is sound because the memory is the system's, not the collector's,
// and stays reserved until release.
func allocate(size, page int) (all []byte, release func() error, err error) {
	base, err := windows.VirtualAlloc(0, uintptr(size+2*page), windows.MEM_RESERVE, windows.PAGE_NOACCESS)
	if err != nil {
		return nil, nil, err
	}
	_, err = windows.VirtualAlloc(base+uintptr(page), uintptr(size), windows.MEM_COMMIT, windows.PAGE_READWRITE)
	all = unsafe.Slice((*byte)(unsafe.Add(nil, base)), size+2*page)
	return all, func() error { return windows.VirtualFree(base, 0, windows.MEM_RELEASE) }, err
}
