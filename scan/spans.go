package scan

import (
	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
)

// findSpans adds to spans the matches within p's matching lines, so that
// Line.Matches, which runs on one goroutine, only has to recall them. Lines that
// it leaves out, at its limit or after an error, are searched then instead.
func (w *worker) findSpans(p *part, spans []match.Hit) []match.Hit {
	if w.opts.Mode != Lines || w.opts.Invert || p.Encoding == decode.Binary || p.isPiece() {
		return spans
	}
	base := len(spans)
	for i := 0; i < len(p.hits) && !p.hits[i].failed; i++ {
		h, first := &p.hits[i], len(spans)
		it := w.pattern.Iterate(w.matcher(p.Encoding), match.Text{Data: p.text.Data[h.start:h.end], Hi: h.end - h.start, Origin: p.text.Origin}, p.Encoding)
		found, err := it.Next()
		for ; found.Start >= 0 && err == nil && len(spans) < maxHits; found, err = it.Next() {
			spans = append(spans, found)
		}
		if found.Start >= 0 {
			break
		}
		h.spans = int32(len(spans) - first)
	}
	p.spans = spans[base:]
	return spans
}
