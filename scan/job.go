package scan

import (
	"fmt"
	"slices"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
)

// A job is the search of one input. Only the worker that is committing touches it.
type job struct {
	*Searcher
	in      Input
	head    *match.Head
	sink    Sink
	result  Result
	err     error
	done    bool
	sawText bool

	state decode.State // after the committed runs
	line  int64        // line ends before the current part, if counted
	units int64        // UTF-16 units before it, if wanted

	// UTF-16 units from the current part's start to indexed.
	indexed, indexedUnits int

	// Where the last match ended, since the next part may start inside it.
	matchEnd int64

	worker  *worker // the one that is committing
	spare   []hit   // for the rounds of search that are left to the commit
	current Line
	match   Match
	context context
	long    longLine
	pieces  pieces
}

// fail ends the search if err is an error.
func (j *job) fail(err error) {
	if err != nil && j.err == nil {
		j.err, j.done = err, true
	}
}

func (j *job) commitBlock(w *worker, f feed, b *block) {
	j.worker = w
	b.guard(func() { f.settle(b) })
	switch {
	case j.done:
	case b.err != nil:
		j.fail(b.err)
	case b.idle:
		j.fail(j.sink.Flush())
	}
	if j.in.Progress != nil {
		j.in.Progress(j.state.Offset())
	}
}

// commitParts reports what was found in b, and keeps no pointer into it.
func (j *job) commitParts(b *block) {
	for i := 0; i < len(b.parts) && !j.done; i++ {
		p := &b.parts[i]
		if j.in.Trace != nil {
			j.in.Trace(p.Run)
		}
		j.units, j.sawText = j.units+int64(p.BOMs), true
		j.result.Searched = p.Offset + int64(p.Len)
		switch {
		case p.Encoding == decode.Binary && j.opts.Binary == BinarySkip:
			j.result.Selected, j.done = 0, true
		case p.gathered:
			j.gather(p)
		default:
			j.commit(p)
		}
	}
	j.context.detach()
	if j.result.RunnerUp == decode.Auto && (!j.full() || b.catch.End <= j.result.End) {
		j.result.RunnerUp = b.catch.Encoding
	}
	if j.state = b.to; !j.done {
		j.result.Searched = j.state.Offset()
	}
}

// commit reports what was found in a part that has been searched.
func (j *job) commit(p *part) {
	j.indexed, j.indexedUnits = p.text.Lo, 0
	switch {
	case j.opts.selectsMatches():
		j.commitMatches(p)
	case p.isPiece():
		j.commitPiece(p)
	default:
		j.commitLines(p)
	}
	j.line += int64(p.lines)
	j.units += int64(p.units)
}

// nextRound searches on in p, and reports false if there is nothing left to search.
func (j *job) nextRound(p *part) bool {
	if p.finished || j.done {
		return false
	}
	j.spare = j.worker.searchOn(p, j.spare[:0], maxHits/16)
	return true
}

// full reports whether as much has been selected as was asked for.
func (j *job) full() bool { return j.result.Selected >= j.opts.MaxCount }

// index returns the UTF-16 index of an offset in p, if wanted. Offsets must not decrease.
func (j *job) index(p *part, at int) int64 {
	if j.opts.Indexes {
		j.indexedUnits += p.Encoding.UTF16Len(p.text.Data[j.indexed:at])
		j.indexed = at
	}
	return j.units + int64(j.indexedUnits)
}

func (j *job) commitMatches(p *part) {
	if inside := j.matchEnd - p.Offset; inside >= 0 && j.result.Selected > 0 && !j.opts.Overlap {
		// The worker could not know that the last match reaches this far.
		from := p.text.Lo + int(min(inside, int64(p.Len)+1))
		if len(p.hits) == 0 && !p.finished || len(p.hits) > 0 && (p.hits[0].start < from || p.hits[0].end == from) {
			p.next, p.touching, p.finished, p.hits = from, true, false, nil
			p.lines, p.counted = 0, p.text.Lo
		}
	}
	for more := true; more; more = j.nextRound(p) {
		for _, h := range p.hits {
			if h.failed {
				j.skipFailed(p, h)
				continue
			}
			j.matchEnd = p.offset(h.end)
			j.selectMatch(Match{
				Offset: p.offset(h.start), Length: h.end - h.start, Encoding: h.encoding,
				Index: j.index(p, h.start), Line: j.line + int64(h.line) + 1,
			})
			if j.done {
				return
			}
		}
	}
}

func (j *job) selectMatch(m Match) {
	j.result.Selected++
	if j.full() {
		j.result.End, j.done = m.Offset+int64(m.Length), true
	}
	if j.opts.Mode == Offsets {
		j.match = m
		j.fail(j.sink.Match(&j.match))
	}
}

func (j *job) skipFailed(p *part, h hit) {
	j.sink.Skipped(fmt.Errorf("line %d: %w", j.line+int64(h.line)+1, p.failure))
}

// finish ends a search that has reached the end of its input.
func (j *job) finish() {
	// Text with no line still has a place for the empty needle, as in IndexOf.
	if j.opts.selectsMatches() && j.result.Selected == 0 && !j.sawText && slices.Contains(j.opts.Patterns, "") {
		j.selectMatch(Match{Offset: j.state.Offset(), Line: 1, Encoding: decode.UTF8})
	}
}
