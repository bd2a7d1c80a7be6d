// Package rival is the net: it finds the needles in the readings that detection passed
// over, so that no match is missed in silence. It has three steps, of which only the last
// decides anything:
//
//   - prefilter.go and rarebytes.go rule out most of the input with a light pass;
//   - search.go finds the needles' bytes in what is left;
//   - judge.go and chance.go drop the hits that are selected anyway, or that the chosen
//     reading explains.
package rival

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/internal/text/window"
)

// reach is how far to either side of a hit the net looks, in bytes, where the line is
// long or is read in another way.
const reach = match.LeastMargin

// A Plan is what the nets for one pattern share. Its functions build on first use.
type Plan struct {
	*match.Pattern
	on        bool
	needles   []string // none if a match need not hold any
	span      int      // the most bytes that a needle takes in any reading
	finders   [text.UTF16BE + 1]func() *literal.Finder
	spellings func() *spellingSet

	utf32Finder func() *literal.Finder

	converts   bool // see maxSpelled; spellings then has only those in ISO-2022-JP
	rivalPages func() []rivalPage
}

// NewPlan returns the Plan for a pattern.
func NewPlan(pattern *match.Pattern) *Plan {
	p := &Plan{Pattern: pattern, on: pattern.Spec().Forced == charset.Auto, needles: pattern.List, span: 2 * pattern.Longest}
	if slices.Contains(p.List, "") {
		p.on, p.needles = p.on && !p.Exact(), nil // or else every line is selected
		if p.Literal() {
			p.needles = slices.DeleteFunc(slices.Clone(p.List), func(needle string) bool { return needle == "" })
		}
	}
	if len(p.List) == 0 {
		p.needles = p.Likely
	}
	if p.Fold {
		p.span = 3 * p.Longest // K is also the Kelvin sign
	}
	for form := range p.finders {
		p.finders[form] = sync.OnceValue(func() *literal.Finder { return p.Filter(p.needles, text.Form(form)) })
	}
	p.utf32Finder = sync.OnceValue(p.newUTF32Finder)
	p.preparePages()
	return p
}

// A Selection is what the search proper has found.
type Selection interface {
	// Holds reports whether t, which is in a run of encoding e, has a match. So does a
	// text that cannot be searched, since that is reported.
	Holds(t window.Text, e charset.Encoding) bool
	// Readings returns what it reads 8-bit text by.
	Readings() match.Readings
}

// A Stretch is a part of an input that has been split into runs. The stretches
// of an input cover every byte of it once.
type Stretch struct {
	window.Origin
	From, To int64
	Runs     []detect.Run
	Previous charset.Encoding // of the last run before From, or Auto
	// Matched is where the search has found matches, in order: each from a line's first, or
	// from its start, to its end. The Selection is asked only about other lines.
	Matched []match.Hit
}

// bounds returns where run lies in the window.
func (s *Stretch) bounds(run *detect.Run) (lo, hi int) {
	lo = int(run.Offset - s.Base)
	return lo, lo + run.Len
}

// runAt returns the index of the first run that holds Window[at], or -1.
func (s *Stretch) runAt(at int) int {
	offset := s.Base + int64(at)
	i := sort.Search(len(s.Runs), func(i int) bool { return s.Runs[i].Offset+int64(s.Runs[i].Len) > offset })
	if i == len(s.Runs) || s.Runs[i].Offset > offset {
		return -1
	}
	return i
}

// encodingBefore returns the encoding of the run before Runs[i], or that of Runs[i]
// if there is none.
func (s *Stretch) encodingBefore(i int) charset.Encoding {
	if i > 0 {
		return s.Runs[i-1].Encoding
	}
	return cmp.Or(s.Previous, s.Runs[0].Encoding)
}

// A Catch is a match in a reading that detection passed over.
type Catch struct {
	End      int64            // the input offset after it
	Encoding charset.Encoding // Auto if there is no catch
	Advice   string           // the options that lead to it
}

