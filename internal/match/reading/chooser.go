// Package reading gives each line of 8-bit text the one encoding in which a query searches
// and shows it.
//
// Detection ranks the pages that a line may be in, and never sees the query. Most lines
// have one. Where several are close, the best of those in which the query's patterns match
// is chosen, so that doubt costs no match.
package reading

import (
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/internal/text/window"
)

const (
	// While the lines asked about are at most nearGap apart, detection reaches ever further
	// ahead, up to what stays in the nearest caches until it is searched. It takes UTF-8
	// in bulk, but a page line by line.
	nearGap, nearGapInPage = 2 << 10, 192
	leastReach, mostReach  = 256, 32 << 10
)

// A Chooser implements match.Readings for the patterns of one query. It is for one goroutine.
type Chooser struct {
	rules
	detector *codepage.Detector

	text     window.Text
	encoding charset.Encoding
	framing  text.Framing
	place    window.Place
	run      codepage.Run // the latest from the detector
	cells    bool         // as it was asked for
	reach    int
	reached  int64 // the input offset at which it ended
	inPage   bool  // it was in a code page

	choices    []Choice // in this window, in order
	candidates []charset.Encoding
}

// A Choice is the reading of some lines, by their place in a window.
type Choice struct {
	start, end int
	encoding   charset.Encoding
}

// NewChooser returns a Chooser for a query's patterns, the weightiest first. All must have
// been compiled to read text in the same way.
func NewChooser(patterns ...*match.Pattern) *Chooser {
	c := &Chooser{rules: newRules(patterns), detector: codepage.NewDetector(patterns[0].Spec().Pages)}
	c.detector.Phrases = slices.ContainsFunc(patterns, func(p *match.Pattern) bool { return p.NonASCII })
	// Needles pick the lines to judge, but one character would be in the noise of many.
	lone := func(needle string) bool { return utf8.RuneCountInString(needle) < 2 }
	c.detector.InLines = len(patterns[0].List) > 0 && !slices.ContainsFunc(patterns[0].List, lone)
	var filters []func([]byte) bool
	for _, p := range patterns {
		if p.NonASCII {
			filters = append(filters, p.PhraseFilter())
		}
	}
	if !slices.ContainsFunc(filters, func(filter func([]byte) bool) bool { return filter == nil }) {
		c.detector.Worth = func(stored []byte) bool {
			return slices.ContainsFunc(filters, func(filter func([]byte) bool) bool { return filter(stored) })
		}
	}
	return c
}

// SeekPhrases makes c read the phrases in noise in their pages, even if no pattern needs that.
func (c *Chooser) SeekPhrases() { c.detector.Phrases, c.detector.Worth = true, nil }

// SpanASCII lets c give a line of ASCII the reading of the lines before it, which is quicker.
// It is for a caller to whom only the text matters, and not the name of its encoding.
func (c *Chooser) SpanASCII() { c.detector.SpansASCII = true }

// moveTo points c at t.
func (c *Chooser) moveTo(t *window.Text, e charset.Encoding) {
	place := t.Place()
	if place != c.place || place == (window.Place{}) {
		c.place, c.choices = place, c.choices[:0]
	} else if old := &c.text; e == c.encoding && t.Origin == old.Origin && // the old one may serve another block by now
		t.At == old.At && t.Lo == old.Lo && t.Hi == old.Hi && len(t.Data) == len(old.Data) {
		return
	}
	c.text, c.encoding, c.framing, c.run = *t, e, c.main.Framing(e), codepage.Run{}
	c.detector.Reset(*t, c.framing, e == charset.Binary)
}

// AllStored implements match.Readings.
func (c *Chooser) AllStored(t *window.Text, e charset.Encoding) bool {
	c.moveTo(t, e)
	return c.detector.AllStored()
}

// Choices implements match.Readings.
func (c *Chooser) Choices(t *window.Text, e charset.Encoding) []charset.Encoding {
	c.moveTo(t, e)
	return c.detector.Choices()
}

// Forget drops what has been chosen, which otherwise piles up while the window stays the same.
func (c *Chooser) Forget() { c.choices = c.choices[:0] }

// Chosen returns what has been chosen in t's window since Forget, until the next call of At.
func (c *Chooser) Chosen(t *window.Text) []Choice {
	if t.Place() != c.place {
		return nil
	}
	return c.choices
}

// Adopt makes c answer as a Chooser for the same query has in t's window.
func (c *Chooser) Adopt(choices []Choice, t *window.Text) {
	if place := t.Place(); place != c.place {
		c.place, c.text = place, window.Text{}
	}
	c.choices = append(c.choices[:0], choices...)
}

// At implements match.Readings.
func (c *Chooser) At(t *window.Text, e charset.Encoding, at int, cells bool) match.Reading {
	c.moveTo(t, e)
	if len(t.Data) == 0 {
		return match.Reading{Encoding: e}
	}
	next := len(c.choices)
	if next > 0 && t.At+at < c.choices[next-1].end {
		next = sort.Search(next, func(i int) bool { return t.At+at < c.choices[i].end })
		if known := c.choices[next]; known.start <= t.At+at {
			start := max(known.start-t.At, 0)
			return match.Reading{Start: start, End: min(known.end-t.At, len(t.Data)), Lead: start, Encoding: known.encoding}
		}
	}
	r := c.choose(at, cells)
	// What is in a margin may be cut short, and a long line has two answers.
	if next == len(c.choices) && !c.run.Long && r.Start >= t.Lo && r.End <= t.Hi {
		start := t.At + r.Start
		if next > 0 {
			start = max(start, c.choices[next-1].end)
		}
		c.choices = append(c.choices, Choice{start, t.At + r.End, r.Encoding})
	}
	return r
}

