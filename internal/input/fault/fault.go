// Package fault turns the fault of a memory mapping, whose file has shrunk or
// become unreadable, into an error.
package fault

import (
	"errors"
	"runtime/debug"
)

// ErrMapping reports that mapped memory could not be read.
var ErrMapping = errors.New("file shrank or became unreadable during the search")

// Guard runs step on this goroutine, and returns ErrMapping if it meets a fault.
// Any other panic goes on.
func Guard(step func()) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		cause := recover()
		if _, isFault := cause.(interface{ Addr() uintptr }); isFault {
			err = ErrMapping
		} else if cause != nil {
			panic(cause)
		}
	}()
	step()
	return nil
}
