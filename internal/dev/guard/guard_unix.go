//go:build unix

package guard

import "golang.org/x/sys/unix"

// allocate returns size usable bytes with an inaccessible page on either side.
func allocate(size, page int) (all []byte, release func() error, err error) {
	all, err = unix.Mmap(-1, 0, size+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, nil, err
	}
	err = unix.Mprotect(all[page:page+size], unix.PROT_READ|unix.PROT_WRITE)
	return all, func() error { return unix.Munmap(all) }, err
}
