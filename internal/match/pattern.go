package match

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/match/loose"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// A Pattern is a compiled Spec. Goroutines share it and make their own matchers.
type Pattern struct {
	spec   Spec
	parsed *regex.Regexp // nil for fixed needles that the kernels find by themselves
	regexp *regex.Regexp // the same, but nil too if the patterns turned out to be only literals
	loose  *loose.Finder // if set, it finds the needles
	narrow *Pattern      // if set, it serves 8-bit text in this one's place
	Needles
	newlines    int  // the most that a match of regexp holds, if there is a limit
	fewNewlines bool // there is one
	hasCR       bool
	mayFail     bool
	dependence  dependence
	warnings    []string

	inexpressible error

	// What follows is built on first use: most searches meet one encoding.
	finders   [kernel.UTF16BE + 1]func() *kernel.Finder
	alphabet  func() *alphabet
	index     func() needleIndex
	singles   func() []*Pattern
	spaced    func() *literal.Finder // for wide strings
	inPhrases func() *kernel.Finder  // see PhraseFilter
	stored    memo[charset.Encoding, *kernel.Finder]
	paged     memo[charset.Encoding, *regex.Regexp]
	codes     memo[charset.Encoding, *kernel.Finder]
	variants  memo[charset.Encoding, []charset.Variant] // see typedVariants
	filters   memo[string, *kernel.Finder]              // see spellingsFinder

	normalized map[charset.Encoding]func() *Pattern // see normalizers
}

// forEncoding returns the Pattern that serves text in encoding e.
func (p *Pattern) forEncoding(e charset.Encoding) *Pattern {
	if p.narrow != nil && e.Verbatim() {
		return p.narrow
	}
	return p.forPage(e)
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
	return slices.ContainsFunc(p.List, func(needle string) bool { return strings.HasPrefix(needle, "\uFEFF") })
}

// compileFinder cannot fail: Compile has checked the algorithm.
func (p *Pattern) compileFinder(needles []string, form kernel.Form, fold bool) *kernel.Finder {
	finder, _ := kernel.Compile(needles, kernel.Options{Form: form, Fold: fold, Algorithm: p.spec.Algorithm})
	return finder
}

// Warnings returns what is doubtful in the patterns.
func (p *Pattern) Warnings() []string { return p.warnings }

// Inexpressible returns the error that Spec.Lenient has kept Compile from returning, or nil.
func (p *Pattern) Inexpressible() error { return p.inexpressible }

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

// Spec returns what p was compiled from, with its defaults filled in.
func (p *Pattern) Spec() *Spec { return &p.spec }

// Literal reports whether the patterns are the needles, rather than a regular expression.
func (p *Pattern) Literal() bool { return p.regexp == nil && p.loose == nil }

// Exact reports whether every hit of a needle is a match.
func (p *Pattern) Exact() bool { return p.Literal() && !p.spec.Word && !p.spec.Line }

// Named returns a Pattern for the characters beyond ASCII that p names, or for the first of a range.
func (p *Pattern) Named() *Pattern {
	const most = 256
	spec := p.spec.Framed(Fixed)
	spec.Fold, spec.Forced = p.spec.Fold || p.Fold, charset.Auto
	for _, span := range p.named() {
		for r := max(span[0], utf8.RuneSelf); r <= min(span[1], span[0]+most); r++ {
			spec.Patterns = append(spec.Patterns, string(r))
		}
	}
	named, _ := Compile(spec) // only a forced encoding could refuse them
	return named
}

// named returns the ranges of characters that the patterns name, or for fixed needles all that they hold.
func (p *Pattern) named() (spans [][2]rune) {
	if p.regexp != nil {
		return p.regexp.Named()
	}
	for _, r := range strings.Join(p.List, "") {
		spans = append(spans, [2]rune{r, r})
	}
	return spans
}

// newMatcher returns a matcher that reads all of a text in e.
func (p *Pattern) newMatcher(e charset.Encoding) Matcher {
	switch {
	case e.Verbatim() || e.UnitSize() == 2 && !p.splitsCharacters():
		return p.inPlace(e)
	case e.IsCodePage() && e.SelfSynchronizing() && p.regexp == nil && p.List != nil && !p.Fold && !p.spec.Word && e.ExtendsASCII():
		return &fixed{finder: p.storedFinder(e), encoding: e, framing: p.Framing(e), crlf: p.CRLF(e), spec: &p.spec}
	case e.MultiByte() && !e.Modal() && p.regexp == nil && !p.spec.Word && p.codesFinder(e) != nil:
		return &fixed{finder: p.codesFinder(e), encoding: e, framing: p.Framing(e), crlf: p.CRLF(e), spec: &p.spec, inCodes: true}
	}
	if m := p.newPaged(e); m != nil {
		return m
	}
	return p.newConverted(e)
}

// NewTextMatcher returns a matcher for text that has been converted to UTF-8.
func (p *Pattern) NewTextMatcher() Matcher { return p.inPlace(charset.UTF8) }

// NewWideMatcher returns a matcher for the strings of one byte order in binary data.
func (p *Pattern) NewWideMatcher(e charset.Encoding) Matcher { return p.newWide(e) }

// inPlace returns the matcher for stored 8- or 16-bit units.
func (p *Pattern) inPlace(e charset.Encoding) Matcher {
	return p.newEngine(e, p.Framing(e), p.CRLF(e))
}

func (p *Pattern) newEngine(e charset.Encoding, f text.Framing, crlf bool) Matcher {
	if p.loose != nil {
		return p.newLoose(e, f, crlf)
	}
	if p.regexp != nil {
		return p.newRegexpMatcher(e, f, crlf)
	}
	return &fixed{finder: p.finders[kernel.Form(f.Form)](), encoding: e, framing: f, crlf: crlf, spec: &p.spec}
}

func (p *Pattern) newRegexpMatcher(e charset.Encoding, f text.Framing, crlf bool) *regexpMatcher {
	return &regexpMatcher{engine: p.parsed.NewMatcher(f.Form, crlf), encoding: e, framing: f}
}

// storedFinder returns a finder for the needles as the bytes that encoding e
// stores, or nil if a match need not hold those bytes.
func (p *Pattern) storedFinder(e charset.Encoding) *kernel.Finder {
	return p.stored.get(e, func() (finder *kernel.Finder) {
		// East Asian code pages have several codes for some characters.
		ascii := !slices.ContainsFunc(p.List, func(n string) bool { return !codepage.IsASCII(n) })
		if p.List != nil && (ascii && e.UnitSize() == 1 || !p.Fold && e.SelfSynchronizing()) {
			stored := make([]string, 0, len(p.List))
			for _, needle := range p.List {
				if encoded, ok := e.Encode(needle); ok {
					stored = append(stored, string(encoded))
				}
			}
			finder = p.compileFinder(stored, kernel.UTF8, p.Fold)
		}
		return finder
	})
}
