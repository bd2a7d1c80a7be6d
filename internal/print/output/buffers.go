package output

import (
	"sync"

	"github.com/u16find/u16find/internal/shortcut"
)

const (
	// BufferSize is how much output is worth collecting before it is sent.
	BufferSize = 128 << 10
	// bufferCap leaves room for the line that fills a buffer.
	bufferCap = BufferSize + 32<<10
	// maxIdle is enough buffers for all that may wait in two sequences.
	maxIdle = 2*maxWaiting/bufferCap + 8
)

// idle holds buffers for reuse, the warmest last. A sync.Pool would lose them
// at each collection, and fresh memory costs more than the output itself.
var idle struct {
	sync.Mutex
	buffers [][]byte
	made    bool // there has been a first one
}

// NewBuffer returns an empty buffer for Writer.Send.
func NewBuffer() []byte {
	idle.Lock()
	defer idle.Unlock()
	last := len(idle.buffers) - 1
	if last < 0 {
		if idle.made && shortcut.On("bulk-output") {
			return largeBuffer(bufferCap)[:0]
		}
		idle.made = true
		return make([]byte, 0, bufferCap) // of which little output touches little
	}
	buffer := idle.buffers[last]
	idle.buffers = idle.buffers[:last]
	return buffer
}

// Recycle takes back a buffer, unless it has grown.
func Recycle(buffer []byte) {
	idle.Lock()
	defer idle.Unlock()
	if cap(buffer) == bufferCap && len(idle.buffers) < maxIdle {
		idle.buffers = append(idle.buffers, buffer[:0])
	}
}
