package match

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sync"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/kernel"
)

const (
	// minPageSpelling is the fewest bytes that could ever speak for a code page.
	minPageSpelling = 3

	// maxMerged is the most needles whose spellings one vector filter still tells apart.
	maxMerged = 4
)

// A spellingSet holds the needles as the bytes that store them in code pages and, if
// they are few and exact, in Unicode too, so that one pass finds them all.
type spellingSet struct {
	inPages   []string
	merged    bool                        // it has the forms of Unicode
	encodings map[string]charset.Encoding // the first that has a spelling, by its key
	finder    func() *kernel.Finder       // built on first use
}

func (p *Pattern) newSpellingSet() *spellingSet {
	s := &spellingSet{merged: !p.foldNeedles && len(p.net.needles) <= maxMerged, encodings: map[string]charset.Encoding{}}
	var all []string
	add := func(spelling []byte, e charset.Encoding) {
		key := string(p.appendKey(nil, spelling))
		if _, known := s.encodings[key]; !known {
			s.encodings[key], all = e, append(all, string(spelling))
		}
	}
	for i := 0; s.merged && i < len(p.net.needles); i++ {
		needle := p.net.needles[i]
		add([]byte(needle), charset.UTF8)
		for _, e := range [...]charset.Encoding{charset.UTF16LE, charset.UTF16BE} {
			if spelling, ok := e.Encode(needle); ok {
				add(spelling, e)
			}
		}
	}
	inUnicode := len(all)
	for _, needle := range p.net.needles {
		if isASCII(needle) || !utf8.ValidString(needle) || p.spec.Pages.NoDetection {
			continue
		}
		casings := p.casings(needle)
		for _, page := range p.pageChoices() {
			for _, casing := range casings {
				if spelling := spellIn(page, casing); len(spelling) >= minPageSpelling {
					add(spelling, page)
				}
			}
		}
	}
	s.inPages = all[inUnicode:]
	s.finder = sync.OnceValue(func() *kernel.Finder { return p.netFinder(all, kernel.UTF8) })
	return s
}

// appendKey appends what all the bytes that match a spelling have in common.
func (p *Pattern) appendKey(dst, spelling []byte) []byte {
	for _, b := range spelling {
		dst = append(dst, p.leastCase(b))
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
func (p *Pattern) casings(needle string) []string {
	if !p.foldNeedles {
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
