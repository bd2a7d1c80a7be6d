package match

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// unmistakable is a length at which ASCII is taken for what it seems, whatever stands before it.
const unmistakable = 6

// mayHitTrailByte reports whether a needle of ASCII could be found inside a
// character of an East Asian code page.
func (p *Pattern) mayHitTrailByte() bool {
	spec := &p.spec
	if spec.Pages.none() || spec.Pages.NoDetection || spec.Forced != charset.Auto || spec.Line || spec.Multiline {
		return false
	}
	return slices.ContainsFunc(p.needles, func(n string) bool { return n != "" && len(n) < unmistakable })
}

// A trailGuard finds short ASCII needles in place, with no detection. Only where a
// hit may be inside a character does it have the line read.
type trailGuard struct {
	Matcher
	pattern *Pattern
	reader  *paged // nil until needed

	text           Text
	headSeen       bool
	modal          bool // the input starts in ISO-2022-JP, where any byte may be part of a character
	readerIsOnText bool
}

func (g *trailGuard) Reset(t Text) {
	g.text, g.headSeen, g.readerIsOnText = t, false, false
	g.Matcher.Reset(t)
}

func (g *trailGuard) FindLine(from int) (int, error) {
	at, err := g.Matcher.FindLine(from)
	if at < 0 || g.isSafe(at) {
		return at, err
	}
	reader := g.read()
	return reader.FindLine(reader.framing.Start(g.text.Data, from, at))
}

func (g *trailGuard) Find(from int) (Hit, error) {
	hit, err := g.Matcher.Find(from)
	if hit.Start < 0 || g.isSafe(hit.Start) {
		return hit, err
	}
	return g.read().Find(hit.Start)
}

// isSafe reports whether a character starts at offset at in every reading.
func (g *trailGuard) isSafe(at int) bool {
	if !g.headSeen {
		g.headSeen, g.modal = true, g.text.head().modalPage(g.pattern) != charset.Auto
	}
	data := g.text.Data
	return !g.modal && (at == 0 || data[at-1] < utf8.RuneSelf || at == len(data) || data[at] < '0')
}

func (g *trailGuard) read() *paged {
	if g.reader == nil {
		g.reader = g.pattern.newPaged()
		g.reader.judge.shiftsNeedHead = true
	}
	if !g.readerIsOnText {
		g.readerIsOnText = true
		g.reader.Reset(g.text)
	}
	return g.reader
}
