package pipeline

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/simd"
)

// searchRuns adds the runs between two states to b's batch, and searches them.
func (w *worker) searchRuns(b *block, runs []detect.Run, from, to detect.State) {
	first := len(b.batch.Parts)
	surveys := w.query.Pattern.Surveys()
	for i := range runs {
		run := &runs[i]
		if run.Encoding == charset.UTF8 && surveys {
			w.query.Pattern.Survey(&b.origin, run.Offset, run.Offset+int64(run.Len))
		}
		if run.Damage != 0 {
			w.addMended(b, *run)
		} else {
			w.addPart(b, &b.origin, run).Stable = b.mapped
		}
		w.cutLongLines(b)
	}
	for i := first; i < len(b.batch.Parts); i++ {
		w.selector.Select(&b.batch, &b.batch.Parts[i])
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

// addPart adds a run to b as a part, with the margins that its matchers need.
func (w *worker) addPart(b *block, origin *match.Origin, run *detect.Run) *records.Part {
	e, form, window := run.Encoding, run.Encoding.Form(), origin.Window
	lo := int(run.Offset - origin.Base)
	hi := lo + run.Len
	before, after := 0, w.query.Margin(e, !run.Unfinished)
	if run.Continues || e == charset.Binary {
		before = form.Whole(min(w.query.Margin(e, false), lo))
	}
	if after > 0 && !run.Unfinished && !w.query.Pattern.Framing(e).Terminated(window[lo:hi]) {
		after = 0
	}
	after = form.Whole(min(after, len(window)-hi))
	p := b.batch.AddPart()
	p.Text = origin.Text(lo-before, hi+after).Owning(before, before+run.Len)
	p.Encoding, p.Offset, p.BOMs = e, run.Offset, run.BOMs
	p.Continues, p.Unfinished, p.NoMargins = run.Continues, run.Unfinished, run.BesideDamage
	return p
}

// cutLongLines makes each line of b's last part that is past the limit a part of
// its own, so that it is refused whether or not it fits in a block.
func (w *worker) cutLongLines(b *block) {
	for q := w.query; len(b.batch.Parts) > 0; {
		p := &b.batch.Parts[len(b.batch.Parts)-1]
		if p.Text.Hi-p.Text.Lo <= q.MaxLine || p.Continues || p.Unfinished || p.Overlong {
			return
		}
		f, data := q.Pattern.Framing(p.Encoding), p.Text.Data[:p.Text.Hi]
		cut := f.FirstLong(data, p.Text.Lo, q.MaxLine)
		overlong := cut == p.Text.Lo
		if overlong {
			cut = f.End(data, cut)
		}
		if cut < 0 || cut == p.Text.Hi {
			p.Overlong = overlong
			return
		}
		rest := *p
		*p = q.Cut(&rest, cut)
		p.Overlong = overlong
		*b.batch.AddPart() = rest
	}
}

// addMended adds the text that a damaged run had.
func (w *worker) addMended(b *block, run detect.Run) {
	mended := new(detect.Mended)
	mended.Mend(run, b.origin.Window[run.Offset-b.origin.Base:][:run.Len])
	origin := &match.Origin{Head: b.origin.Head, Window: mended.Text, Base: run.Offset}
	run.Len = len(mended.Text)
	if run.Len > 0 {
		p := w.addPart(b, origin, &run)
		p.Offsets, p.Stable, p.NoMargins = mended, true, true
	}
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
		lo := int(run.Offset - origin.Base)
		if page := pattern.LineEncoding(origin.Text(lo+f.Start(data, 0, bad), lo+f.End(data, bad))); page.IsCodePage() {
			return page
		}
	}
	return charset.UTF8
}
