package scan

import (
	"github.com/u16find/u16find/decode"
	"github.com/u16find/u16find/internal/match"
)

// maxHits bounds the hits that wait in one block. What lies beyond them is
// searched when the block is committed.
const maxHits = 1 << 16

// A block is the unit of parallel work: some runs, and what was found in them.
type block struct {
	window []byte // the input from base on, as far as it is at hand
	base   int64
	runs   []decode.Run
	parts  []part
	hits   []hit
	spans  []match.Hit // see findSpans

	origin      match.Origin
	catch       match.Catch
	from, to    decode.State // around the runs; from may be a guess
	start, goal int          // where a block of Input.Data is meant to start and end
	buffer      *buffer      // which holds window, for a block that was read
	idle        bool         // no data: the reader is about to wait
	err         error        // to report after the runs
	ready       bool         // searched, and waiting to be committed
}

func (b *block) reset() {
	*b = block{runs: b.runs[:0], parts: b.parts[:0], hits: b.hits[:0], spans: b.spans[:0]}
}

// A part is a run under search. Its offsets index text.Data.
type part struct {
	decode.Run
	text     match.Text
	gathered bool // it can be searched only together with the rest of its line

	// The search may take several rounds. It has got as far as next.
	next     int
	touching bool // see match.Iterator
	finished bool
	hits     []hit
	spans    []match.Hit // of the hits not yet committed
	failure  error       // of the hits that failed
	tally    int         // matching lines that are not in hits
	lines    int         // line ends before counted
	counted  int

	units int // its length in UTF-16, if wanted
}

// A hit is a matching line, or a match in the modes that select those.
type hit struct {
	start, end int
	line       int   // line ends before it in its part
	merged     int32 // further lines that it covers; see Options.Merge
	spans      int32 // how many of its part's spans are in it
	encoding   decode.Encoding
	failed     bool // not a match: the matcher gave up on this line
}

func (p *part) body() []byte { return p.text.Data[p.text.Lo:p.text.Hi] }

func (p *part) isPiece() bool { return p.Continues || p.Unfinished }

// offset returns the input offset of text.Data[at].
func (p *part) offset(at int) int64 { return p.Offset + int64(at-p.text.Lo) }

func (w *worker) check(b *block, from, to int64, runs []decode.Run) {
	if b.catch.Encoding == decode.Auto && !w.opts.Invert {
		b.catch = w.net.Check(&match.Stretch{Origin: b.origin, Base: b.base, From: from, To: to, Runs: runs})
	}
}

// searchRuns searches b.runs. It reports whether the block has room for more.
func (w *worker) searchRuns(b *block) bool {
	limit := maxHits
	if !w.opts.Invert {
		limit = int(min(maxHits, w.opts.MaxCount))
	}
	first := len(b.parts)
	for _, run := range b.runs {
		w.addParts(b, run)
	}
	for i := first; i < len(b.parts); i++ {
		if b.hits = w.search(&b.parts[i], b.hits, limit); w.opts.UsesMatches {
			b.spans = w.findSpans(&b.parts[i], b.spans)
		}
	}
	return len(b.hits) < limit
}

// addParts adds a run to the block, with the margins that its matcher needs.
func (w *worker) addParts(b *block, run decode.Run) {
	e, f := run.Encoding, w.pattern.Framing(run.Encoding)
	lo := int(run.Offset - b.base)
	hi := lo + run.Len
	needsLine := !w.pattern.Fixed() || !e.SelfSynchronizing() && (run.Continues || run.Unfinished)
	if needsLine && !run.Continues && !run.Unfinished {
		// A line past the limit is refused whether or not it fits in a block.
		for run.Len > w.opts.MaxLine {
			long := f.FirstLong(b.window[:hi], lo, w.opts.MaxLine)
			if long < 0 {
				break
			}
			end, head := f.End(b.window[:hi], long), run
			if head.Len = long - lo; head.Len > 0 {
				w.addPart(b, head, false)
				run.BOMs = 0
			}
			run.Offset, run.Len = b.base+int64(long), end-long
			w.addPart(b, run, true)
			lo, run.Offset, run.Len, run.BOMs = end, b.base+int64(end), hi-end, 0
		}
		needsLine = false
	}
	if run.Len > 0 {
		w.addPart(b, run, needsLine)
	}
}

