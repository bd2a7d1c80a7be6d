package output

import "sync"

const (
	largePage = 2 << 20
	// reserve is enough for the output that may wait.
	reserve = 4 * largePage
)

var arena struct {
	sync.Mutex
	mapped bool
	rest   []byte
}

// largeBuffer returns n zero bytes that are going to be filled, and reused until the program
// ends. The first few MiB come in large pages where the system has them, and are never freed.
// Page faults can otherwise take a tenth of a search that prints a few megabytes.
func largeBuffer(n int) []byte {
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
