package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/kernel"
)

// PageSpec says how to read 8-bit lines that are not UTF-8. The zero value
// detects their code page among charset.Detected.
type PageSpec struct {
	Fallback charset.Encoding   // the one code page to read them in; Raw for none
	Choices  []charset.Encoding // without Fallback, the pages to choose among
	// NoDetection is for the names of grep: lines are searched as stored, and also
	// in Fallback, by default Windows1252, if the patterns name a character of it.
	// Choices overrule it.
	NoDetection bool
}

// settle checks the spec and fills in its defaults.
func (s *PageSpec) settle() error {
	s.NoDetection = s.NoDetection && len(s.Choices) == 0
	if s.NoDetection {
		s.Fallback = cmp.Or(s.Fallback, charset.Windows1252)
	}
	if s.Fallback == charset.Raw || s.Fallback == charset.UTF8 {
		s.Choices = nil
		return nil
	}
	if s.Fallback != charset.Auto {
		s.Choices = []charset.Encoding{s.Fallback}
	}
	for _, page := range s.Choices {
		if !page.ExtendsASCII() {
			return fmt.Errorf("the fallback encoding must be a code page that extends ASCII, not %v", page)
		}
	}
	return nil
}

// none reports whether lines are read only as they are stored.
func (s *PageSpec) none() bool { return s.Fallback != charset.Auto && !s.Fallback.IsCodePage() }

// pageTables is what a Pattern keeps for code pages.
type pageTables struct {
	needed      func() bool
	blank       func() *codepage.Context
	keepsStored bool // every line is also searched as it is stored
	telling     bool // every match holds a needle beyond ASCII that is too long to be there by chance

	mu      sync.Mutex
	filters map[string]*kernel.Finder // see spellingsFinder
	viewers sync.Pool                 // of *lineReader, for LineEncoding
}

func (p *Pattern) preparePages() {
	spec := &p.spec.Pages
	p.pages.needed = sync.OnceValue(p.needsPages)
	p.pages.blank = sync.OnceValue(func() *codepage.Context { return codepage.NewContext(spec.Choices) })
	namesBytes := func(s string) bool { return !utf8.ValidString(s) || strings.Contains(s, codepage.Shift[:1]) }
	p.pages.keepsStored = spec.NoDetection || slices.ContainsFunc(p.spec.Patterns, namesBytes) ||
		spec.Fallback != charset.Auto && p.nonASCII
	p.pages.telling = len(p.needles) > 0 && !slices.ContainsFunc(p.needles, func(n string) bool { return len(n) < unmistakable || isASCII(n) })
}

// pageChoices returns the code pages that a line may be read in.
func (p *Pattern) pageChoices() []charset.Encoding {
	if p.spec.Pages.none() {
		return nil
	}
	return p.pages.blank().Choices()
}

func (p *Pattern) needsPages() bool {
	spec := &p.spec.Pages
	switch {
	case spec.none() || p.spec.Forced != charset.Auto:
		return false
	case spec.NoDetection && p.regexp != nil:
		return p.namesAnyOf(spec.Fallback)
	case spec.NoDetection:
		return slices.ContainsFunc(p.needles, func(n string) bool { return !isASCII(n) && p.expresses(spec.Fallback, n) })
	}
	return p.regexp != nil || p.nonASCII || p.spec.Word
}

// asciiNeedles reports whether every match holds a needle that is the same bytes in every page.
func (p *Pattern) asciiNeedles() bool {
	return len(p.needles) > 0 && (!p.nonASCII || !slices.ContainsFunc(p.needles, func(n string) bool { return !isASCII(n) }))
}

// readsPages reports whether an 8-bit line can match without holding a needle as UTF-8.
func (p *Pattern) readsPages() bool { return p.pages.needed() && !p.asciiNeedles() }

// newEightBit returns the matcher for 8-bit text, in UTF-8 or a code page.
func (p *Pattern) newEightBit() Matcher {
	switch {
	case p.pages.needed() && p.spec.Multiline:
		return newUnion(p.inPlace(charset.UTF8), p.newPagedSpans())
	case p.pages.needed():
		return p.newPaged()
	case p.mayHitTrailByte():
		return &trailGuard{Matcher: p.inPlace(charset.UTF8), pattern: p}
	}
	return p.inPlace(charset.UTF8)
}

// ShowsAsStored reports whether the 8-bit lines of t are valid UTF-8, and to be shown as that.
func (p *Pattern) ShowsAsStored(t Text) bool {
	return (t.surveyed() || isPlain(t.Data[t.Lo:t.Hi])) && t.head().decisivePage(p) == charset.Auto
}

// LineEncoding returns the encoding in which to show the 8-bit line
// t.Data[t.Lo:t.Hi]: the best of its readings that has a match, or else the best.
// It is UTF8 for a line that is UTF-8 but for some damage.
func (p *Pattern) LineEncoding(t Text) charset.Encoding {
	line, spec := t.Data[t.Lo:t.Hi], &p.spec.Pages
	if p.ShowsAsStored(t) {
		return charset.UTF8
	}
	if spec.Fallback != charset.Auto && !utf8.Valid(line) {
		return spec.Fallback
	}
	if spec.none() {
		return charset.UTF8
	}
	r, ok := p.pages.viewers.Get().(*lineReader)
	if !ok {
		r = p.newLineReader()
	}
	defer p.pages.viewers.Put(r)
	e, _, _ := r.choose(t, t.Lo, Whole(line))
	return e
}

// InputEncoding returns the code page that the head of an 8-bit input is in, or UTF8.
func (p *Pattern) InputEncoding(h *Head) charset.Encoding {
	spec := &p.spec.Pages
	switch {
	case spec.none() || spec.NoDetection || p.spec.Forced != charset.Auto:
		return charset.UTF8
	case h.isUTF8():
		return cmp.Or(h.modalPage(p), charset.UTF8)
	}
	return cmp.Or(h.context(p).Best(), charset.UTF8)
}
