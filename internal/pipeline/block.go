package pipeline

import (
	"github.com/u16find/u16find/internal/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
)

// A block is the unit of parallel work: a stretch of input, and what was found in it.
type block struct {
	origin   match.Origin // the input around it, as far as that is at hand
	from, to detect.State // around the stretch; from may be a guess
	runs     []detect.Run
	traced   []detect.Run // all its runs, if they are traced
	batch    records.Batch
	catch    match.Catch
	receiver records.Receiver

	start, goal int     // where a block of Input.Data is meant to start and end
	mapped      bool    // it is such a block
	traces      bool    // its runs are traced
	buffer      *buffer // which holds the window of a block that was read

	fault   error // that its search met in a mapping
	readErr error // that follows it
	last    bool  // it is no stretch, but the end of the input
	settled bool  // some of it has been committed
	spent   bool  // all of it has been committed
}

// clear drops what has been found in the block.
func (b *block) clear() {
	b.batch.Reset()
	b.traced, b.catch, b.fault = b.traced[:0], match.Catch{}, nil
}

// reset readies the block for another stretch, and keeps its memory.
func (b *block) reset() {
	b.clear()
	b.buffer.release()
	*b = block{runs: b.runs[:0], traced: b.traced, batch: b.batch}
}
