package search

import (
	"fmt"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/pipeline"
)

// maxStretches is how many changes of encoding are listed for one input.
const maxStretches = 20

// An explanation collects the stretches of one encoding that an input is made of.
type explanation struct {
	stretches []detect.Run // the first run of each
	unlisted  int
	last      detect.Run
}

func (e *explanation) add(run detect.Run, page charset.Encoding) {
	// Text that has shown a code page stays in it, through lines that are ASCII.
	if run.Encoding == charset.UTF8 && page != charset.UTF8 && e.last.Encoding == charset.UTF8 && e.unlisted == 0 {
		e.stretches[len(e.stretches)-1].Encoding, e.last.Encoding = page, page
	}
	if run.Encoding == charset.UTF8 && e.last.Encoding.IsCodePage() {
		page = e.last.Encoding
	}
	run.Encoding = page
	switch {
	case run.Encoding == e.last.Encoding && run.Doubt == e.last.Doubt:
	case len(e.stretches) < maxStretches:
		e.stretches = append(e.stretches, run)
	default:
		e.unlisted++
	}
	e.last = run
}

func (e *explanation) report(r *run, in *subject, result pipeline.Result) {
	say := func(topic, text string) { r.say(in, topic+": "+text) }
	if len(in.formats) == 0 {
		say("container", "none")
	} else {
		say("container", strings.Join(in.formats, " > "))
	}
	if result.Format != nil {
		say("format", result.Format.Name+", searched as its "+result.Format.Holds)
	} else if len(e.stretches) == 0 {
		say("encoding", "none, as there is no text")
	}
	for i, run := range e.stretches {
		say("encoding", fmt.Sprintf("%v from byte %d (%s)", run.Encoding, run.Offset, r.reason(run, e.stretches[:i])))
	}
	if e.unlisted > 0 {
		say("encoding", fmt.Sprintf("%d more changes", e.unlisted))
	}
	for _, engine := range result.Report.Engines {
		say("engine", engine)
	}
	say("filter", fmt.Sprintf("%d candidates, %d of them false", result.Report.Candidates, result.Report.FalseCandidates))
	say("result", fmt.Sprintf("%d selected in %d bytes", result.Selected, result.Searched))
}

// reason says why a stretch has its encoding.
func (r *run) reason(run detect.Run, earlier []detect.Run) string {
	var why string
	switch {
	case run.Encoding == charset.Binary && r.Forced == charset.Auto:
		why = "NUL bytes that are not wide text; searched as UTF-8, UTF-16LE and UTF-16BE"
	case run.Encoding == charset.Binary && r.Forced != charset.Binary:
		why = "a NUL byte"
	case r.Forced.IsCodePage() && run.Encoding != r.Forced && len(earlier) == 0:
		why = "byte order mark, which outranks a code page"
	case r.Forced != charset.Auto && (!r.Forced.IsCodePage() || run.Encoding == r.Forced):
		why = "set by --encoding"
	case run.Encoding.IsCodePage():
		why = "8-bit text that is not UTF-8; the likeliest code page"
	case len(earlier) > 0 && earlier[len(earlier)-1].Encoding == run.Encoding:
		why = "as before"
	case run.BOMs > 0 || len(earlier) == 0 && run.Offset >= int64(max(run.Encoding.UnitSize(), 2)):
		why = "byte order mark"
	case len(earlier) > 0:
		why = "no byte order mark; the text stops making sense in the last encoding"
	case run.Encoding == charset.UTF8:
		why = "no byte order mark, and nothing that looks wide"
	case run.Offset > 0:
		why = "no byte order mark; the likeliest reading, after a stray part of a unit"
	default:
		why = "no byte order mark; the likeliest reading"
	}
	for e, joint := charset.UTF8, "; could be "; e <= charset.Binary; e++ {
		if run.Doubt.Has(e) {
			why, joint = why+joint+e.String(), " or "
		}
	}
	return why
}
