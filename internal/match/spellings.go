package match

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

const (
	// maxSpellings bounds the stored forms sought for one needle in one encoding:
	// those of three letters in either case, which few lines hold by chance.
	maxSpellings = 8
	// maxSpelledLen is in bytes. A longer spelling would be no rarer.
	maxSpelledLen = 24
	// maxSpelled bounds the needles, past which most lines would be picked anyway.
	maxSpelled = 1000
)

// Prefilter returns a finder that has a hit in every match in t, which is 8-bit text or UTF-16
// as e says, or nil if there is none. Wide strings in binary data are left out.
func (p *Pattern) Prefilter(readings Readings, t *Text, e charset.Encoding) *kernel.Finder {
	switch {
	case len(p.List) == 0 || slices.Contains(p.List, ""):
		return nil
	case e.UnitSize() == 2 || p.ASCII() || p.spec.Pages.None():
		return p.finders[kernel.Form(e.Form())]()
	}
	return p.spellingsFinder(append(slices.Clone(readings.Choices(t, e)), charset.UTF8)...)
}

// spellingsFinder returns a finder for every way in which the encodings can store
// some part of each needle, or nil if there is no such list. A needle has several
// under folding, and in East Asian code pages, which have two codes for some characters.
func (p *Pattern) spellingsFinder(encodings ...charset.Encoding) *kernel.Finder {
	key := make([]byte, len(encodings))
	for i, e := range encodings {
		key[i] = byte(e)
	}
	return p.filters.get(string(key), func() *kernel.Finder {
		if all, ok := p.allSpellings(encodings); ok {
			return p.compileFinder(all, kernel.UTF8, false)
		}
		return nil
	})
}

// codesFinder returns a finder for the whole needles in every way that a page of two-byte
// codes stores them, or nil if there are too many. It does not fold, since a trail byte may
// look like a letter.
func (p *Pattern) codesFinder(e charset.Encoding) *kernel.Finder {
	return p.codes.get(e, func() *kernel.Finder {
		if all, ok := p.wholeSpellings(e); ok {
			return p.compileFinder(all, kernel.UTF8, false)
		}
		return nil
	})
}

func (p *Pattern) wholeSpellings(e charset.Encoding) (all []string, ok bool) {
	s := speller{encoding: e, fold: p.Fold, known: map[rune][]string{}}
	for _, needle := range p.List {
		spellings := []string{""}
		for _, r := range needle {
			if !s.canList(r) || len(spellings)*len(s.codes(r)) > maxSpellings {
				return nil, false
			}
			spellings = product(spellings, s.codes(r))
		}
		all = append(all, spellings...)
	}
	return all, len(p.List) > 0 && !slices.Contains(p.List, "")
}

func (p *Pattern) allSpellings(encodings []charset.Encoding) (all []string, ok bool) {
	if len(p.List) == 0 || len(p.List) > maxSpelled {
		return nil, false
	}
	for _, e := range encodings {
		s := speller{encoding: e, fold: p.Fold, known: map[rune][]string{}}
		for _, needle := range p.List {
			spellings, ok := s.spell([]rune(e.Normalize(needle)))
			if !ok {
				return nil, false
			}
			all = append(all, spellings...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all), true
}

// A speller lists the stored forms of text in one encoding.
type speller struct {
	encoding charset.Encoding
	fold     bool
	known    map[rune][]string
}

// spell returns strings of which every match of needle holds one, and none if the
// encoding cannot express it. It starts from the first character beyond ASCII,
// since that tells the most.
func (s *speller) spell(needle []rune) (spellings []string, ok bool) {
	if slices.ContainsFunc(needle, func(r rune) bool { return s.canList(r) && len(s.codes(r)) == 0 }) {
		return nil, true
	}
	start := slices.IndexFunc(needle, func(r rune) bool { return r >= utf8.RuneSelf && s.canList(r) })
	if start < 0 {
		start = slices.IndexFunc(needle, s.canList)
	}
	if start < 0 {
		return nil, false
	}
	spellings = s.codes(needle[start])
	joins := func(r rune) bool {
		return s.canList(r) && len(spellings)*len(s.codes(r)) <= maxSpellings && len(spellings[0]) < maxSpelledLen &&
			// An escape sequence stands between codes of different lengths.
			(!s.encoding.Modal() || len(s.codes(r)[0]) == len(s.codes(needle[start])[0]))
	}
	for i := start + 1; i < len(needle) && joins(needle[i]); i++ {
		spellings = product(spellings, s.codes(needle[i]))
	}
	for i := start - 1; i >= 0 && joins(needle[i]); i-- {
		spellings = product(s.codes(needle[i]), spellings)
	}
	return spellings, true
}

// canList reports whether the codes that match r can be listed. U+FFFD stands for
// any bad code, and Big5 has single codes for pairs of the other four.
func (s *speller) canList(r rune) bool {
	return r != utf8.RuneError && (s.encoding.SelfSynchronizing() || !slices.Contains([]rune{'Ê', 'ê', 0x0304, 0x030C}, r))
}

func (s *speller) codes(r rune) []string {
	codes, known := s.known[r]
	if known {
		return codes
	}
	chars := []rune{r}
	if s.fold {
		chars = text.Orbit(nil, r)
	}
	for _, char := range chars {
		codes = append(codes, s.encoding.Codes(char)...)
	}
	s.known[r] = codes
	return codes
}

// product returns each of heads followed by each of tails.
func product(heads, tails []string) []string {
	joined := make([]string, 0, len(heads)*len(tails))
	for _, head := range heads {
		for _, tail := range tails {
			joined = append(joined, head+tail)
		}
	}
	return joined
}

// namesAnyOf reports whether the regular expression names a non-ASCII character of e.
func (p *Pattern) namesAnyOf(e charset.Encoding) bool {
	const tried = 256 // of a wider range, some character is likely enough to be there
	for _, span := range p.regexp.Named() {
		for r := span[0]; r <= span[1]; r++ {
			if r-span[0] == tried || p.expresses(e, string(r)) {
				return true
			}
		}
	}
	return false
}

// expresses reports whether text in e can match needle.
func (p *Pattern) expresses(e charset.Encoding, needle string) bool {
	if _, ok := e.Encode(needle); ok || !p.spec.Fold || !utf8.ValidString(needle) {
		return ok
	}
	for _, r := range needle {
		if !slices.ContainsFunc(text.Orbit(nil, r), func(r rune) bool { _, ok := e.Encode(string(r)); return ok }) {
			return false
		}
	}
	return true
}
