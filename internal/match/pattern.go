package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/regex"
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
	longest     int // bytes in the longest needle
	hasCR       bool
	mayFail     bool
	nonASCII    bool
	warnings    []string

	// What follows is built on first use: most searches meet one encoding.
	finders  [kernel.UTF16BE + 1]func() *kernel.Finder
	alphabet func() *alphabet
	index    func() needleIndex
	singles  func() []*Pattern
	pages    pageTables
	net      netTables
	mu       sync.Mutex
	stored   map[charset.Encoding]*kernel.Finder
}

// Compile checks spec and prepares it for searching.
func Compile(spec Spec) (p *Pattern, err error) {
	var warnings []string
	switch {
	case spec.Also != 0 && spec.Syntax != Fixed:
		return nil, errors.New("only fixed needles have further spellings")
	case spec.Also != 0:
		spec, warnings = spec.disguised()
	case spec.Syntax == Hex:
		if spec, err = spec.fromHex(); err != nil {
			return nil, err
		}
	}
	if p, err = compileForms(spec); err != nil {
		return nil, err
	}
	p.warnings = append(p.warnings, warnings...)
	return p, nil
}

// compileForms compiles spec for characters, for bytes, or for both.
func compileForms(spec Spec) (*Pattern, error) {
	if !spec.Bytes {
		return compile(spec, false)
	}
	inBytes := spec
	inBytes.Forced, inBytes.Pages = charset.Raw, PageSpec{Fallback: charset.Raw}
	narrow, err := compile(inBytes, true)
	if err != nil || spec.Forced == charset.Raw {
		return narrow, err
	}
	spec.Pages = inBytes.Pages
	p, err := compile(spec, false)
	if err != nil { // it makes sense only as bytes, so no wide text can hold it
		spec.Patterns = nil
		p, err = compile(spec, false)
	}
	if err == nil {
		p.narrow, p.mayFail, p.warnings = narrow, narrow.mayFail, narrow.warnings
	}
	return p, err
}

// forEncoding returns the Pattern that serves text in encoding e.
func (p *Pattern) forEncoding(e charset.Encoding) *Pattern {
	if p.narrow != nil && e.Verbatim() {
		return p.narrow
	}
	return p
}

func compile(spec Spec, inBytes bool) (*Pattern, error) {
	if _, err := kernel.Compile(nil, kernel.Options{Algorithm: spec.Algorithm}); err != nil {
		return nil, err
	}
	if err := spec.Pages.settle(); err != nil {
		return nil, err
	}
	spec.Word = spec.Word && !spec.Line
	p := &Pattern{spec: spec, needles: spec.Patterns, foldNeedles: spec.Fold}
	if spec.Syntax != Fixed || inBytes && (spec.Fold || spec.Word) || p.hasLooseNewline() {
		if err := p.compileRegexp(inBytes); err != nil {
			return nil, err
		}
	}
	if p.regexp == nil && !spec.Ordinal {
		p.spec.Multiline = false // no needle has a newline
	}
	p.surveyNeedles()
	if err := p.checkForced(); err != nil {
		return nil, err
	}
	p.index, p.singles = sync.OnceValue(p.newNeedleIndex), sync.OnceValue(p.compileSingles)
	for form := range p.finders {
		p.finders[form] = sync.OnceValue(func() *kernel.Finder {
			return p.compileFinder(p.needles, kernel.Form(form), p.foldNeedles)
		})
	}
	p.alphabet = sync.OnceValue(p.newAlphabet)
	p.preparePages()
	p.prepareNet()
	return p, nil
}

// hasLooseNewline reports whether a needle has a newline that stands for any line ending.
func (p *Pattern) hasLooseNewline() bool {
	terminator := string(p.Framing(charset.UTF8).Terminator)
	return p.spec.Multiline && !p.spec.Ordinal &&
		slices.ContainsFunc(p.needles, func(needle string) bool { return strings.Contains(needle, terminator) })
}

