package pipeline

import (
	"sync/atomic"

	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/rival"
	"github.com/u16find/u16find/internal/text/window"
)

// A block is the unit of parallel work: a stretch of input, and what was found in it.
type block struct {
	stretch
	runs     []detect.Run
	traced   []detect.Run // all its runs, if they are traced
	batch    records.Batch
	catch    rival.Catch
	fault    error // that its search met in a mapping
	receiver records.Receiver

	beyondASCII bool // it is not known to be all 8-bit ASCII

	rendering *rendering // nil until it has served a rendered input

	// While its batch has been committed but not read, where that starts.
	unread     atomic.Bool
	unreadFrom int64
}

// A stretch is where a block lies in its input, and how far it has got.
type stretch struct {
	origin   window.Origin // the input around it, as far as that is at hand
	from, to detect.State  // around it; from may be a guess

	start, goal int     // where a stretch of Input.Data is meant to start and end
	mapped      bool    // it is such a one
	buffer      *buffer // which holds the window of one that was read
	readErr     error   // that follows it

	used      bool
	traces    bool // its runs are traced
	last      bool // it is no text, but the end of the input
	confirmed bool // some of it has been committed
	spent     bool // all of it has been
}

// stored returns the bytes of one of the block's runs.
func (b *block) stored(run *detect.Run) []byte {
	return b.origin.Window[run.Offset-b.origin.Base:][:run.Len]
}

// clear drops what has been found in the block.
func (b *block) clear() {
	b.batch.Reset()
	b.traced, b.catch, b.fault, b.beyondASCII = b.traced[:0], rival.Catch{}, nil, false
}

// reset readies the block for another stretch, and keeps its memory.
func (b *block) reset() {
	b.clear()
	b.buffer.release()
	b.stretch = stretch{}
}
