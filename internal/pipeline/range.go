package pipeline

import "github.com/u16find/u16find/internal/fault"

// lead is how far before a range its search starts. Whatever line or record
// holds that place is known to start outside the range.
const lead = 64 << 10

// skipToRange moves the search on to shortly before its range. Detection takes
// up there with what it has learnt from the start of the input.
func (j *job) skipToRange(f *memoryFeed) {
	at := min(j.in.within().Start, int64(len(j.in.Data))) - lead
	if at <= max(j.state.Offset(), int64(f.at)) {
		return
	}
	j.err = fault.Guard(func() { j.state = j.splitter.Guess(j.in.Data, int(at), j.state) })
	j.sequence.Start(j.query, j.in.within())
	f.at, f.latest = int(at), j.state
}
