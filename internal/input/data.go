package input

import "io"

// Data is an input's content: Bytes, and then whatever Reader yields.
type Data struct {
	Bytes  []byte    // may be a memory mapping, to be read under fault.Guard
	Reader io.Reader // nil if Bytes is everything
	Live   bool      // Reader can wait for long, as a pipe does

	// Refresh, if set, is for a search that nears the end of Bytes. It returns the
	// same input from its start, with more of it in Bytes or with no Reader, where
	// it can. Either is faster than to go on with this Reader.
	Refresh func() Data

	// Release, if set, is told whenever everything before an offset is done with.
	Release func(offset int64)
}
