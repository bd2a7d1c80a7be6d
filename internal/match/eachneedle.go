package match

import (
	"cmp"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// An EachNeedle finds the matches of each needle as if it were the only one. It is
// for one goroutine.
type EachNeedle struct {
	pattern  *Pattern
	together *Matchers   // for fixed needles whose matches overlap
	alone    []*Matchers // otherwise, one for each needle
	listed   eachListed
	loose    looseNeedles
	match    []byte
	key      []byte
}

// NewEachNeedle returns an EachNeedle for p.
func (p *Pattern) NewEachNeedle(readings Readings) *EachNeedle {
	c := &EachNeedle{pattern: p, together: p.NewMatchers(readings)}
	if !p.spec.Overlap && p.spec.list == nil {
		for _, single := range p.singles() {
			c.alone = append(c.alone, single.NewMatchers(readings))
		}
	}
	return c
}

// compileSingles compiles each needle by itself, in all its spellings.
func (p *Pattern) compileSingles() []*Pattern {
	var spellings, typed [][]string
	for i, pattern := range p.forEncoding(charset.Raw).spec.Patterns {
		needle := p.spec.source(i).Needle
		for len(spellings) <= needle {
			spellings, typed = append(spellings, nil), append(typed, nil)
		}
		spellings[needle] = append(spellings[needle], pattern)
		if p.spec.typed != nil {
			typed[needle] = append(typed[needle], p.spec.typed.needles[i])
		}
	}
	singles := make([]*Pattern, len(spellings))
	for i := range singles {
		spec := p.spec
		spec.Patterns, spec.Sources = spellings[i], nil
		if all := spec.typed; all != nil {
			spec.typed = &typedNeedles{typed[i], all.word, all.line}
		}
		var err error
		if singles[i], err = Compile(spec); err != nil { // the forced encoding lacks its characters
			spec.Patterns = nil
			singles[i], _ = Compile(spec)
		}
	}
	return singles
}

// Each calls found with each match in t and its needle, until that returns
// false. The matches of one needle come from left to right.
func (c *EachNeedle) Each(t Text, e charset.Encoding, found func(needle int, hit Hit) bool) (failure error) {
	p := c.pattern
	if p.spec.list != nil {
		return c.listed.each(c.together, t, e, found)
	}
	if p.spec.Overlap {
		it := p.Iterate(c.together.For(e), t, e)
		for hit, _ := it.Next(); hit.Start >= 0 && c.prefixes(t, hit, found); { // fixed needles never fail
			hit, _ = it.Next()
		}
		return nil
	}
	for i, alone := range c.alone {
		it := alone.pattern.Iterate(alone.For(e), t, e)
		for hit, err := it.Next(); hit.Start >= 0; hit, err = it.Next() {
			failure = cmp.Or(failure, err)
			if err == nil && !found(i, hit) {
				return failure
			}
		}
	}
	return failure
}

// prefixes reports the needles that start where hit does, which is the longest of them.
func (c *EachNeedle) prefixes(t Text, hit Hit, found func(int, Hit) bool) bool {
	p, e := c.pattern.forPage(hit.Encoding), hit.Encoding
	if p.loose != nil {
		return c.loose.prefixes(p, t, hit, found)
	}
	c.match, c.key = e.AppendUTF8(c.match[:0], t.Data[hit.Start:hit.End]), c.key[:0]
	for at := 0; ; {
		next, size := utf8.DecodeRune(c.match[at:])
		patterns := p.index()[string(c.key)]
		if size > 0 && (p.spec.Line || p.spec.Word && p.spec.isWord(next)) {
			patterns = nil
		}
		for _, pattern := range patterns {
			prefix := hit
			if stored, ok := e.Encode(string(c.match[:at])); ok && size > 0 {
				prefix.End = min(hit.Start+len(stored), hit.End)
			}
			if !found(p.spec.source(pattern).Needle, prefix) {
				return false
			}
		}
		if size == 0 {
			return true
		}
		c.key, at = p.appendFolded(c.key, c.match[at:at+size]), at+size
	}
}