func (c *Chooser) choose(at int, cells bool) match.Reading {
	run := &c.run
	if at < run.Start || at >= run.End || run.Long && cells != c.cells {
		if gap := c.text.Offset(at) - c.reached; gap > nearGap || c.inPage && gap > nearGapInPage {
			c.reach = 0
		} else {
			c.reach = min(max(2*c.reach, leastReach), mostReach)
		}
		*run, c.cells = c.detector.Run(at, c.reach, cells), cells
		c.reached, c.inPage = c.text.Offset(run.End), run.Pages[0] != charset.UTF8
	}
	r := match.Reading{Start: run.Start, End: run.End, Lead: run.Lead, Encoding: run.Pages[0], Cell: run.Cell}
	switch {
	case len(c.probes) == 0, run.Sure && r.Encoding == charset.UTF8:
	case run.Sure && !run.Cell:
		c.stopAtUTF8(&r, at)
	default:
		r.Encoding = c.decide(r)
	}
	if r.Encoding == charset.UTF8 {
		r.Encoding = c.encoding
	}
	return r
}

// stopAtUTF8 ends r, which is surely in a page, at the next line that may also hold a match in
// UTF-8. If that is the line at the given offset, it makes r that line's.
func (c *Chooser) stopAtUTF8(r *match.Reading, at int) {
	data := c.text.Data
	r.Start = c.framing.Start(data, r.Start, at)
	r.Lead = r.Start
	for _, probe := range c.probes {
		if !probe.NonASCII && !c.keepsStored {
			continue
		}
		// In a single-byte page, UTF-8's sequences are rarer and quicker to seek than an expression.
		bySequence := len(probe.List) == 0 && r.Encoding.SelfSynchronizing() && !c.keepsStored
		m := probe.In(c.encoding)
		m.Reset(c.text.Slice(r.Start, r.End))
		for from := r.Start; from < r.End; {
			found := -1
			if !bySequence {
				found, _ = m.FindLine(from - r.Start)
			} else if i := codepage.IndexSequence(data[from:r.End]); i >= 0 {
				found = from - r.Start + i
			}
			if found < 0 || r.Start+found >= r.End {
				break
			}
			start, end := c.framing.Start(data, from, r.Start+found), c.framing.End(data, r.Start+found)
			switch {
			case !c.believesUTF8(data[start:end], r.Encoding):
			case start > r.Start:
				r.End = start
			default:
				r.End = end
				r.Encoding = c.decide(*r)
				return
			}
			from = end
		}
	}
}

// decide returns the reading of a line or a cell in which the weightiest patterns match,
// and among equals the likeliest. R is the likeliest of all.
func (c *Chooser) decide(r match.Reading) charset.Encoding {
	t := c.text.Slice(r.Lead, r.End).Owning(r.Start-r.Lead, r.End-r.Lead)
	switch {
	case r.Cell:
		end := c.framing.End(c.text.Data[:min(r.End+codepage.Rim, len(c.text.Data))], r.End-1)
		t.Data = c.text.Data[r.Lead:end]
	case c.framing.AtNUL && t.Data[t.Hi-1] == 0:
		t = t.Slice(0, t.Hi-1)
	}
	c.listCandidates(t)
	left := c.candidates
	for i := 0; i < len(c.probes) && len(left) > 1; i++ {
		matching := left[:0]
		for _, e := range left {
			if c.probes[i].matches(t, e) {
				if matching = append(matching, e); i == len(c.probes)-1 {
					break
				}
			}
		}
		if len(matching) > 0 {
			left, r.Encoding = matching, matching[0]
		}
	}
	return r.Encoding
}

// listCandidates adds to the detector's readings of a line those that only a match can justify.
func (c *Chooser) listCandidates(t window.Text) {
	c.candidates = c.candidates[:0]
	add := func(e charset.Encoding) {
		if !slices.Contains(c.candidates, e) {
			c.candidates = append(c.candidates, e)
		}
	}
	if c.policy.NoDetection {
		add(charset.UTF8)
	}
	for _, page := range c.run.Pages {
		add(page)
	}
	// To weigh a line's UTF-8 takes several times as long as to search it.
	inUTF8 := func(p probe) bool { return p.matches(t, charset.UTF8) }
	if best := c.run.Pages[0]; c.keepsStored || !best.Modal() && slices.ContainsFunc(c.probes, inUTF8) && c.believesUTF8(t.Data, best) {
		add(charset.UTF8)
	}
	// A match of some length is no accident in the input's own page, nor in the commonest,
	// where a list of accented letters is no language.
	if c.unmistakable && !c.run.Sure && !utf8.Valid(t.Data) {
		if page := c.detector.Expected(); page != charset.Auto {
			add(page)
		} else if len(c.policy.Choices) == 0 {
			add(charset.Windows1252)
		}
	}
}
