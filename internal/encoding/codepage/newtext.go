package codepage

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// Plausible appends the encodings that the line at an offset may be stored in, the likeliest
// first, and returns the Run that they are for. It is for text that is to be added there.
//
// They can be more than the line's readings: pages that read it alike may store other
// characters differently. A line of ASCII gets those of the text around it.
func (d *Detector) Plausible(pages []charset.Encoding, at int, cells bool) ([]charset.Encoding, Run) {
	run := d.Run(at, 0, cells)
	first, line := len(pages), d.text.Data[run.Start:run.End]
	switch best := run.Pages[0]; {
	case d.policy.None(), best.Modal():
		return append(pages, run.Pages...), run
	case ASCIIPrefix(line) == len(line):
		return d.appendAround(pages, run.Start), run
	case best == charset.UTF8:
		return append(pages, run.Pages...), run
	}
	pages = append(pages, run.Pages...)
	near := d.evidence.near(&d.text, run.Start)
	if near.best != pages[first] {
		return pages, run
	}
	if near.Decisive() { // so whatever looks like UTF-8 in the line does by chance
		pages = pages[:first+len(slices.DeleteFunc(pages[first:], func(e charset.Encoding) bool { return e == charset.UTF8 }))]
	}
	for _, page := range near.appendClose(nil) {
		if !slices.Contains(pages[first:], page) && readTheSame(page, near.best, line) {
			pages = append(pages, page)
		}
	}
	return pages, run
}

// appendAround appends the encodings that the input suggests for a line of ASCII.
func (d *Detector) appendAround(pages []charset.Encoding, start int) []charset.Encoding {
	in := d.evidence.sampled()
	if d.evidence.leansToPage(&d.text, start) || in.votes == 0 && !utf8.Valid(in.sample.Bytes) {
		if near := d.evidence.near(&d.text, start); near.best != charset.Auto {
			return near.appendClose(pages)
		}
	}
	head := d.evidence.place.Head
	if in.sample.Bytes != nil || head == nil {
		return append(pages, charset.UTF8)
	}
	return appendDeclared(pages, head.Bytes)
}

// appendClose appends the best page, and those that the evidence hardly tells from it.
func (c *Context) appendClose(pages []charset.Encoding) []charset.Encoding {
	// As handicaps, these are a little over closeBy behind, and twice that.
	most := closeBy / 4
	if !c.Decisive() {
		most = closeBy
	}
	for _, m := range c.favourites {
		if c.handicaps[m.Page] <= most {
			pages = append(pages, m.Page)
		}
	}
	return pages
}
