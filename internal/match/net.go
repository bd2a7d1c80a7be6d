package match

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/detect"
	engine "github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/text"
)

// The net finds the needles in every reading that detection passed over. It has
// three steps, of which only the last decides anything:
//
//   - net_screen.go rules out most of the input with a light pass;
//   - net_search.go finds the needles' bytes in what is left;
//   - net_judge.go and net_chance.go drop the hits that are selected anyway, or
//     that the chosen reading explains.

// netReach is how far to either side of a hit the net looks, in bytes, where the
// line is long or is read in another way.
const netReach = 256

// netTables is what a Pattern keeps for its nets. The functions build on first use.
type netTables struct {
	on        bool
	needles   []string // none if a match need not hold any
	span      int      // the most bytes that a needle takes in any reading
	finders   [text.UTF16BE + 1]func() *engine.Finder
	spellings func() *spellingSet
}

func (p *Pattern) prepareNet() {
	t := &p.net
	t.on, t.needles = p.spec.Forced == charset.Auto, p.needles
	if slices.Contains(p.needles, "") {
		t.on = t.on && (p.regexp != nil || p.spec.Word || p.spec.Line) // or else every line is selected
		t.needles = nil
		if p.regexp == nil {
			t.needles = slices.DeleteFunc(slices.Clone(p.needles), func(needle string) bool { return needle == "" })
		}
	}
	t.span = 2 * p.longest
	if p.foldNeedles {
		t.span = 3 * p.longest // K is also the Kelvin sign
	}
	for form := range t.finders {
		t.finders[form] = sync.OnceValue(func() *engine.Finder { return p.netFinder(t.needles, text.Form(form)) })
	}
	t.spellings = sync.OnceValue(p.newSpellingSet)
}

// netFinder ignores the choice of an algorithm, which is for the search proper.
func (p *Pattern) netFinder(needles []string, form text.Form) *engine.Finder {
	finder, _ := engine.Compile(needles, engine.Options{Form: form, Fold: p.foldNeedles}) // the default never fails
	return finder
}

// History returns how many bytes before a stretch of input its matchers and the
// net may look at.
func (p *Pattern) History() int { return p.Margin(charset.Binary, false) }

// A Stretch is a part of an input that has been split into runs. The stretches
// of an input cover every byte of it once.
type Stretch struct {
	Origin
	From, To int64
	Runs     []detect.Run
	Previous charset.Encoding // of the last run before From, or Auto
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
}

// A Net catches the matches that detection has hidden. It is for one goroutine.
type Net struct {
	pattern *Pattern

	// The stretch under way. Offsets index its window.
	stretch  Stretch
	floor    int  // no hit starts before this, which keeps out the input's BOM
	linewise bool // nothing before a hit's own line may count
	caught   Hit  // the one that ends first, so far
	suspects []interval
	lastLine struct {
		interval
		selected bool
	}

	// What is kept from one stretch to the next. It affects speed only.
	narrow, valid, wide witnesses
	views               [text.UTF16BE + 1][2]*engine.Scanner // by form and alignment
	spelled, listed     *engine.Scanner
	own, rivals         [charset.Binary + 1]Matcher
	confirmer           Matcher
	foreign, large      []interval
	converted           []byte
	mended              detect.Mended
	inner               *Net // for mended text
}

// An interval is the bytes from lo up to hi.
type interval struct{ lo, hi int }

// NewNet returns a Net for p.
func (p *Pattern) NewNet() *Net { return &Net{pattern: p, wide: witnesses{highOnly: true}} }

// Check returns the first match that ends in s, is beyond chance, and whose line is
// not selected. The answer does not depend on where stretches are cut.
func (n *Net) Check(s *Stretch) Catch {
	if !n.pattern.net.on {
		return Catch{}
	}
	n.stretch, n.floor, n.caught, n.lastLine.interval = *s, 0, noHit, interval{}
	if s.Base == 0 && !n.linewise {
		n.floor = len(charset.ByBOM(s.Window).BOM())
	}
	if len(n.pattern.net.needles) > 0 {
		n.screen()
		for _, suspect := range n.suspects {
			n.search(suspect)
		}
	}
	for i := range s.Runs {
		switch run := &s.Runs[i]; {
		case run.Damage != 0:
			n.checkMended(run)
		case run.Doubt != 0 && len(n.pattern.net.needles) == 0:
			n.searchDoubted(i)
		}
	}
	n.stretch = Stretch{}
	if n.caught.Start < 0 {
		return Catch{}
	}
	return Catch{End: s.Base + int64(n.caught.End), Encoding: n.caught.Encoding}
}

// improves reports whether h ends in the stretch, and before what has been caught.
func (n *Net) improves(h Hit) bool {
	if end := n.stretch.Base + int64(h.End); end <= n.stretch.From || end > n.stretch.To {
		return false
	}
	return n.caught.Start < 0 || h.End < n.caught.End || h.End == n.caught.End && h.Encoding < n.caught.Encoding
}

// checkMended checks a damaged run as the text that it had, which is what is searched.
func (n *Net) checkMended(run *detect.Run) {
	if run.Encoding == charset.UTF8 && run.Doubt == 0 && n.pattern.narrowTextIsSafe() {
		return
	}
	if n.inner == nil {
		n.inner = n.pattern.NewNet()
		n.inner.linewise = true
	}
	lo, hi := n.stretch.bounds(run)
	n.mended.Mend(*run, n.stretch.Window[lo:hi])
	mended := n.mended.Text
	catch := n.inner.Check(&Stretch{
		Origin: Origin{Head: n.stretch.Head, Window: mended},
		To:     int64(len(mended)),
		Runs:   []detect.Run{{Len: len(mended), Encoding: run.Encoding, Doubt: run.Doubt}},
	})
	if catch.Encoding == charset.Auto {
		return
	}
	h := Hit{Start: lo, End: lo + n.mended.Stored(int(catch.End)), Encoding: catch.Encoding}
	if n.improves(h) {
		n.caught = h
	}
}
