package rival

import (
	"sort"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/internal/text/window"
)

// wholeLine is the length below which the net asks whether all of a line is selected.
// A longer one may come in pieces, so only the part around a hit can count.
const wholeLine = codepage.LongLine + 1

// A candidate is a hit among the text of the run in which it ends.
type candidate struct {
	match.Hit
	data   []byte           // the data, as far as it may bear on the verdict
	floor  int              // data before this may not
	own    charset.Encoding // the run's reading
	form   text.Form
	origin int // where one of its units starts
}

// ownUnits widens an interval to whole units of the run's reading, within the data.
func (s *candidate) ownUnits(lo, hi int) interval {
	size := s.form.Size()
	lo, hi = max(lo, s.floor), min(hi, len(s.data))
	lo, hi = s.origin+s.form.Whole(lo-s.origin), s.origin+s.form.Whole(hi-s.origin+size-1)
	if lo < s.floor {
		lo += size
	}
	if hi > len(s.data) {
		hi -= size
	}
	return interval{lo, max(lo, hi)}
}

// judge makes h the catch if it counts, and comes before the last.
func (n *Net) judge(h match.Hit) {
	if !n.improves(h) || n.followsMatch(h) {
		return
	}
	i := n.stretch.runAt(h.End - 1)
	if i < 0 && n.countsBetweenRuns(h) || i >= 0 && n.countsInRun(h, i) {
		n.caught = n.aligned(h, i)
	}
}

// followsMatch reports whether h lies shortly after a match of the search, in a line that is
// not long from there on. LineIsSelected would then find that match again.
func (n *Net) followsMatch(h match.Hit) bool {
	all := n.stretch.Matched
	i := sort.Search(len(all), func(i int) bool { return all[i].End >= h.End })
	return i < len(all) && all[i].Start <= h.Start && h.Start-all[i].Start <= reach/2 && all[i].End-all[i].Start < wholeLine
}

func (n *Net) countsBetweenRuns(h match.Hit) bool {
	s := candidate{Hit: h, data: n.stretch.Window[:h.End], floor: max(h.Start-reach, n.floor)}
	// An exact twin that ends a byte sooner has been judged for both.
	return h.End-h.Start >= beyondChance && !s.hasTwin(-1) && n.confirms(&s)
}

func (n *Net) countsInRun(h match.Hit, i int) bool {
	run := &n.stretch.Runs[i]
	lo, _ := n.stretch.bounds(run)
	if run.Damage != 0 || n.lastLine.selected && h.Start >= n.lastLine.lo && h.End <= n.lastLine.hi {
		return false
	}
	sought := isSought(h, run.Encoding, lo)
	if sought && (h.Start >= lo || !n.startsAfresh(i) || run.Continues && h.Encoding == charset.UTF8) {
		return n.plan.listsStrings(run.Encoding) && n.countsBesideStrings(h, run)
	}
	if !sought && run.Doubt == 0 && (n.shortInPlainUnits(h, run.Encoding.Form(), lo) || n.standsAlone(h)) {
		return false
	}
	s := n.candidate(h, run)
	switch {
	case h.Start < s.floor:
		return false
	case sought:
		if h.End-h.Start < beyondChance {
			return false
		}
	case s.isOwnTwin():
		return false
	case !s.doubted(run.Doubt) && n.explained(&s):
		return false
	}
	if inPage(h) && n.plan.listsStrings(run.Encoding) {
		return !n.isListed(&s) && n.confirms(&s)
	}
	return !n.lineIsSelected(h, i) && n.confirms(&s)
}

// isSought reports whether the matcher for a run of encoding e, which starts at
// offset lo, looks for hits like h.
func isSought(h match.Hit, e charset.Encoding, lo int) bool {
	if e == charset.Binary {
		return !inPage(h)
	}
	return h.Encoding == e && (h.Start-lo)%e.UnitSize() == 0
}

func inPage(h match.Hit) bool { return h.Encoding > charset.UTF16BE }

// candidate returns h with what may be known around it wherever the input is cut: a fixed
// amount before it, and as much after it but for the end of its line.
func (n *Net) candidate(h match.Hit, run *detect.Run) candidate {
	data, f := n.stretch.Window, n.plan.Framing(run.Encoding)
	lo, hi := n.stretch.bounds(run)
	last := lo + f.Whole(h.End-1-lo)
	limit := min(last+reach, len(data))
	if !run.Unfinished {
		limit = min(limit, hi)
	}
	limit = last + f.End(data[last:limit], 0)
	floor := max(h.Start-reach, n.floor)
	if n.linewise {
		floor = f.Start(data, f.Whole(floor), last)
	}
	return candidate{Hit: h, data: data[:limit], floor: floor, own: run.Encoding, form: f.Form, origin: lo}
}

// doubted reports whether detection itself found the hit's reading close.
func (s *candidate) doubted(doubt detect.Set) bool {
	const noiseUnits = 4 // the fewest that noise would hardly hold by accident
	if inPage(s.Hit) {
		return false
	}
	return doubt.Has(s.Encoding) || doubt.Has(charset.Binary) && s.End-s.Start >= noiseUnits*s.Encoding.UnitSize()
}

