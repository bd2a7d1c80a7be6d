package output

import (
	"bytes"
	"testing"
)

func TestBuffersAreEmptyAndApartBeyondTheReserve(t *testing.T) {
	const size = reserve/5 - 1
	buffers := make([][]byte, 8)
	for i := range buffers {
		buffers[i] = largeBuffer(size)
		if b := buffers[i]; len(b) != size || cap(b) != size || bytes.Count(b, []byte{0}) != size {
			t.Fatalf("buffer %d has length %d and room for %d, or is not zero", i, len(b), cap(b))
		}
		copy(buffers[i], bytes.Repeat([]byte{byte(i + 1)}, size))
	}
	for i, b := range buffers {
		if bytes.Count(b, []byte{byte(i + 1)}) != size {
			t.Errorf("buffer %d was overwritten", i)
		}
	}
}
