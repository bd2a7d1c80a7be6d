// Package stack gives the main goroutine its whole stack at once, by being imported.
//
// Otherwise the stack doubles several times during start-up, and each time the
// runtime pages in the tables of every function on it. That costs a small search about
// 25 page faults. Having no imports, this package is initialised before those
// that need the room.
package stack

// A frame of this size makes the runtime choose a stack of 64 KiB.
type frame [48 << 10]byte

// never is a variable so that the compiler keeps the frame, which is not touched.
var never bool

func init() {
	if never {
		var f frame
		keep(&f)
	}
}

//go:noinline
func keep(*frame) {}
