package codepage

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/internal/text/window"
)

// A Run is 8-bit text whose lines all have the same readings: whole lines, or one cell
// of a long line. Its offsets index the Data of the Detector's text.
type Run struct {
	Start, End int
	// Pages are the readings, the best first. UTF8 stands for the bytes as they are stored.
	// They are valid until the Detector's next call.
	Pages []charset.Encoding
	// Sure says that there is one reading, and that it is as the rest of the input suggests.
	// Only such a run has several lines.
	Sure bool
	Long bool // it is a long line, or a part of one
	Cell bool // it may start and end inside a character
	Lead int  // a character starts here, at Start or shortly before
}

// A Detector divides 8-bit text into runs. It is for one goroutine.
//
// A line's readings depend on the line, on the cell before it and on the input's head.
// So they are the same whichever lines are asked about, in whatever order.
type Detector struct {
	// Phrases makes it look for text in binary data that is mostly something else.
	Phrases bool
	// InLines extends that to the strings within a line, where NULs do not end one. It is slow
	// unless few lines are asked about.
	InLines bool
	// Worth, if set, says which strings of such data may be phrases that matter.
	Worth func(stored []byte) bool
	// SpansASCII lets a run in a page take in lines of ASCII, which read the same in it.
	SpansASCII bool

	policy   Policy
	evidence surroundings
	text     window.Text
	framing  text.Framing
	binary   bool
	long     interval // the last long line met
	shifts   shifts   // in that line
	pages    []charset.Encoding
}

// An interval is a range of offsets.
type interval struct{ start, end int }

// NewDetector returns a Detector for a checked policy.
func NewDetector(policy Policy) *Detector {
	return &Detector{policy: policy, evidence: surroundings{choices: policy.Choices}}
}

// Reset points d at t, whose lines end as f says. Where t has a piece of a long line, it
// needs margins of CellMargin.
func (d *Detector) Reset(t window.Text, f text.Framing, binary bool) {
	d.text, d.framing, d.binary, d.long = t, f, binary, interval{}
	d.evidence.moveTo(t.Place())
}

// Choices returns the pages that a line of the text's input may be in.
func (d *Detector) Choices() []charset.Encoding { return d.evidence.declaredChoices() }

// Expected returns the page that the start of the input is in beyond doubt, or Auto.
func (d *Detector) Expected() charset.Encoding {
	if start := d.evidence.start(); start.Decisive() {
		return start.Best()
	}
	return charset.Auto
}

// Run returns the run that starts with the line at an offset. It takes in further lines
// for about reach bytes. With cells, a long line is taken one cell at a time, so that it
// makes no difference whether all of it is at hand.
func (d *Detector) Run(at, reach int, cells bool) Run {
	data := d.text.Data
	if d.AllStored() {
		d.pages = append(d.pages[:0], charset.UTF8)
		return Run{End: len(data), Pages: d.pages, Sure: true}
	}
	line := d.long
	if at < line.start || at >= line.end {
		line = interval{d.framing.Start(data, 0, at), d.framing.End(data, at)}
	}
	if d.isLong(line) {
		if line != d.long {
			d.long, d.shifts = line, shifts{}
		}
		if cells {
			return d.cell(line, at)
		}
	}
	run := Run{Start: line.start, End: line.end, Lead: line.start, Long: line == d.long}
	run.Pages, run.Sure = d.judge(line)
	if !run.Sure || run.Long {
		return run
	}
	page := run.Pages[0]
	switch limit := min(line.end+reach, d.text.Hi); {
	case page != charset.UTF8 && !d.binary && d.evidence.input.usual != nil && d.evidence.input.usual.best == page:
		run.End = d.extendUsual(line.end, limit)
	case page != charset.UTF8:
		run.End = d.extend(page, line.end, limit)
	case d.binary && !d.Phrases && !utf8.Valid(data[line.start:line.end]) && d.evidence.isNoise():
		run.End = len(data)
	default:
		run.End = d.extendUTF8(line.end, limit)
	}
	d.pages = append(d.pages[:0], page) // which has served for the further lines
	run.Pages = d.pages
	return run
}

