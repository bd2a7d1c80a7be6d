package pipeline

import (
	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/simd"
)

// searchRuns adds the runs between two states to b's batch, and searches them.
func (w *worker) searchRuns(b *block, runs []detect.Run, from, to detect.State) {
	w.addRuns(b, runs, from, to, false)
}

// addRuns is searchRuns, with no search if the runs are known to hold no match.
func (w *worker) addRuns(b *block, runs []detect.Run, from, to detect.State, noMatch bool) {
	first := len(b.batch.Parts)
	for _, run := range runs {
		if run.Encoding == charset.UTF8 && !noMatch {
			w.query.Pattern.Survey(&b.origin, run.Offset, run.Offset+int64(run.Len))
		}
		if run.Damage != 0 {
			w.addMended(b, run)
		} else {
			w.addParts(b, w.newPart(&b.origin, run, b.mapped))
		}
	}
	for i := first; i < len(b.batch.Parts); i++ {
		p := &b.batch.Parts[i]
		p.Listed = noMatch
		w.selector.Select(&b.batch, p)
	}
	w.castNet(b, runs, from, to)
	if b.traces {
		b.traced = append(b.traced, runs...)
	}
}

// castNet looks for what detection has hidden, as far as the runs are in range.
func (w *worker) castNet(b *block, runs []detect.Run, from, to detect.State) {
	within := w.selector.Range
	stretch := match.Stretch{
		Origin: b.origin, From: max(from.Offset(), within.Start), To: min(to.Offset(), within.End),
		Runs: runs, Previous: from.Encoding(),
	}
	if b.catch.Encoding == charset.Auto && !w.query.Invert && stretch.From < stretch.To {
		b.catch = w.net.Check(&stretch)
	}
}

// newPart returns a run as a part, with the margins that its matchers need.
func (w *worker) newPart(origin *match.Origin, run detect.Run, stable bool) records.Part {
	e, f, window := run.Encoding, w.query.Pattern.Framing(run.Encoding), origin.Window
	lo := int(run.Offset - origin.Base)
	hi := lo + run.Len
	before, after := 0, 0
	if run.Continues || e == charset.Binary {
		before = f.Whole(min(w.query.Margin(e, false), lo))
	}
	if run.Unfinished || f.Terminated(window[lo:hi]) {
		after = f.Whole(min(w.query.Margin(e, !run.Unfinished), len(window)-hi))
	}
	return records.Part{
		Text:     match.Text{Data: window[lo-before : hi+after], Lo: before, Hi: before + run.Len, Origin: origin},
		Encoding: e, Offset: run.Offset, BOMs: run.BOMs, Continues: run.Continues, Unfinished: run.Unfinished,
		Stable: stable, NoMargins: run.BesideDamage,
	}
}

// addParts adds p to b. A line past the limit becomes a part of its own, so that
// it is refused whether or not it fits in a block.
func (w *worker) addParts(b *block, p records.Part) {
	q := w.query
	for !p.Continues && !p.Unfinished && p.Text.Hi-p.Text.Lo > q.MaxLine {
		f, data := q.Pattern.Framing(p.Encoding), p.Text.Data[:p.Text.Hi]
		long := f.FirstLong(data, p.Text.Lo, q.MaxLine)
		if long < 0 {
			break
		}
		if long > p.Text.Lo {
			b.batch.Parts = append(b.batch.Parts, q.Cut(&p, long))
			continue
		}
		line := q.Cut(&p, f.End(data, long))
		line.Overlong = true
		b.batch.Parts = append(b.batch.Parts, line)
	}
	if p.Text.Lo < p.Text.Hi {
		b.batch.Parts = append(b.batch.Parts, p)
	}
}

// addMended adds the text that a damaged run had.
func (w *worker) addMended(b *block, run detect.Run) {
	mended := new(detect.Mended)
	mended.Mend(run, b.origin.Window[run.Offset-b.origin.Base:][:run.Len])
	origin := &match.Origin{Head: b.origin.Head, Window: mended.Text, Base: run.Offset}
	run.Len = len(mended.Text)
	p := w.newPart(origin, run, true)
	p.Offsets, p.NoMargins = mended, true
	w.addParts(b, p)
}

// trace shows b's runs to Input.Trace.
func (j *job) trace(b *block) {
	for _, run := range b.traced {
		page := run.Encoding
		if page == charset.UTF8 {
			page = j.pageOf(&b.origin, run)
		}
		j.in.Trace(run, page)
	}
}

// pageOf returns the code page of an 8-bit run: the input's, or else that of its
// first line that is not UTF-8.
func (j *job) pageOf(origin *match.Origin, run detect.Run) charset.Encoding {
	pattern := j.query.Pattern
	if page := pattern.InputEncoding(&j.head); page.IsCodePage() {
		return page
	}
	data, f := origin.Window[run.Offset-origin.Base:][:run.Len], pattern.Framing(charset.UTF8)
	if bad := simd.ValidPrefix(data); bad < len(data) {
		line := data[f.Start(data, 0, bad):f.End(data, bad)]
		if page := pattern.LineEncoding(match.Text{Data: line, Hi: len(line), Origin: origin}); page.IsCodePage() {
			return page
		}
	}
	return charset.UTF8
}
