// Package guard gives tests memory with an unreadable page at each end, so that
// a kernel which strays outside its slice crashes the test.
package guard

import (
	"os"
	"testing"
)

// Region is readable and writable memory between two guard pages.
type Region []byte

// New returns a region of at least size bytes that lives until the test ends.
func New(tb testing.TB, size int) Region {
	tb.Helper()
	page := os.Getpagesize()
	size = (size/page + 1) * page
	all, release, err := allocate(size, page)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() {
		if err := release(); err != nil {
			tb.Error(err)
		}
	})
	return Region(all[page : page+size : page+size])
}

// Head copies data to the start of the region, against the lower guard page.
func (r Region) Head(data []byte) []byte {
	return r[:copy(r, data):len(data)]
}

// Tail copies data to the end of the region, against the upper guard page.
func (r Region) Tail(data []byte) []byte {
	tail := r[len(r)-len(data):]
	copy(tail, data)
	return tail
}
