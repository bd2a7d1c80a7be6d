package pipeline

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/kernel"
)

// Runs are crowded if there are many, and they are short on average.
const crowdedRuns, crowdedLen = 16, 512

// A runFilter rules out crowded runs, as where the encoding changes on every line. To start a
// search costs as much as to read a kilobyte, so it takes one pass over all of them for each
// size of unit.
type runFilter struct {
	on    bool
	data  []byte
	base  int64
	sizes [3]struct { // by the size of a unit
		finder *literal.Finder
		state  literal.State
		next   int // where its next candidate starts
	}
}

// reset points f at some runs in b's window.
func (f *runFilter) reset(q *records.Query, b *block, runs []detect.Run) {
	f.on, f.data = false, nil
	if len(runs) < crowdedRuns || q.Invert || q.Record != nil || !shortcut.On("crowded-runs") {
		return
	}
	spec, last := q.Pattern.Spec(), &runs[len(runs)-1]
	end := last.Offset + int64(last.Len)
	if spec.Multiline || spec.Bytes || spec.Algorithm != kernel.Auto || end-runs[0].Offset > int64(len(runs))*crowdedLen {
		return
	}
	f.on, f.data, f.base = len(q.Pattern.List) > 0, b.origin.Window[:end-b.origin.Base], b.origin.Base
	for size := 1; size < len(f.sizes) && f.on; size++ {
		s := &f.sizes[size]
		if s.finder == nil {
			s.finder = q.Pattern.Spaced(size)
		}
		s.next, f.on = -1, s.finder != nil
	}
}

// rulesOut reports whether run, which follows those asked about, is whole lines with no match.
func (f *runFilter) rulesOut(run *detect.Run) bool {
	if !f.on || run.Encoding > charset.UTF16BE || run.Damage != 0 || run.Continues || run.Unfinished {
		return false
	}
	s, start := &f.sizes[run.Encoding.UnitSize()], int(run.Offset-f.base)
	if s.next < start {
		if s.next, _ = s.finder.Find(&s.state, f.data, start); s.next < 0 {
			s.next = len(f.data)
		}
	}
	return s.next >= start+run.Len
}
