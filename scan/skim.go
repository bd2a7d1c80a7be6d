package scan

import (
	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/skim"
	"github.com/u16find/u16find/kernel"
)

const (
	// worthSkimming is the shortest stretch that saves more than it costs.
	worthSkimming = 32 << 10
	// maxRest is the most steps for which skimming pauses where it does not pay.
	maxRest = 64
)

// A skimmer lets a worker pass over dull text in one reading instead of two,
// for as long as such stretches keep coming.
type skimmer struct {
	encoding      decode.Encoding
	skimmer       *skim.Skimmer // nil if there is none for the encoding
	state         kernel.State
	rest, backoff int
}

// skim adds to b the lines from b.to on that are sure to hold neither a match
// nor a change of encoding, up to limit bytes. It reports whether that paid.
func (w *worker) skim(b *block, limit int) bool {
	s, e := &w.skimmer, b.to.Encoding()
	if s.rest > 0 {
		s.rest--
		return false
	}
	if e != s.encoding {
		s.encoding, s.skimmer = e, w.pattern.NewSkimmer(e)
	}
	if s.skimmer == nil {
		return false
	}
	text := b.window[b.to.Offset():]
	run, to := w.splitter.SplitPlain(text[:s.skimmer.Prefix(&s.state, text, limit)], b.to)
	if run.Len > 0 {
		first := len(b.parts)
		w.addParts(b, run)
		for i := first; i < len(b.parts); i++ {
			w.passOver(&b.parts[i])
		}
		w.check(b, b.to.Offset(), to.Offset(), []decode.Run{run})
		b.to = to
	}
	if run.Len >= min(worthSkimming, limit/2) {
		s.backoff = 0
		return true
	}
	s.rest, s.backoff = s.backoff, min(2*s.backoff+1, maxRest)
	return false
}

// passOver does for a part with no match what search would.
func (w *worker) passOver(p *part) {
	if p.gathered {
		return
	}
	p.next, p.counted, p.finished = p.text.Hi, p.text.Lo, true
	if w.opts.Indexes {
		p.units = p.Encoding.UTF16Len(p.body())
	}
	w.countTo(p, p.text.Hi)
}