// hasTwin reports whether the same wide text lies in the other byte order, shift
// bytes on. That takes one high byte for all of it, and that byte again beside it.
func (s *candidate) hasTwin(shift int) bool {
	if s.Encoding.UnitSize() != 2 || s.Encoding.BigEndian() != (shift > 0) {
		return false
	}
	first, last := s.Start, s.End
	if shift < 0 {
		first, last = first-1, last-1
	}
	if first < s.floor || last >= len(s.data) {
		return false
	}
	for at := first + 2; at <= last; at += 2 {
		if s.data[at] != s.data[first] {
			return false
		}
	}
	return true
}

// acrossUnits reports whether the hit is in the other byte order than its run's wide
// text, and one byte on, so that both readings agree on which bytes are high.
func (s *candidate) acrossUnits() bool {
	return s.form.Size() == 2 && s.Encoding.UnitSize() == 2 && s.Encoding != s.own && (s.Start-s.origin)&1 == 1
}

// isOwnTwin reports whether the run's own reading has the same text here.
func (s *candidate) isOwnTwin() bool { return s.acrossUnits() && (s.hasTwin(1) || s.hasTwin(-1)) }

// aligned returns h or, if that lies at an odd offset, its exact twin: forcing an
// encoding reads from the input's first byte.
func (n *Net) aligned(h match.Hit, i int) match.Hit {
	if i < 0 || (n.stretch.Base+int64(h.Start))&1 == 0 {
		return h
	}
	if s := n.candidate(h, &n.stretch.Runs[i]); s.hasTwin(1) || s.hasTwin(-1) {
		h.Start, h.Encoding = h.Start+1, charset.UTF16LE+charset.UTF16BE-h.Encoding // its end still gives its turn
	}
	return h
}

// lineIsSelected reports whether the matcher of Runs[i] selects the line in which h ends.
func (n *Net) lineIsSelected(h match.Hit, i int) bool {
	data, run := n.stretch.Window, &n.stretch.Runs[i]
	if h.End > n.lastLine.lo && h.End <= n.lastLine.hi {
		return n.lastLine.selected
	}
	f := n.plan.Framing(run.Encoding)
	lo, hi := n.stretch.bounds(run)
	last := lo + f.Whole(h.End-1-lo)
	if span := f.Whole(wholeLine + f.Size()); !run.Continues && !run.Unfinished {
		line := interval{f.Start(data, max(lo, last-span), last), f.End(data[:min(hi, last+span)], last)}
		if line.hi-line.lo < wholeLine {
			n.lastLine.interval, n.lastLine.selected = line, n.selects(run.Encoding, line)
			return n.lastLine.selected
		}
	}
	s := n.candidate(h, run)
	part := s.ownUnits(s.floor, len(s.data))
	if !run.Continues || n.startsAfresh(i) {
		part.lo = max(part.lo, lo)
	}
	part.lo = f.Start(data, part.lo, last)
	if run.Encoding != charset.UTF8 || n.plan.Reach() != match.Short {
		return n.selects(run.Encoding, part)
	}
	// The code page of a long line's piece is told from all of its margins.
	margin := n.plan.Margin(run.Encoding, false)
	all := interval{max(part.lo-margin, 0), min(h.End+margin, len(data))}
	if !run.Continues {
		all.lo = max(all.lo, lo)
	}
	if !run.Unfinished {
		all.hi = min(all.hi, hi)
	}
	all = interval{f.Start(data, all.lo, last), f.End(data[:all.hi], last)}
	return n.selection.Holds(n.stretch.Text(all.lo, all.hi).Owning(part.lo-all.lo, h.End-all.lo), run.Encoding)
}

func (n *Net) selects(e charset.Encoding, line interval) bool {
	return n.selection.Holds(n.stretch.Text(line.lo, line.hi), e)
}

// confirms reports whether the patterns match the string around a hit, in the hit's
// reading. It has only shown that a needle's bytes are there.
func (n *Net) confirms(s *candidate) bool {
	p := n.plan
	if p.Exact() && (!p.Fold || !inPage(s.Hit)) {
		return true
	}
	start, end := s.Start, s.End
	switch s.Encoding.UnitSize() {
	case 4:
		start, end = s.utf32String()
	case 2:
		start, end = p.Alphabet().Extent(s.Encoding.Form(), s.data[s.floor:], start-s.floor, end-s.floor)
		start, end = start+s.floor, end+s.floor
	default:
		printable := func(b byte) bool { return b >= ' ' && b != 0x7F || b == '\t' }
		for start > s.floor && printable(s.data[start-1]) {
			start--
		}
		for end < len(s.data) && printable(s.data[end]) {
			end++
		}
	}
	n.convert(s, start, end)
	m := n.rival(charset.UTF8)
	m.Reset(window.Whole(n.converted))
	at, err := m.FindLine(0)
	return at >= 0 && err == nil
}

// convert leaves in n.converted the bytes from start to end as UTF-8, read in the
// hit's encoding, and returns where the hit is in that.
func (n *Net) convert(s *candidate, start, end int) interval {
	e, hit := s.Encoding, s.data[s.Start:s.End]
	if e.Modal() && len(hit) > 0 && hit[0] < utf8.RuneSelf {
		// Only the hit is known to be in the mode that spellIn left out.
		hit, start, end = append([]byte("\x1B$B"), hit...), s.Start, s.End
	}
	n.converted = e.AppendUTF8(n.converted[:0], s.data[start:s.Start])
	lo := len(n.converted)
	n.converted = e.AppendUTF8(n.converted, hit)
	hi := len(n.converted)
	n.converted = e.AppendUTF8(n.converted, s.data[s.End:end])
	return interval{lo, hi}
}