func (p *Pattern) compileRegexp(inBytes bool) error {
	spec := &p.spec
	re, err := regex.Compile(spec.Patterns, regex.Options{
		Syntax: [...]regex.Syntax{Fixed: regex.Fixed, Basic: regex.Basic, Extended: regex.Extended, Perl: regex.Perl}[spec.Syntax],
		Fold:   spec.Fold, Word: spec.Word, Line: spec.Line, NullData: spec.NullData, Bytes: inBytes, Multiline: spec.Multiline,
	})
	if err != nil {
		return err
	}
	literals, only := re.Literals()
	switch {
	case spec.Syntax == Fixed || only && slices.Equal(literals, spec.Patterns):
	case spec.Algorithm != kernel.Auto && spec.Algorithm != kernel.SIMD:
		return fmt.Errorf("the %v algorithm finds fixed strings only, not regular expressions", spec.Algorithm)
	case spec.Overlap:
		return errors.New("matches can overlap only with fixed strings, not regular expressions")
	}
	p.parsed, p.needles, p.warnings = re, literals, re.Warnings()
	if only && !p.hasLooseNewline() {
		return nil
	}
	p.regexp, p.hasCR, p.nonASCII, p.mayFail = re, re.HasCR(), len(re.Named()) > 0, mayBacktrack(spec)
	p.needles, p.foldNeedles = re.Required()
	if lines, bounded := re.Newlines(); lines == 0 && bounded {
		spec.Multiline = false
	}
	return nil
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

// surveyNeedles notes what the needles hold, and drops those that no line can.
func (p *Pattern) surveyNeedles() {
	terminator := p.Framing(charset.UTF8).Terminator
	spansLines := func(needle string) bool { return strings.IndexByte(needle, terminator) >= 0 }
	if p.regexp == nil && !p.spec.Multiline && slices.ContainsFunc(p.needles, spansLines) {
		p.needles = slices.DeleteFunc(slices.Clone(p.needles), spansLines)
	}
	// Needles with no cased letter, as in Chinese, need no folding.
	p.foldNeedles = p.foldNeedles && slices.ContainsFunc(p.needles, hasCase)
	p.longest = p.spec.width
	for _, needle := range p.needles {
		p.longest = max(p.longest, len(needle))
		p.nonASCII = p.nonASCII || !isASCII(needle)
		p.hasCR = p.hasCR || p.regexp == nil && strings.IndexByte(needle, '\r') >= 0
	}
}

func hasCase(s string) bool {
	return strings.ContainsFunc(s, func(r rune) bool { return unicode.SimpleFold(r) != r })
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// checkForced refuses a search that the forced encoding would make find nothing.
func (p *Pattern) checkForced() error {
	e := p.spec.Forced
	if e == charset.Auto || !p.nonASCII {
		return nil
	}
	if p.regexp != nil {
		for _, span := range p.regexp.Named() {
			if span[0] == span[1] && !p.expresses(e, string(span[0])) && !p.namesAnyOf(e) {
				return fmt.Errorf("the pattern has %q, which %v cannot express", span[0], e)
			}
		}
		return nil
	}
	for _, needle := range p.needles {
		if !p.expresses(e, needle) {
			return fmt.Errorf("the needle %q has characters that %v cannot express", needle, e)
		}
	}
	return nil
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
	return !p.hasCR && !spec.KeepCR && !spec.NullData && (!spec.KeepCR8 || e.UnitSize() > 1)
}

// Margin returns how many bytes a matcher needs to see on either side of a cut
// in text of encoding e: at a newline, or anywhere else.
func (p *Pattern) Margin(e charset.Encoding, atNewline bool) int {
	// A byte of a needle takes a unit of text, or under folding or in a code
	// page up to four bytes. Two more characters decide -w and -x.
	size := e.UnitSize()
	if p.foldNeedles || p.spec.Forced != charset.Auto || e == charset.Binary {
		size = 4
	}
	reach := max(p.longest*size+8, netReach)
	switch {
	case e == charset.Binary && p.seeksWide():
		return reach + wideReach
	case !atNewline && e == charset.UTF8:
		return max(reach, p.pageMargin())
	case !atNewline:
		return reach
	case !p.spec.Multiline || p.Reach() != Short:
		return 0
	case p.spec.Word || p.spec.Line:
		return reach
	}
	return max(p.longest-1, 0) * size
}

// StraddlesNewline reports whether a match in binary data can hold a byte 0x0A.
func (p *Pattern) StraddlesNewline() bool { return p.nonASCII || p.spec.Multiline }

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
