package match

import (
	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/detect"
)

// netTables is what a Pattern keeps for its nets.
type netTables struct{}

func (p *Pattern) prepareNet() {}

// History returns how many bytes before a stretch of input its matchers and the
// net may look at.
func (p *Pattern) History() int { return p.Margin(charset.Binary, false) }

// A Net catches the matches that detection has hidden. It is for one goroutine.
type Net struct {
	pattern    *Pattern
	own, rival [charset.Binary + 1]Matcher
}

// NewNet returns a Net for p.
func (p *Pattern) NewNet() *Net { return &Net{pattern: p} }

// A Stretch is a part of an input that has been split into runs. The stretches
// of an input cover every byte of it once.
type Stretch struct {
	Origin
	Base     int64 // the input offset of Window[0]
	From, To int64
	Runs     []detect.Run
}

// A Catch is a match in a reading that detection passed over.
type Catch struct {
	End      int64            // the input offset after it
	Encoding charset.Encoding // Auto if there is no catch
}

// Check returns the first match that ends in s, and whose line is not selected.
func (n *Net) Check(s *Stretch) Catch {
	p := n.pattern
	for _, run := range s.Runs {
		if run.Doubt == 0 || run.Encoding > charset.Binary {
			continue
		}
		t := Whole(s.Window[run.Offset-s.Base:][:run.Len])
		for _, e := range [...]charset.Encoding{charset.UTF8, charset.UTF16LE, charset.UTF16BE, charset.Binary} {
			if !run.Doubt.Has(e) {
				continue
			}
			if n.rival[e] == nil {
				n.rival[e] = p.newRival(e)
			}
			if n.own[run.Encoding] == nil {
				n.own[run.Encoding] = p.NewMatcher(run.Encoding)
			}
			shortest := 1
			if e == charset.Binary {
				shortest = beyondChance
			}
			if p.finds(n.rival[e], t, charset.Raw, shortest) && !p.finds(n.own[run.Encoding], t, run.Encoding, 1) {
				return Catch{End: run.Offset + int64(run.Len), Encoding: e}
			}
		}
	}
	return Catch{}
}

// newRival returns a matcher for the reading e of bytes that were taken to be
// in another encoding.
func (p *Pattern) newRival(e charset.Encoding) Matcher {
	switch e {
	case charset.UTF8:
		return p.inPlace(e)
	case charset.Binary:
		return p.NewMatcher(e)
	}
	return p.newWide(e)
}

// beyondChance is the fewest units of a match that noise would hardly hold by accident.
const beyondChance = 4

// finds reports whether m, which steps in units of e, has a match of at least
// the given number of units in t.
func (p *Pattern) finds(m Matcher, t Text, e charset.Encoding, shortest int) bool {
	it := p.Iterate(m, t, e)
	for {
		hit, err := it.Next()
		if hit.Start < 0 || err == nil && hit.End-hit.Start >= shortest*hit.Encoding.UnitSize() {
			return hit.Start >= 0
		}
	}
}
