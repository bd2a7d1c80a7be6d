package match

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/match/loose"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

// typedNeedles are those that a Spec's patterns spell.
type typedNeedles struct {
	needles    []string // each in the place of its plain spelling, and the rest empty
	word, line bool
}

// compileLoose makes p match loosely. A match then need hold no particular string, and may
// have any character, as that of a regular expression may.
func (p *Pattern) compileLoose() (err error) {
	typed := cmp.Or(p.spec.typed, &typedNeedles{p.List, p.spec.Word, p.spec.Line})
	terminator := p.Framing(charset.UTF8).Terminator
	if p.spec.Multiline && slices.ContainsFunc(typed.needles, func(needle string) bool { return strings.IndexByte(needle, terminator) >= 0 }) {
		return errors.New("a loose match is within one line, so its needle cannot hold a line ending")
	}
	p.loose, err = loose.Compile(typed.needles, terminator, loose.Options{
		Word: typed.word && !typed.line, Line: typed.line, Algorithm: literal.Algorithm(p.spec.Algorithm),
	})
	if err == nil && p.spec.typed != nil {
		err = p.compileRegexp(false)
	}
	if err != nil {
		return err
	}
	likely := slices.Concat(typed.needles, p.List, p.loose.Folded())
	slices.Sort(likely)
	p.Needles = Needles{Likely: slices.DeleteFunc(slices.Compact(likely), func(s string) bool { return s == "" }), Fold: true}
	for _, needle := range p.Likely {
		p.Longest, p.hasCR = max(p.Longest, len(needle)), p.hasCR || strings.Contains(needle, "\r")
		p.NonASCII = p.NonASCII || !codepage.IsASCII(needle)
	}
	p.spec.Multiline = p.spec.Multiline && p.regexp != nil
	p.inPhrases = sync.OnceValue(func() *kernel.Finder {
		exact := Pattern{Needles: Needles{List: p.Likely, Fold: true}}
		return exact.spellingsFinder(p.spec.Pages.Pages()...)
	})
	return nil
}

// PhraseFilter returns a test, for one goroutine, that a string among noise must pass to be read
// in a code page for p's sake. It is nil if all do. Weighing every string of a program takes a
// hundred times as long as the search, so a loose needle must have some of its letters there as
// they are typed, or with no accents.
func (p *Pattern) PhraseFilter() func(stored []byte) bool {
	if p.loose == nil {
		return nil
	}
	var state kernel.State
	return func(stored []byte) bool {
		if p.inPhrases() == nil {
			return true
		}
		at, _ := p.inPhrases().Find(&state, stored, 0)
		return at >= 0
	}
}

// looseMatcher runs a loose scanner over whole lines.
type looseMatcher struct {
	scanner  *loose.Scanner
	encoding charset.Encoding
	base     int // the offset of the scanner's data in the Text's
}

func (p *Pattern) newLoose(e charset.Encoding, f text.Framing, crlf bool) Matcher {
	m := &looseMatcher{scanner: p.loose.NewScanner(f, crlf), encoding: e}
	if p.regexp != nil {
		return newUnion(m, p.newRegexpMatcher(e, f, crlf))
	}
	if !p.HasEmptyNeedle() {
		return m
	}
	empty := p.compileFinder([]string{""}, kernel.Form(f.Form), false)
	return newUnion(m, &fixed{finder: empty, encoding: e, framing: f, crlf: crlf, spec: &p.spec})
}

func (m *looseMatcher) Reset(t Text) {
	m.base = t.Lo
	m.scanner.Reset(t.Data[t.Lo:t.Hi])
}

func (m *looseMatcher) FindLine(from int) (int, error) {
	hit, err := m.Find(from)
	return hit.Start, err
}

func (m *looseMatcher) Find(from int) (Hit, error) {
	start, end := m.scanner.Find(max(from-m.base, 0))
	if start < 0 {
		return noHit, nil
	}
	return Hit{m.base + start, m.base + end, m.encoding}, nil
}

func (m *looseMatcher) Explain(r *Report) {
	r.add(m.scanner.Describe(), m.scanner.Candidates, m.scanner.FalseCandidates)
}

// looseNeedles tells which needles are in the text of a match. It is for one goroutine.
type looseNeedles struct {
	scanner *loose.Scanner
	text    []byte
}

// starting returns the matches that start the UTF-8 text of one, the shortest first.
func (l *looseNeedles) starting(p *Pattern, match []byte) []loose.Match {
	if l.scanner == nil {
		l.scanner = p.loose.NewScanner(p.Framing(charset.UTF8), false)
	}
	l.scanner.Reset(match)
	return l.scanner.MatchesAt(0)
}

// isWhole reports whether the text of a match is a needle, rather than one of its further spellings.
func (l *looseNeedles) isWhole(p *Pattern, match []byte) bool {
	if p.regexp == nil {
		return true
	}
	found := l.starting(p, match)
	return len(found) > 0 && found[len(found)-1].End == len(match)
}

// which returns the index of the first pattern that is the whole of a match.
func (l *looseNeedles) which(p *Pattern, match []byte) int {
	found := l.starting(p, match)
	if len(found) == 0 {
		return max(slices.Index(p.spec.Patterns, ""), 0)
	}
	return found[slices.IndexFunc(found, func(m loose.Match) bool { return m.Keys == found[len(found)-1].Keys })].Needle
}

// prefixes is EachNeedle.prefixes for loose needles.
func (l *looseNeedles) prefixes(p *Pattern, t Text, hit Hit, found func(int, Hit) bool) bool {
	stored := t.Data[hit.Start:hit.End]
	l.text = hit.Encoding.AppendUTF8(l.text[:0], stored)
	var cursor charset.Cursor
	cursor.Reset(hit.Encoding, stored)
	for _, m := range l.starting(p, l.text) {
		if !found(p.spec.source(m.Needle).Needle, Hit{hit.Start, hit.Start + cursor.Stored(m.End), hit.Encoding}) {
			return false
		}
	}
	return len(stored) > 0 || found(p.spec.source(l.which(p, nil)).Needle, hit)
}