// extend returns the end of the lines from start on that are surely in a page, up to about limit.
func (d *Detector) extend(page charset.Encoding, start, limit int) int {
	// The matchers for a page know no terminator but the usual one.
	for data := d.text.Data; start < limit && (page == charset.UTF8 || data[start-1] == d.framing.Terminator); {
		line := interval{start, d.framing.End(data, start)}
		if pages, sure := d.judge(line); !sure || pages[0] != page || d.isLong(line) {
			break
		}
		start = line.end
	}
	return start
}

// extendUTF8 is extend for UTF-8, which is checked in bulk unless a page is about.
func (d *Detector) extendUTF8(start, limit int) int {
	if start >= limit {
		return start
	}
	data := d.text.Data
	limit = d.framing.End(data, limit-1)
	end := start + untilShift(data[start:start+ASCIIPrefix(data[start:limit])])
	bulk := end == limit || d.policy.Fallback != charset.Auto || d.evidence.isUTF8Before(&d.text, end)
	if bulk {
		end += validPrefix(data[end:limit])
		d.evidence.passUTF8(d.text.Offset(start), d.text.Offset(end))
	}
	// The rest of a line that is cut is not known.
	if end < limit || end == len(data) && end > d.text.Hi {
		end = d.framing.Start(data, start, end)
	}
	if !bulk {
		return d.extend(charset.UTF8, end, limit)
	}
	return end
}

// judge returns the readings of a line, and whether they are sure.
func (d *Detector) judge(line interval) ([]charset.Encoding, bool) {
	stored, sure := d.text.Data[line.start:line.end], true
	d.pages = d.pages[:0]
	if page := d.usualPage(line); page != charset.Auto {
		d.pages = append(d.pages, page)
		return d.pages, true
	}
	switch {
	case utf8.Valid(stored):
		sure = d.judgeValid(line.start, stored)
	case d.binary && !d.mayBeText(line):
	case d.policy.Fallback != charset.Auto:
		d.pages = append(d.pages, d.policy.Fallback)
	case d.binary && d.evidence.isNoise():
		d.pages = d.evidence.start().Phrase(d.pages, stored)
		sure = len(d.pages) == 0
	default:
		sure = d.judgeInvalid(line.start, stored)
	}
	if len(d.pages) == 0 && d.binary && d.Phrases && d.policy.Fallback == charset.Auto && !utf8.Valid(stored) {
		d.judgeStrings(stored)
		sure = len(d.pages) == 0
	}
	if len(d.pages) == 0 || d.amongPlain(line) {
		d.pages, sure = append(d.pages[:0], charset.UTF8), true
	}
	return d.pages, sure && len(d.pages) == 1
}

// judgeValid finds the two kinds of text that only look like UTF-8: ISO-2022-JP, and a
// word or two in a page.
func (d *Detector) judgeValid(start int, line []byte) (sure bool) {
	switch {
	case d.policy.NoDetection:
	case ASCIIPrefix(line) == len(line):
		if at := indexShift(line); at >= 0 && (!d.binary || shiftsBack(line[at:])) {
			if page := d.evidence.blank().Shifted(line); page != charset.Auto {
				d.pages = append(d.pages, page)
			}
		}
	case d.policy.Fallback != charset.Auto || !mayBeChance(line) || d.binary && d.evidence.isNoise():
	case d.evidence.leansToPage(&d.text, start):
		d.pages = d.evidence.near(&d.text, start).Disguised(d.pages, line)
		return !slices.Contains(d.pages, charset.UTF8)
	}
	return len(d.pages) == 0
}

// judgeInvalid asks the cheapest evidence first.
func (d *Detector) judgeInvalid(start int, line []byte) (expected bool) {
	first := d.evidence.start()
	if asked := first == d.evidence.input.usual && !d.binary && first.undisputed(line); !asked { // by usualPage
		if d.pages, expected = first.Expected(d.pages, line); expected {
			return true
		}
	}
	near := d.evidence.near(&d.text, start)
	if near != first {
		d.pages, expected = near.Expected(d.pages, line)
	}
	if !expected {
		d.pages = near.Readings(d.pages, line)
		expected = first.Decisive() && d.pages[0] == first.best
	}
	return expected
}

// validPrefix returns how much of text is valid UTF-8 with no sign of ISO-2022-JP.
func validPrefix(text []byte) int {
	return untilShift(text[:simd.ValidPrefix(text)])
}
