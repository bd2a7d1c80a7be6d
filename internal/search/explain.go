package search

import (
	"fmt"
	"strings"

	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/scan"
)

// maxStretches is how many changes of encoding are listed for one input.
const maxStretches = 20

// An explanation collects the stretches of one encoding that an input is made of.
type explanation struct {
	stretches []decode.Run // the first run of each
	unlisted  int
	last      decode.Run
}

func (e *explanation) add(run decode.Run) {
	switch {
	case run.Encoding == e.last.Encoding && run.Doubt == e.last.Doubt:
	case len(e.stretches) < maxStretches:
		e.stretches = append(e.stretches, run)
	default:
		e.unlisted++
	}
	e.last = run
}

func (e *explanation) report(r *run, in *subject, result scan.Result) {
	say := func(topic, text string) { r.say(in, topic+": "+text) }
	if len(in.formats) == 0 {
		say("container", "none")
	} else {
		say("container", strings.Join(in.formats, " > "))
	}
	if len(e.stretches) == 0 {
		say("encoding", "none, as there is no text")
	}
	for i, run := range e.stretches {
		say("encoding", fmt.Sprintf("%v from byte %d (%s)", run.Encoding, run.Offset, r.reason(run, e.stretches[:i])))
	}
	if e.unlisted > 0 {
		say("encoding", fmt.Sprintf("%d more changes", e.unlisted))
	}
	for _, engine := range result.Engines {
		say("engine", engine)
	}
	say("filter", fmt.Sprintf("%d candidates, %d of them false", result.Candidates, result.FalseCandidates))
	say("result", fmt.Sprintf("%d selected in %d bytes", result.Selected, result.Searched))
}

// reason says why a stretch has its encoding.
func (r *run) reason(run decode.Run, earlier []decode.Run) string {
	var why string
	switch {
	case run.Encoding == decode.Binary && r.Forced == decode.Auto:
		why = "NUL bytes that are not wide text; searched as UTF-8, UTF-16LE and UTF-16BE"
	case run.Encoding == decode.Binary && r.Forced != decode.Binary:
		why = "a NUL byte"
	case r.Forced != decode.Auto:
		why = "set by --encoding"
	case len(earlier) > 0 && earlier[len(earlier)-1].Encoding == run.Encoding:
		why = "as before"
	case run.BOMs > 0 || len(earlier) == 0 && run.Offset >= int64(max(run.Encoding.UnitSize(), 2)):
		why = "byte order mark"
	case len(earlier) > 0:
		why = "no byte order mark; the text stops making sense in the last encoding"
	case run.Encoding == decode.UTF8:
		why = "no byte order mark, and nothing that looks wide"
	case run.Offset > 0:
		why = "no byte order mark; the likeliest reading, after a stray part of a unit"
	default:
		why = "no byte order mark; the likeliest reading"
	}
	for e, joint := decode.UTF8, "; could be "; e <= decode.Binary; e++ {
		if run.Doubt.Has(e) {
			why, joint = why+joint+e.String(), " or "
		}
	}
	return why
}
