package match

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/kernel"
)

const (
	// maxSpellings bounds the stored forms sought for one needle: those of three
	// letters in either case, which few lines hold by chance.
	maxSpellings = 8

	// maxSpelled bounds the needles, past which most lines would be picked anyway.
	maxSpelled = 32
)

// spellingsFinder returns a finder for every way in which encoding e can store
// the start of a needle, or nil. It serves where a needle has more than one:
// under folding, and in East Asian code pages, which have two codes for some characters.
func (p *Pattern) spellingsFinder(e charset.Encoding) *kernel.Finder {
	if len(p.needles) == 0 || len(p.needles) > maxSpelled || e.String() == "iso-2022-jp" { // whose codes depend on a mode
		return nil
	}
	table := newCodeTable(e)
	var all []string
	for _, needle := range p.needles {
		starts := []string{""}
		for _, r := range needle {
			codes := p.codesOf(r, e, table)
			if len(codes) == 0 || len(starts)*len(codes) > maxSpellings {
				break
			}
			var longer []string
			for _, start := range starts {
				for _, code := range codes {
					longer = append(longer, start+code)
				}
			}
			starts = longer
		}
		if starts[0] == "" {
			return nil
		}
		all = append(all, starts...)
	}
	return p.compileFinder(all, kernel.UTF8, false)
}

// codesOf returns the stored forms that match r, or nil if they cannot be listed.
func (p *Pattern) codesOf(r rune, e charset.Encoding, table codeTable) []string {
	// U+FFFD stands for any bad code, and Big5 has single codes for pairs of the others.
	if slices.Contains([]rune{utf8.RuneError, 'Ê', 'ê', 0x0304, 0x030C}, r) {
		return nil
	}
	chars := []rune{r}
	if p.foldNeedles {
		chars = text.Orbit(chars, r)
	}
	var codes []string
	for _, char := range chars {
		if code, ok := e.Encode(string(char)); ok {
			codes = append(codes, string(code))
		}
		codes = table.appendCodes(codes, char)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// A codeTable holds a code page's codes of up to three bytes and, line for line, their text.
type codeTable struct {
	codes []string
	text  []byte
}

func newCodeTable(e charset.Encoding) codeTable {
	var t codeTable
	if e.SelfSynchronizing() {
		return t
	}
	prefixes := []string{""}
	if e.String() == "euc-jp" {
		prefixes = append(prefixes, "\x8F")
	}
	var stored []byte
	for _, prefix := range prefixes {
		for lead := 0x80; lead <= 0xFF; lead++ {
			// The space ends a code that would otherwise take the newline with it.
			stored = append(append(stored, prefix...), byte(lead), ' ', '\n')
			for trail := 0x40; trail <= 0xFE; trail++ {
				stored = append(append(stored, prefix...), byte(lead), byte(trail), ' ', '\n')
			}
		}
	}
	return codeTable{codes: strings.Split(string(stored), " \n"), text: e.AppendUTF8([]byte{'\n'}, stored)}
}

func (t codeTable) appendCodes(codes []string, r rune) []string {
	line, text, want := 0, t.text, []byte("\n"+string(r)+" \n")
	for at := bytes.Index(text, want); at >= 0; at = bytes.Index(text, want) {
		line += bytes.Count(text[:at], want[:1])
		codes, line, text = append(codes, t.codes[line]), line+1, text[at+1:]
	}
	return codes
}
