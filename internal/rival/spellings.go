package rival

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/text"
)

// minPageSpelling is the fewest bytes that could ever speak for a code page.
const minPageSpelling = 3

// A spellingSet holds the needles as the bytes that store them in code pages.
type spellingSet struct {
	all    []string
	pages  map[string]charset.Encoding // the first that has a spelling, by its key
	finder func() *literal.Finder      // built on first use
}

// preparePages sets what p needs for code pages.
func (p *Plan) preparePages() {
	inPages := p.NonASCII && !p.Spec().Pages.NoDetection
	p.converts = inPages && p.Fold && len(p.needles) > maxSpelled
	p.rivalPages = sync.OnceValue(p.newRivalPages)
	p.spellings = sync.OnceValue(func() *spellingSet {
		if !inPages {
			return p.newSpellingSet(nil)
		}
		return p.newSpellingSet(slices.DeleteFunc(slices.Clone(p.Spec().Pages.Pages()), func(e charset.Encoding) bool {
			return p.converts && !e.Modal()
		}))
	})
}

// newSpellingSet spells the needles in the pages.
func (p *Plan) newSpellingSet(pages []charset.Encoding) *spellingSet {
	s := &spellingSet{pages: map[string]charset.Encoding{}}
	s.finder = sync.OnceValue(func() *literal.Finder { return p.Filter(s.all, text.UTF8) })
	var key []byte
	for _, needle := range p.needles {
		if pages == nil || codepage.IsASCII(needle) || !utf8.ValidString(needle) {
			continue
		}
		casings := p.casings(needle)
		for _, page := range pages {
			for _, casing := range casings {
				spelling := spellIn(page, casing)
				key = p.appendKey(key[:0], spelling)
				if _, known := s.pages[string(key)]; !known && len(spelling) >= minPageSpelling {
					s.pages[string(key)], s.all = page, append(s.all, string(spelling))
				}
			}
		}
	}
	return s
}

// appendKey appends what all the bytes that match a spelling have in common.
func (p *Plan) appendKey(dst, spelling []byte) []byte {
	for _, b := range spelling {
		if p.Fold && b < utf8.RuneSelf {
			b = byte(text.Fold(rune(b)))
		}
		dst = append(dst, b)
	}
	return dst
}

// spellIn returns needle as it stands in the middle of text in a code page, or nil.
func spellIn(page charset.Encoding, needle string) []byte {
	spelling, ok := page.Encode(needle)
	switch {
	case !ok:
		return nil
	case page.Modal():
		// The text around the needle decides whether there is a change of mode.
		const escape, escapeLen = "\x1B", 3
		if bytes.HasPrefix(spelling, []byte(escape)) {
			spelling = spelling[escapeLen:]
		}
		spelling = bytes.TrimSuffix(spelling, []byte(escape+"(B"))
		if len(spelling) < beyondChance {
			return nil
		}
	}
	return spelling
}

// casings returns the ways of writing needle that are sought in code pages, where
// the finders can fold ASCII only: as it is given, in small letters, in capitals, and
// with a capital to start it or each of its words.
func (p *Plan) casings(needle string) []string {
	if !p.Fold {
		return []string{needle}
	}
	lower := strings.ToLower(needle)
	initial, size := utf8.DecodeRuneInString(lower)
	inWord := false
	title := strings.Map(func(r rune) rune {
		starts := !inWord
		inWord = unicode.IsLetter(r)
		if starts {
			return unicode.ToUpper(r)
		}
		return r
	}, lower)
	casings := []string{needle, lower, strings.ToUpper(needle), string(unicode.ToUpper(initial)) + lower[size:], title}
	// A few letters, like the Turkish i, change case without being equal under folding.
	casings = slices.DeleteFunc(casings, func(casing string) bool { return !strings.EqualFold(casing, needle) })
	slices.Sort(casings)
	return slices.Compact(casings)
}
