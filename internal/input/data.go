package input

import "io"

// Data is an input's content: Bytes, and then whatever Reader yields.
type Data struct {
	Bytes  []byte    // may be a memory mapping, to be read under fault.Guard
	Reader io.Reader // nil if Bytes is everything
	Live   bool      // Reader can wait for long, as a pipe does

	// Whole, if set, says that Bytes is only a first part, in case that holds the
	// answer. It returns the same input, from its start, with as much in Bytes as
	// usual. That is faster than to go on with Reader.
	Whole func() Data

	// Release, if set, is told whenever everything before an offset is done with.
	Release func(offset int64)
}