func (w *worker) addPart(b *block, run decode.Run, gathered bool) {
	e, f := run.Encoding, w.pattern.Framing(run.Encoding)
	lo := int(run.Offset - b.base)
	hi := lo + run.Len
	before := 0
	if run.Continues || e == decode.Binary {
		before = f.Whole(min(w.pattern.Margin(e, false), lo))
	}
	after := f.Whole(min(w.pattern.Margin(e, !run.Unfinished), len(b.window)-hi))
	if !run.Unfinished && !f.Terminated(b.window[lo:hi]) {
		after = 0
	}
	text := match.Text{Data: b.window[lo-before : hi+after], Lo: before, Hi: before + run.Len, Origin: &b.origin}
	b.parts = append(b.parts, part{Run: run, text: text, gathered: gathered})
}

// search does the first round of searching p, which adds to hits until there are limit.
func (w *worker) search(p *part, hits []hit, limit int) []hit {
	if p.gathered {
		return hits
	}
	p.next, p.counted = p.text.Lo, p.text.Lo
	if w.opts.Indexes {
		p.units = p.Encoding.UTF16Len(p.body())
	}
	return w.searchOn(p, hits, limit)
}

// searchOn does one round of searching p. The new hits become p.hits.
func (w *worker) searchOn(p *part, hits []hit, limit int) []hit {
	first := len(hits)
	if w.opts.selectsMatches() {
		hits = w.findMatches(p, hits, limit)
	} else {
		hits = w.findLines(p, hits, limit)
	}
	if p.hits = hits[first:]; p.finished {
		w.countTo(p, p.text.Hi)
	}
	return hits
}

// countTo returns the number of line ends in p before offset at, if they are counted.
func (w *worker) countTo(p *part, at int) int {
	if w.countLines && at > p.counted {
		p.lines += w.pattern.Framing(p.Encoding).Count(p.text.Data[p.counted:at])
		p.counted = at
	}
	return p.lines
}

func (w *worker) findLines(p *part, hits []hit, limit int) []hit {
	m, f := w.matcher(p.Encoding), w.pattern.Framing(p.Encoding)
	data := p.text.Data[:p.text.Hi]
	tally := w.opts.tallies() && !p.isPiece()
	merge := w.opts.merges(p)
	var last *hit
	m.Reset(p.text)
	for p.next < len(data) {
		if len(hits) >= limit && !p.isPiece() {
			return hits
		}
		at, err := m.FindLine(p.next)
		if at < 0 {
			break
		}
		from := p.next
		if p.next = f.End(data, at); tally && err == nil {
			p.tally++
			continue
		}
		start := from
		if at > from {
			start = f.Start(data, from, at)
		}
		if merge && last != nil && last.end == start && !last.failed && err == nil {
			last.end, last.merged = p.next, last.merged+1
			continue
		}
		hits = append(hits, hit{})
		last = &hits[len(hits)-1]
		if last.start, last.end, last.line, last.failed = start, p.next, w.countTo(p, start), err != nil; last.failed {
			p.failure = err
		}
	}
	p.finished = true
	return hits
}

func (w *worker) findMatches(p *part, hits []hit, limit int) []hit {
	it := w.pattern.Iterate(w.matcher(p.Encoding), p.text, p.Encoding)
	it.From, it.Touching = p.next, p.touching
	for len(hits) < limit {
		found, err := it.Next()
		if found.Start < 0 {
			p.finished = true
			break
		}
		if hits = append(hits, hit{
			start: found.Start, end: found.End, line: w.countTo(p, found.Start), encoding: found.Encoding, failed: err != nil,
		}); err != nil {
			p.failure = err
		}
	}
	p.next, p.touching = it.From, it.Touching
	return hits
}
