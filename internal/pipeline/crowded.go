package pipeline

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/internal/text/window"
	"github.com/u16find/u16find/kernel"
)

// Runs are crowded if there are many, and they are short on average.
const crowdedRuns, crowdedLen = 16, 512

// A runFilter rules out crowded runs, as where the encoding changes on every line. To start a
// search costs as much as to read a kilobyte, so it takes one pass over all of them for each
// encoding and alignment that they have.
type runFilter struct {
	selector *records.Selector // nil while it is off
	text     window.Text
	passes   [charset.UTF16BE + 1][2]filterPass
}

type filterPass struct {
	begun  bool
	finder *kernel.Finder // nil if nothing can be ruled out
	state  kernel.State
	next   int // where its next candidate starts
}

// reset points f at some runs in b's window.
func (f *runFilter) reset(s *records.Selector, b *block, runs []detect.Run) {
	f.selector, f.text = nil, window.Text{}
	if len(runs) < crowdedRuns || s.Invert || s.Record != nil || !shortcut.On("crowded-runs") {
		return
	}
	spec, last := s.Pattern.Spec(), &runs[len(runs)-1]
	end := last.Offset + int64(last.Len)
	if spec.Multiline || spec.Bytes || s.Pattern.Reach() == match.ManyLines || end-runs[0].Offset > int64(len(runs))*crowdedLen {
		return
	}
	f.selector, f.text = s, b.origin.Text(0, int(end-b.origin.Base))
	for e := range f.passes {
		f.passes[e][0].begun, f.passes[e][1].begun = false, false
	}
}

// rulesOut reports whether run, which follows those asked about, is whole lines with no match.
func (f *runFilter) rulesOut(run *detect.Run) bool {
	if f.selector == nil || run.Encoding > charset.UTF16BE || run.Damage != 0 || run.Continues || run.Unfinished {
		return false
	}
	start := int(run.Offset - f.text.Origin.Base)
	shift := start & (run.Encoding.UnitSize() - 1)
	pass := &f.passes[run.Encoding][shift]
	if !pass.begun {
		pass.begun, pass.finder, pass.next = true, f.selector.Prefilter(&f.text, run.Encoding), -1
	}
	if pass.finder == nil {
		return false
	}
	if pass.next < start {
		data := f.text.Data[shift:]
		data = data[:run.Encoding.Form().Whole(len(data))]
		if pass.next, _ = pass.finder.Find(&pass.state, data, start-shift); pass.next < 0 {
			pass.next = len(data)
		}
		pass.next += shift
	}
	return pass.next >= start+run.Len
}
