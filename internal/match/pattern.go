package match

import (
	"slices"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// A Pattern is a compiled Spec. Goroutines share it and make their own matchers.
type Pattern struct {
	spec   Spec
	parsed *regex.Regexp // nil for fixed needles that the kernels find by themselves
	regexp *regex.Regexp // the same, but nil too if the patterns turned out to be only literals
	narrow *Pattern      // if set, it serves 8-bit text in this one's place
	// needles are the patterns themselves or, for a regexp, strings of which
	// every match holds one.
	needles     []string
	foldNeedles bool
	longest     int  // bytes in the longest needle
	newlines    int  // the most that a match of regexp holds, if there is a limit
	fewNewlines bool // there is one
	hasCR       bool
	mayFail     bool
	nonASCII    bool
	warnings    []string

	// What follows is built on first use: most searches meet one encoding.
	finders  [kernel.UTF16BE + 1]func() *kernel.Finder
	alphabet func() *alphabet
	index    func() needleIndex
	singles  func() []*Pattern
	spaced   func() *spacedFinders
	pages    pageTables
	net      netTables
	mu       sync.Mutex
	stored   map[charset.Encoding]*kernel.Finder
}

// forEncoding returns the Pattern that serves text in encoding e.
func (p *Pattern) forEncoding(e charset.Encoding) *Pattern {
	if p.narrow != nil && e.Verbatim() {
		return p.narrow
	}
	return p
}

// NeedsNewline reports whether a pattern can match nothing, because no line holds a newline.
func (p *Pattern) NeedsNewline() bool { return p.parsed != nil && p.parsed.NeedsNewline() }

// NeedsLeadingBOM reports whether a pattern starts with a byte order mark that is dropped from the text.
func (p *Pattern) NeedsLeadingBOM() bool {
	switch {
	case p.spec.Forced == charset.Raw || p.spec.Bytes:
		return false
	case p.parsed != nil:
		return p.parsed.NeedsLeadingBOM()
	}
	return slices.ContainsFunc(p.needles, func(needle string) bool { return strings.HasPrefix(needle, "\uFEFF") })
}

// compileFinder cannot fail: Compile has checked the algorithm.
func (p *Pattern) compileFinder(needles []string, form kernel.Form, fold bool) *kernel.Finder {
	finder, _ := kernel.Compile(needles, kernel.Options{Form: form, Fold: fold, Algorithm: p.spec.Algorithm})
	return finder
}

// Warnings returns what is doubtful in the patterns.
func (p *Pattern) Warnings() []string { return p.warnings }

// Framing returns how lines end in text of encoding e.
func (p *Pattern) Framing(e charset.Encoding) text.Framing {
	f := e.Framing()
	if p.spec.NullData {
		f.Terminator, f.Second = 0, 0
	}
	f.AtNUL = e == charset.Binary && p.spec.BinaryNULs && !p.spec.NullData
	return f
}

// CRLF reports whether a CR before an LF belongs to the line ending in encoding e.
func (p *Pattern) CRLF(e charset.Encoding) bool {
	spec := &p.spec
	return !p.hasCR && !spec.KeepCR && !spec.NullData && (!spec.Plain8 || e.UnitSize() > 1)
}

func (p *Pattern) seeksWide() bool {
	return p.spec.Forced == charset.Auto || p.spec.Forced == charset.Binary
}

// NewMatcher returns a matcher for runs of encoding e.
func (p *Pattern) NewMatcher(e charset.Encoding) Matcher {
	switch {
	case p.forEncoding(e) != p:
		return p.narrow.inPlace(e)
	case e == charset.Binary && p.seeksWide():
		return newUnion(p.inPlace(e), p.newWide(charset.UTF16LE, charset.UTF16BE))
	case e == charset.UTF8:
		return p.newEightBit()
	case e == charset.Raw, e == charset.Binary, e.UnitSize() == 2:
		return p.inPlace(e)
	}
	return p.newConverted(e)
}

// inPlace returns the matcher for stored 8- or 16-bit units.
func (p *Pattern) inPlace(e charset.Encoding) Matcher {
	return p.newEngine(e, p.Framing(e), p.CRLF(e))
}

func (p *Pattern) newEngine(e charset.Encoding, f text.Framing, crlf bool) Matcher {
	if p.regexp != nil {
		return p.newRegexpMatcher(e, f, crlf)
	}
	return &literal{finder: p.finders[kernel.Form(f.Form)](), encoding: e, framing: f, crlf: crlf, spec: &p.spec}
}

func (p *Pattern) newRegexpMatcher(e charset.Encoding, f text.Framing, crlf bool) *regexpMatcher {
	return &regexpMatcher{engine: p.parsed.NewMatcher(f.Form, crlf), encoding: e, framing: f}
}

// storedFinder returns a finder for the needles as the bytes that encoding e
// stores, or nil if a match need not hold those bytes.
func (p *Pattern) storedFinder(e charset.Encoding) *kernel.Finder {
	p.mu.Lock()
	defer p.mu.Unlock()
	finder, built := p.stored[e]
	if built {
		return finder
	}
	// East Asian code pages have several codes for some characters.
	ascii := !slices.ContainsFunc(p.needles, func(n string) bool { return !isASCII(n) })
	if p.needles != nil && (ascii && e.UnitSize() == 1 || !p.foldNeedles && e.SelfSynchronizing()) {
		stored := make([]string, 0, len(p.needles))
		for _, needle := range p.needles {
			if encoded, ok := e.Encode(needle); ok {
				stored = append(stored, string(encoded))
			}
		}
		finder = p.compileFinder(stored, kernel.UTF8, p.foldNeedles)
	}
	if p.stored == nil {
		p.stored = map[charset.Encoding]*kernel.Finder{}
	}
	p.stored[e] = finder
	return finder
}
