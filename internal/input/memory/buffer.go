// Package memory spares a short run the cost of fresh memory. Page faults and the
// first garbage collection can take a fifth of a search that prints a few megabytes.
package memory

import "sync"

const (
	largePage = 2 << 20
	// reserve is enough for the output that may wait, and a few inputs.
	reserve = 4 * largePage
)

var arena struct {
	sync.Mutex
	mapped bool
	rest   []byte
}

// Buffer returns n zero bytes that are going to be filled, and reused until the program
// ends. The first few MiB come in large pages where the system has them, and are never freed.
func Buffer(n int) []byte {
	arena.Lock()
	defer arena.Unlock()
	if !arena.mapped {
		arena.mapped, arena.rest = true, mapLargePages(reserve)
	}
	if n > len(arena.rest) {
		return make([]byte, n)
	}
	buffer := arena.rest[:n:n]
	arena.rest = arena.rest[n:]
	return buffer
}
