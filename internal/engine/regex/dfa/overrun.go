package dfa

const (
	// checkpointGap is the distance in bytes between the places where failure is
	// remembered. It bounds the text that a search can read again in vain.
	checkpointGap = 128
	// Searches may read this many times the text's length in vain before any is.
	maxOverrun = 8
)

// checkpoint is a state of the machine that finds ends, at an offset in the text.
type checkpoint struct {
	offset int
	id     stateID
}

// overrun keeps the time for all the matches of a text linear, though each search
// reads past its match until no longer one can come. Without it a pattern like
// a|a.*b would read to the end of the line after every match.
type overrun struct {
	bytes int64 // read past the ends of matches
	// hopeless holds checkpoints past which nothing was accepted.
	hopeless   map[checkpoint]struct{}
	generation int          // of the machine, when hopeless was filled
	trail      []checkpoint // of the current search
}

func (o *overrun) tooLong(data []byte) bool { return o.bytes > maxOverrun*int64(len(data)) }

// visit notes a checkpoint and reports whether it is known to be hopeless.
func (o *overrun) visit(m *machine, at checkpoint) bool {
	// A character of several bytes may carry a search a little past the gap's end.
	if at.offset%checkpointGap >= 4 {
		return false
	}
	if o.hopeless == nil || o.generation != m.generation {
		o.hopeless, o.generation, o.trail = map[checkpoint]struct{}{}, m.generation, o.trail[:0]
	}
	_, known := o.hopeless[at]
	o.trail = append(o.trail, at)
	return known
}

// finish ends a search that read up to reached for a match that ends at end.
func (o *overrun) finish(reached, end int) {
	o.bytes += int64(reached - end)
	for _, passed := range o.trail {
		if passed.offset > end {
			o.hopeless[passed] = struct{}{}
		}
	}
}
