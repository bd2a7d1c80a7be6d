package match

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	engine "github.com/u16find/u16find/internal/engine/literal"
)

// search judges the hits, in every reading, whose last byte is in suspect.
func (n *Net) search(suspect interval) {
	n.searchPages(suspect)
	n.searchUnicode(suspect, true, true)
}

// searchLoose is search for the spellings that have no witness in w.
func (n *Net) searchLoose(w *witnesses, in interval) {
	for _, scanner := range w.loose {
		n.searchSpellings(scanner, w.looseForms, in)
	}
	if w.looseNarrow || w.looseWide {
		n.searchUnicode(in, w.looseNarrow, w.looseWide)
	}
}

// searchUnicode is search for UTF-8, for UTF-16, or for both.
func (n *Net) searchUnicode(suspect interval, narrow, wide bool) {
	// Inside one run, its own reading has been searched.
	own, alignment := charset.Auto, 0
	if i := n.stretch.runAt(suspect.lo); i >= 0 {
		run := &n.stretch.Runs[i]
		if lo, hi := n.stretch.bounds(run); suspect.hi <= hi && (suspect.lo >= lo+n.pattern.net.span || !n.startsAfresh(i)) {
			own, alignment = run.Encoding, lo&1
		}
	}
	if narrow && own != charset.UTF8 {
		n.searchView(charset.UTF8, 0, suspect)
	}
	for _, e := range [...]charset.Encoding{charset.UTF16LE, charset.UTF16BE} {
		for shift := range 2 {
			if wide && (e != own || shift != alignment) {
				n.searchView(e, shift, suspect)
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
	base := max(in.lo-n.pattern.net.span, n.floor)
	if e != charset.UTF8 {
		base += (base ^ parity) & 1
	}
	view := &n.views[e.Form()][parity]
	if *view == nil {
		*view = n.pattern.net.finders[e.Form()]().NewScanner(false)
	}
	n.eachHit(*view, base, in, func(start, end int) {
		n.judge(Hit{Start: start, End: end, Encoding: e})
	})
}

// searchPages is search for the code pages.
func (n *Net) searchPages(in interval) {
	spellings := n.pattern.net.spellings()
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
func (n *Net) searchSpellings(scanner *engine.Scanner, forms map[string][]charset.Encoding, in interval) {
	p, spellings := n.pattern, n.pattern.net.spellings()
	n.eachHit(scanner, max(in.lo-p.net.span, n.floor), in, func(start, end int) {
		n.converted = p.appendKey(n.converted[:0], n.stretch.Window[start:end])
		if e, known := spellings.pages[string(n.converted)]; known {
			n.judge(Hit{Start: start, End: end, Encoding: e})
		}
		for _, e := range forms[string(n.stretch.Window[start:end])] {
			n.judge(Hit{Start: start, End: end, Encoding: e})
		}
	})
}

// eachHit visits every hit that starts from base on and has its last byte in the
// interval, unless it starts too late to improve on what has been caught.
func (n *Net) eachHit(scanner *engine.Scanner, base int, in interval, visit func(start, end int)) {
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

// searchDoubted serves a regular expression that requires no literal. It is tried
// only in the readings that detection itself found close for Runs[i].
func (n *Net) searchDoubted(i int) {
	p, run := n.pattern, &n.stretch.Runs[i]
	lo, hi := n.stretch.bounds(run)
	for _, e := range [...]charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE} {
		if !run.Doubt.Has(e) {
			continue
		}
		if n.rivals[e] == nil {
			n.rivals[e] = p.inPlace(charset.UTF8)
			if e != charset.UTF8 {
				n.rivals[e] = p.newWide(e)
			}
		}
		for start := lo; start < hi; {
			end := start + p.Framing(run.Encoding).End(n.stretch.Window[start:hi], 0)
			line := Whole(n.stretch.Window[start:end])
			n.rivals[e].Reset(line)
			found, err := n.rivals[e].Find(0)
			h := Hit{Start: start + found.Start, End: start + max(found.End, 1), Encoding: e}
			if found.Start >= 0 && err == nil && n.improves(h) && !n.selects(run.Encoding, interval{start, end}) {
				n.caught = h
			}
			start = end
		}
	}
}
