package match

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/kernel"
)

// Compile checks spec and prepares it for searching.
func Compile(spec Spec) (p *Pattern, err error) {
	var warnings []string
	switch {
	case spec.Loose && spec.typed == nil && (spec.Syntax != Fixed || spec.Bytes):
		return nil, errors.New("only fixed needles of text can be matched loosely")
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
	inBytes.Forced, inBytes.Pages = charset.Raw, codepage.Policy{Fallback: charset.Raw}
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

func compile(spec Spec, inBytes bool) (*Pattern, error) {
	if _, err := kernel.Compile(nil, kernel.Options{Algorithm: spec.Algorithm}); err != nil {
		return nil, err
	}
	var err error
	if spec.Pages, err = spec.Pages.Checked(); err != nil {
		return nil, err
	}
	switch e := spec.Forced; {
	case e.ExtendsASCII() && !e.Modal(): // for the 8-bit lines of an input whose BOM outranks it
		spec.Pages = codepage.Policy{Fallback: e, Choices: []charset.Encoding{e}}
	case e != charset.Auto:
		spec.Pages = codepage.Policy{Fallback: charset.Raw}
	}
	spec.Word = spec.Word && !spec.Line
	p := &Pattern{spec: spec, Needles: Needles{List: spec.Patterns, Fold: spec.Fold}}
	switch {
	case spec.Loose:
		err = p.compileLoose()
	case spec.Syntax != Fixed || inBytes && (spec.Fold || spec.Word) || p.hasLooseNewline():
		err = p.compileRegexp(inBytes)
	}
	if err != nil {
		return nil, err
	}
	if p.regexp == nil && !spec.Ordinal {
		p.spec.Multiline = false // no needle has a newline
	}
	if p.loose == nil {
		p.noteNeedles()
	}
	if p.inexpressible = p.checkForced(); p.inexpressible != nil && !spec.Lenient {
		return nil, p.inexpressible
	}
	p.index, p.singles = sync.OnceValue(p.newNeedleIndex), sync.OnceValue(p.compileSingles)
	for form := range p.finders {
		p.finders[form] = sync.OnceValue(func() *kernel.Finder {
			return p.compileFinder(p.List, kernel.Form(form), p.Fold)
		})
	}
	p.alphabet, p.spaced = sync.OnceValue(p.newAlphabet), sync.OnceValue(func() *literal.Finder { return p.Spaced(2) })
	p.dependence, p.normalized = p.findDependence(), p.normalizers()
	return p, nil
}

// hasLooseNewline reports whether a needle has a newline that stands for any line ending.
func (p *Pattern) hasLooseNewline() bool {
	terminator := string(p.Framing(charset.UTF8).Terminator)
	return p.spec.Multiline && !p.spec.Ordinal &&
		slices.ContainsFunc(p.List, func(needle string) bool { return strings.Contains(needle, terminator) })
}

func (p *Pattern) compileRegexp(inBytes bool) error {
	spec := &p.spec
	re, err := spec.compileRegexps(regex.Options{
		Syntax: [...]regex.Syntax{Fixed: regex.Fixed, Basic: regex.Basic, Extended: regex.Extended, Perl: regex.Perl, Rust: regex.Rust}[spec.Syntax],
		Rust:   spec.rustOptions(),
		Fold:   spec.Fold, Word: spec.Word, Line: spec.Line, NullData: spec.NullData, Bytes: inBytes, Multiline: spec.Multiline,
		PerlEscapes: !spec.GNUEscapes,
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
	p.parsed, p.List, p.warnings = re, literals, re.Warnings()
	if only && !p.hasLooseNewline() && !spec.Loose {
		return nil
	}
	p.regexp, p.hasCR, p.NonASCII, p.mayFail = re, re.HasCR(), len(re.Named()) > 0, mayBacktrack(spec)
	p.List, p.Fold = re.Required()
	if p.splitsCharacters() {
		spec.Pages = codepage.Policy{Fallback: charset.Raw}
	}
	p.newlines, p.fewNewlines = re.Newlines()
	if p.newlines == 0 && p.fewNewlines {
		spec.Multiline = false
	}
	return nil
}

// noteNeedles notes what the needles hold, and drops those that no line can.
func (p *Pattern) noteNeedles() {
	terminator := p.Framing(charset.UTF8).Terminator
	spansLines := func(needle string) bool { return strings.IndexByte(needle, terminator) >= 0 }
	if p.regexp == nil && !p.spec.Multiline && slices.ContainsFunc(p.List, spansLines) {
		p.List = slices.DeleteFunc(slices.Clone(p.List), spansLines)
	}
	// Needles with no cased letter, as in Chinese, need no folding.
	p.Fold = p.Fold && slices.ContainsFunc(p.List, hasCase)
	p.Longest = p.spec.width
	for _, needle := range p.List {
		p.Longest = max(p.Longest, len(needle))
		p.NonASCII = p.NonASCII || !codepage.IsASCII(needle)
		p.hasCR = p.hasCR || p.regexp == nil && strings.IndexByte(needle, '\r') >= 0
	}
}

// checkForced refuses a search that the forced encoding would make find nothing.
func (p *Pattern) checkForced() error {
	e := p.spec.Forced
	if e == charset.Auto || !p.NonASCII || p.spec.Syntax == Rust || p.loose != nil {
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
	lacks := func(needle string) bool { return !p.expresses(e, needle) }
	i := slices.IndexFunc(p.List, lacks)
	if i < 0 {
		return nil
	}
	err := fmt.Errorf("the needle %q has characters that %v cannot express", p.List[i], e)
	if !slices.ContainsFunc(p.List, func(needle string) bool { return !lacks(needle) }) {
		return err
	}
	p.warnings = append(p.warnings, err.Error()) // the others can still be found
	return nil
}