// A Net catches the matches that detection has hidden. It is for one goroutine.
type Net struct {
	plan      *Plan
	selection Selection

	// The stretch under way. Offsets index its window.
	stretch  Stretch
	floor    int       // no hit starts before this, which keeps out the input's BOM
	linewise bool      // nothing before a hit's own line may count
	caught   match.Hit // the one that ends first, so far
	areas    []interval
	lastLine struct {
		interval
		selected bool
	}

	// What is kept from one stretch to the next. It affects speed only.
	narrow            [plainASCII + 1]rareBytes
	wide              rareBytes
	views             [text.UTF16BE + 1][2]*literal.Scanner // by form and alignment
	spelled, listed   *literal.Scanner
	utf32             *literal.Scanner
	rivals            [charset.UTF16BE + 1]match.Matcher
	foreign, large    []interval
	converted         []byte
	signed            []interval
	inPage            []byte
	inConverted       *literal.Scanner
	cursor, hitCursor charset.Cursor
	mended            detect.Mended
	inner             *Net // for mended text
}

// An interval is the bytes from lo up to hi.
type interval struct{ lo, hi int }

// NewNet returns a Net for one goroutine's search.
func (p *Plan) NewNet(selection Selection) *Net {
	n := &Net{plan: p, selection: selection, wide: rareBytes{highOnly: true}}
	for i := range n.narrow {
		n.narrow[i].content = content(i)
	}
	return n
}

// rival returns the matcher for a form of Unicode that detection has passed over.
func (n *Net) rival(e charset.Encoding) match.Matcher {
	switch {
	case n.rivals[e] != nil:
	case e == charset.UTF8:
		n.rivals[e] = n.plan.NewTextMatcher()
	default:
		n.rivals[e] = n.plan.NewWideMatcher(e)
	}
	return n.rivals[e]
}

// Check returns the first match that ends in s, is beyond chance, and whose line is
// not selected. The answer does not depend on where stretches are cut.
func (n *Net) Check(s *Stretch) Catch {
	if !n.plan.on {
		return Catch{}
	}
	n.stretch, n.floor, n.caught, n.lastLine.interval = *s, 0, noHit, interval{}
	if s.Base == 0 && !n.linewise {
		n.floor = len(charset.ByBOM(s.Window).BOM())
	}
	if len(n.plan.needles) > 0 {
		n.filter()
		for _, area := range n.areas {
			n.search(area)
		}
	}
	for i := range s.Runs {
		switch run := &s.Runs[i]; {
		case run.Damage != 0:
			n.checkMended(run)
		case run.Doubt != 0 && (len(n.plan.needles) == 0 || len(n.plan.List) == 0):
			n.searchDoubted(i)
		}
		if s.Runs[i].Encoding == charset.Binary {
			n.searchUTF32(i)
		}
	}
	var catch Catch
	if h := n.caught; h.Start >= 0 {
		catch = Catch{End: s.Base + int64(h.End), Encoding: h.Encoding, Advice: n.advice(h)}
	}
	n.stretch = Stretch{}
	return catch
}

// improves reports whether h ends in the stretch, and before what has been caught.
func (n *Net) improves(h match.Hit) bool {
	if end := n.stretch.Base + int64(h.End); end <= n.stretch.From || end > n.stretch.To {
		return false
	}
	return n.caught.Start < 0 || h.End < n.caught.End || h.End == n.caught.End && h.Encoding < n.caught.Encoding
}

// checkMended checks a damaged run as the text that it had, which is what is searched.
func (n *Net) checkMended(run *detect.Run) {
	if run.Encoding == charset.UTF8 && run.Doubt == 0 && n.plan.narrowTextIsSafe() {
		return
	}
	if n.inner == nil {
		n.inner = n.plan.NewNet(n.selection)
		n.inner.linewise = true
	}
	lo, hi := n.stretch.bounds(run)
	n.mended.Mend(*run, n.stretch.Window[lo:hi])
	mended := n.mended.Text
	catch := n.inner.Check(&Stretch{
		Origin: window.Origin{Head: n.stretch.Head, Window: mended, Base: run.Offset},
		From:   run.Offset, To: run.Offset + int64(len(mended)),
		Runs: []detect.Run{{Offset: run.Offset, Len: len(mended), Encoding: run.Encoding, Doubt: run.Doubt}},
	})
	if catch.Encoding == charset.Auto {
		return
	}
	end := lo + n.mended.Stored(int(catch.End-run.Offset))
	h := match.Hit{Start: max(end-catch.Encoding.UnitSize(), lo), End: end, Encoding: catch.Encoding}
	if n.improves(h) {
		n.caught = h
	}
}

var noHit = match.Hit{Start: -1, End: -1}
