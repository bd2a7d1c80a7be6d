package regex

import (
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
)

// A Page holds the characters of the bytes from 0x80 on, in a code page that stores
// ASCII as it is and every character in one byte.
type Page [0x100 - utf8.RuneSelf]rune

// InPage returns a Regexp that matches 8-bit text in page, as it is stored, just where
// r matches that text converted. It returns nil if r has no such form.
func (r *Regexp) InPage(page *Page) *Regexp {
	// A back-reference compares characters, which two bytes may share or fold to.
	refers := func(tree *syntax.Node) bool {
		return tree.Any(func(n *syntax.Node) bool { return n.Op == syntax.Backref })
	}
	if r.opts.Bytes || r.list != nil || slices.ContainsFunc(r.source().trees(), refers) {
		return nil
	}
	stored := &Regexp{opts: r.opts, source: r.source}
	stored.opts.Bytes, stored.opts.page = true, page
	stored.plan = sync.OnceValue(func() *plan { return newPlan(r.source(), stored.opts) })
	return stored
}

// stored returns a tree that has the page's bytes for the characters of n. Done holds the
// nodes that have been met, since patterns share them.
func (p *Page) stored(n *syntax.Node, done map[*syntax.Node]*syntax.Node) *syntax.Node {
	if done[n] != nil {
		return done[n]
	}
	changed := *n
	switch {
	case n.Op == syntax.Assert && n.When > syntax.LineEnd:
		changed.Set = p.bytesOf(n.Words())
	case n.Set != nil:
		changed.Set = p.bytesOf(n.Set)
	}
	changed.Sub = mapped(n.Sub, func(sub *syntax.Node) *syntax.Node { return p.stored(sub, done) })
	done[n] = &changed
	return &changed
}

func (p *Page) bytesOf(set syntax.Set) syntax.Set {
	var bytes []syntax.Range
	for _, span := range set {
		if span.Lo >= utf8.RuneSelf {
			break
		}
		bytes = append(bytes, syntax.Range{Lo: span.Lo, Hi: min(span.Hi, utf8.RuneSelf-1)})
	}
	for i, char := range p {
		if raw := rune(syntax.RawBase + utf8.RuneSelf + i); set.Contains(char) {
			bytes = append(bytes, syntax.Range{Lo: raw, Hi: raw})
		}
	}
	return syntax.NewSet(bytes)
}
