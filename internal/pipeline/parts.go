package pipeline

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/rival"
	"github.com/u16find/u16find/internal/text/window"
)

// searchRuns adds the runs between two states to b's batch, and searches them.
func (w *worker) searchRuns(b *block, runs []detect.Run, from, to detect.State) {
	first := len(b.batch.Parts)
	w.crowded.reset(w.selector, b, runs)
	for i := range runs {
		run := &runs[i]
		replaces := w.replacesInvalid && run.Encoding == charset.UTF8
		run.BesideDamage = run.BesideDamage || replaces && (run.Continues || run.Unfinished)
		switch barren := w.crowded.rulesOut(run); {
		case run.Damage != 0, replaces && !run.Latin1 && !utf8.Valid(b.stored(run)):
			w.addMended(b, *run)
		case barren && run.Len <= w.query.MaxLine && !w.query.NeedsEveryLine() && i < len(runs)-1:
			continue
		default:
			p := w.addPart(b, &b.origin, run)
			p.Stable, p.Barren = b.mapped, barren
		}
		w.cutLongLines(b)
	}
	w.selector.NoteMatches()
	for i := first; i < len(b.batch.Parts); i++ {
		w.selector.Select(&b.batch, &b.batch.Parts[i])
	}
	w.castNet(b, runs, from, to)
	b.beyondASCII = b.beyondASCII || !b.mapped || !allASCII(runs, b.origin.Window[from.Offset():to.Offset()])
	if b.traces {
		b.traced = append(b.traced, runs...)
	}
}

// castNet looks for what detection has hidden, as far as the runs are in range.
func (w *worker) castNet(b *block, runs []detect.Run, from, to detect.State) {
	within := w.selector.Range
	stretch := rival.Stretch{
		Origin: b.origin, From: max(from.Offset(), within.Start), To: min(to.Offset(), within.End),
		Runs: runs, Previous: from.Encoding(), Matched: w.selector.Matches(),
	}
	if b.catch.Encoding == charset.Auto && !w.query.Invert && stretch.From < stretch.To {
		b.catch = w.net.Check(&stretch)
	}
}

// addPart adds a run to b as a part, with the margins that its matchers need.
func (w *worker) addPart(b *block, origin *window.Origin, run *detect.Run) *records.Part {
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
	if e == charset.UTF8 && run.Plain && run.Damage == 0 {
		p.Text.Plain.Lo, p.Text.Plain.Hi, p.Text.Plain.ASCII = lo, hi, run.Latin1
	}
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

// addMended adds the text that a damaged run had, or else that of a run of invalid UTF-8.
func (w *worker) addMended(b *block, run detect.Run) {
	mended := new(detect.Mended)
	if run.Damage != 0 {
		mended.Mend(run, b.stored(&run))
	} else {
		mended.ReplaceInvalid(b.stored(&run))
	}
	origin := &window.Origin{Head: b.origin.Head, Window: mended.Text, Base: run.Offset}
	run.Len = len(mended.Text)
	if run.Len > 0 {
		p := w.addPart(b, origin, &run)
		p.Offsets, p.Stable, p.NoMargins = mended, true, true
	}
}

// trace shows b's runs to Input.Trace, each with the first code page that a line of it is read in.
func (j *job) trace(w *worker, b *block) {
	for _, run := range b.traced {
		page, lo := run.Encoding, int(run.Offset-b.origin.Base)
		t := b.origin.Text(lo, lo+run.Len)
		for at := 0; page == charset.UTF8 && at < run.Len; {
			r := w.selector.Readings().At(&t, page, at, false)
			page, at = r.Encoding, r.End
		}
		j.in.Trace(run, page)
	}
}

// allASCII reports whether data, which has been split into runs, is 8-bit ASCII.
func allASCII(runs []detect.Run, data []byte) bool {
	if len(runs) == 0 || runs[0].Encoding != charset.UTF8 {
		return false
	}
	return runs[0].Latin1 && runs[0].Len == len(data) || codepage.ASCIIPrefix(data) == len(data)
}
