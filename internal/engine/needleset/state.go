package needleset

import "github.com/u16find/u16find/internal/engine/prefilter"

// State is what one goroutine has learnt about the text. The zero value is ready.
// It also remembers what lies ahead of the last match, so [State.Forget] must come
// before a search of other text, or one that starts no further on than that match.
type State struct {
	Candidates      int64 // places that passed the filter
	FalseCandidates int64 // those among them where no needle matched

	// Words lets a search leave out matches that have a letter, a digit or an
	// underscore just before or after them.
	Words bool

	backoff   prefilter.Backoff // its level is an index into Set.filters
	effort    int               // spent without the dense automaton, in its steps
	handovers int64

	stretch stretch
	ahead   prefilter.Lookahead
	batch   prefilter.Batch
	chunk   chunk
	lanes   laneBuffer
	trace   trace
}

// Forget drops what st knows about positions, and keeps what steers speed.
func (st *State) Forget() {
	st.ahead, st.chunk.end, st.chunk.lanes = prefilter.Lookahead{}, 0, 0
	st.stretch.end, st.trace.end = 0, 0
	st.batch.Reset()
}
