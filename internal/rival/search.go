package rival

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/text/window"
)

// search judges the hits, in every reading, whose last byte is in area.
func (n *Net) search(area interval) {
	n.searchPages(area)
	n.searchUnicode(area, true, true)
}

// searchLoose is search for the spellings that have no rare byte in w.
func (n *Net) searchLoose(w *rareBytes, in interval) {
	if n.plan.converts && w.content != plainASCII {
		n.searchConverted(in)
	}
	for _, scanner := range w.loose {
		n.searchSpellings(scanner, w.looseForms, in)
	}
	if w.looseNarrow || w.looseWide {
		n.searchUnicode(in, w.looseNarrow, w.looseWide)
	}
}

// searchUnicode is search for UTF-8, for UTF-16, or for both.
func (n *Net) searchUnicode(area interval, narrow, wide bool) {
	// Inside one run, its own reading has been searched.
	own, alignment := charset.Auto, 0
	if i := n.stretch.runAt(area.lo); i >= 0 {
		run := &n.stretch.Runs[i]
		if lo, hi := n.stretch.bounds(run); area.hi <= hi && (area.lo >= lo+n.plan.span || !n.startsAfresh(i)) {
			own, alignment = run.Encoding, lo&1
		}
	}
	if narrow && own != charset.UTF8 {
		n.searchView(charset.UTF8, 0, area)
	}
	for _, e := range [...]charset.Encoding{charset.UTF16LE, charset.UTF16BE} {
		for shift := range 2 {
			if wide && (e != own || shift != alignment) {
				n.searchView(e, shift, area)
			}
		}
	}
}

// searchView is search for one form of Unicode, whose units start at offsets of the
// given parity.
func (n *Net) searchView(e charset.Encoding, parity int, in interval) {
	if in.lo >= in.hi {
		return
	}
	base := max(in.lo-n.plan.span, n.floor)
	if e != charset.UTF8 {
		base += (base ^ parity) & 1
	}
	view := &n.views[e.Form()][parity]
	if *view == nil {
		*view = n.plan.finders[e.Form()]().NewScanner(false)
	}
	n.eachHit(*view, base, in, func(start, end int) {
		n.judge(match.Hit{Start: start, End: end, Encoding: e})
	})
}

// searchPages is search for the code pages.
func (n *Net) searchPages(in interval) {
	if n.plan.converts {
		n.searchConverted(in)
	} else {
		n.searchSpelled(in)
	}
}

func (n *Net) searchSpelled(in interval) {
	spellings := n.plan.spellings()
	if len(spellings.all) == 0 {
		return
	}
	if n.spelled == nil {
		n.spelled = spellings.finder().NewScanner(false)
	}
	n.searchSpellings(n.spelled, nil, in)
}

// searchSpellings is search for the bytes that scanner finds: spellings in the code
// pages, and those in the given forms of Unicode.
func (n *Net) searchSpellings(scanner *literal.Scanner, forms map[string][]charset.Encoding, in interval) {
	p, spellings := n.plan, n.plan.spellings()
	n.eachHit(scanner, max(in.lo-p.span, n.floor), in, func(start, end int) {
		n.converted = p.appendKey(n.converted[:0], n.stretch.Window[start:end])
		if e, known := spellings.pages[string(n.converted)]; known {
			n.judge(match.Hit{Start: start, End: end, Encoding: e})
		}
		for _, e := range forms[string(n.stretch.Window[start:end])] {
			n.judge(match.Hit{Start: start, End: end, Encoding: e})
		}
	})
}

// eachHit visits every hit that starts from base on and has its last byte in the
// interval, unless it starts too late to improve on what has been caught.
func (n *Net) eachHit(scanner *literal.Scanner, base int, in interval, visit func(start, end int)) {
	if base >= in.hi || n.caught.Start >= 0 && in.lo >= n.caught.End {
		return
	}
	scanner.Reset(n.stretch.Window[base:in.hi])
	start, end := scanner.Find(0)
	for start >= 0 && (n.caught.Start < 0 || base+start < n.caught.End) {
		for shorter := end; shorter >= 0 && base+shorter > in.lo; shorter = scanner.Shorter(start, shorter) {
			visit(base+start, base+shorter)
		}
		start, end = scanner.FindOverlapping(start, end)
	}
}

// searchDoubted serves a pattern that requires no literal. It is tried
// only in the readings that detection itself found close for Runs[i].
func (n *Net) searchDoubted(i int) {
	p, run := n.plan, &n.stretch.Runs[i]
	lo, hi := n.stretch.bounds(run)
	for _, e := range [...]charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE} {
		if !run.Doubt.Has(e) {
			continue
		}
		for start := lo; start < hi; {
			end := start + p.Framing(run.Encoding).End(n.stretch.Window[start:hi], 0)
			line := window.Whole(n.stretch.Window[start:end])
			n.rival(e).Reset(line)
			found, err := n.rival(e).Find(0)
			h := match.Hit{Start: start + found.Start, End: start + max(found.End, 1), Encoding: e}
			if found.Start >= 0 && err == nil && n.improves(h) && !n.selects(run.Encoding, interval{start, end}) {
				n.caught = h
			}
			start = end
		}
	}
}
