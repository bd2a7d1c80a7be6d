package match

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// outcome lists the hits in t, and then the starts of the lines that match.
func outcome(t *testing.T, p *Pattern, m Matcher, text Text, e charset.Encoding) (all []Hit) {
	t.Helper()
	for it := p.Iterate(m, text, e); ; {
		hit, err := it.Next()
		if err != nil {
			t.Fatal(err)
		}
		if all = append(all, hit); hit.Start < 0 {
			break
		}
	}
	m.Reset(text)
	for from, f := text.Lo, p.Framing(e); from < text.Hi; {
		at, _ := m.FindLine(from)
		if at < 0 {
			break
		}
		all, from = append(all, Hit{Start: f.Start(text.Data, 0, at)}), f.End(text.Data, at)
	}
	return all
}

func TestPagedAgreesWithConverted(t *testing.T) {
	pages := slices.DeleteFunc(charset.CodePages(), func(e charset.Encoding) bool { return !e.ExtendsASCII() || !e.SelfSynchronizing() })
	matched := 0
	for seed := range uint64(1500) {
		d := patternDrawer{rand.New(rand.NewPCG(seed, 21))}
		e := pages[d.IntN(len(pages))]
		// Few bytes make many matches. In most pages a letter's cases are 0x20 apart.
		high, other := byte(0xC0+d.IntN(0x40)), byte(0x80+d.IntN(0x80))
		alphabet := []byte{high, high, high ^ 0x20, high ^ 1, other, 'a', 'a', 'K', '1', ' ', ' '}
		char := func() string { return string(e.AppendUTF8(nil, alphabet[d.IntN(len(alphabet)):][:1])) }
		spec := Spec{
			Syntax: []Syntax{Fixed, Extended, Perl, Rust}[seed%4], Forced: e, KeepCR: d.IntN(4) == 0,
			Fold: d.IntN(3) == 0, Word: d.IntN(4) == 0, Line: d.IntN(12) == 0, Multiline: d.IntN(8) == 0,
		}
		piece := func() string {
			atom := d.pick(`C C C C C . \w \W [C] [^C] [CC] [a-\x{10FFFF}] \S (C|CC) [[:upper:]]`) + d.pick("      * + ? {2} {4} {5,}")
			if spec.Syntax == Perl && d.IntN(6) == 0 {
				return d.pick(`(?=CC) (?<!C) (?<=\pL) \K (?>C+) \p{Ll}`)
			}
			return d.pick(`       ^ \b \B`) + atom + d.pick(`        $ \b`)
		}
		for range 1 + d.IntN(2) {
			pattern := d.some(0, 4, char)
			if spec.Syntax != Fixed && d.IntN(8) > 0 {
				for pattern = d.some(1, 4, piece); strings.Contains(pattern, "C"); {
					pattern = strings.Replace(pattern, "C", char(), 1)
				}
			}
			spec.Patterns = append(spec.Patterns, pattern)
		}
		p, err := Compile(spec)
		if err != nil {
			continue
		}
		var data []byte
		for range d.IntN(1500) {
			if data = append(data, alphabet[d.IntN(len(alphabet))]); d.IntN(30) == 0 {
				data = append(data, d.pick("\n \r\n \r\r\n \n\n \r")...)
			}
		}
		text := Whole(data)
		if p.Reach() == Short && d.IntN(2) == 0 {
			text = text.Owning(len(data)/3, len(data)*2/3)
		}
		paged := p.newPaged(e)
		if paged == nil {
			t.Fatalf("seed %d: %q is not searched in place", seed, spec.Patterns)
		}
		got, want := outcome(t, p, paged, text, e), outcome(t, p, p.newConverted(e), text, e)
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d, %+v in %q from %d:\n got %v\nwant %v", seed, spec, data, text.Lo, got, want)
		}
		matched += min(len(want)-1, 1)
	}
	if matched < 500 {
		t.Errorf("only %d patterns had a match", matched)
	}
}
