package match

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/shortcut"
	"github.com/u16find/u16find/kernel"
)

// maxPagedNeedles bounds the needles that are sought as a regular expression in a page.
// A needle set on converted lines is the faster for more.
const maxPagedNeedles = 16

// newPaged returns a matcher for a regular expression, or for needles under -i or -w, that
// reads a single-byte code page as it is stored. It returns nil if there is none.
func (p *Pattern) newPaged(e charset.Encoding) Matcher {
	if !e.ExtendsASCII() || !e.SelfSynchronizing() || !shortcut.On("page-alphabet") {
		return nil
	}
	re := p.pagedRegexp(e)
	if re == nil {
		return nil
	}
	f := p.Framing(e)
	return &regexpMatcher{engine: re.NewMatcher(f.Form, p.CRLF(e)), encoding: e, framing: f, cut: p.regexp == nil}
}

func (p *Pattern) pagedRegexp(e charset.Encoding) *regex.Regexp {
	return p.paged.get(e, func() *regex.Regexp {
		re := p.asRegexp()
		if re == nil {
			return nil
		}
		var page regex.Page
		for i := range page {
			page[i], _ = utf8.DecodeRune(e.AppendUTF8(nil, []byte{utf8.RuneSelf + byte(i)}))
		}
		return re.InPage(&page)
	})
}

// asRegexp returns the patterns as a regular expression, or nil if they are needles that
// are better left so.
func (p *Pattern) asRegexp() *regex.Regexp {
	spec := &p.spec
	switch {
	case p.loose != nil: // whose regular expression, if it has one, is for the further spellings alone
		return nil
	case p.regexp != nil:
		return p.regexp
	case len(p.List) > maxPagedNeedles || spec.Multiline || spec.Algorithm != kernel.Auto:
		return nil
	case p.parsed != nil:
		return p.parsed
	}
	// Only a huge needle is refused.
	re, _ := regex.Compile(p.List, regex.Options{Syntax: regex.Fixed, Fold: p.Fold, Word: spec.Word, Line: spec.Line, NullData: spec.NullData})
	return re
}
