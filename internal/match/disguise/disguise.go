// Package disguise spells a needle in the ways that programs hide text: base64,
// hexadecimal, escapes and decomposed accents. Each spelling is a Perl regular
// expression, so that case and separators cost no list of variants.
package disguise

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text"
)

// A Set is some of the disguises.
type Set uint8

// The disguises.
const (
	NFD Set = 1 << iota
	Escapes
	Hex
	Base64
)

// Names lists what Parse takes, in the order of the constants.
const Names = "nfd escapes hex base64 all"

// Parse reads a comma-separated list of names.
func Parse(list string) (set Set, err error) {
	for name := range strings.SplitSeq(list, ",") {
		name = strings.ToLower(strings.TrimSpace(name))
		switch i := slices.Index(strings.Fields(Names), name); {
		case name == "all":
			set = NFD | Escapes | Hex | Base64
		case i < 0:
			return 0, fmt.Errorf("unknown spelling %q; want %s", name, strings.ReplaceAll(Names, " ", ", "))
		default:
			set |= 1 << i
		}
	}
	return set, nil
}

// A Spelling is one way to write a needle.
type Spelling struct {
	Name    string // "plain", or that of its disguise
	Pattern string
	// Legible says that the needle's letters stand as they are, so that it
	// makes sense to ask for a whole word or line.
	Legible bool
	// Wraps says that a match may go on over a line ending.
	Wraps bool
}

// Spell returns the needle itself and its spellings in set, in any case if fold
// is set, and what the user should know about them.
func Spell(needle string, set Set, fold bool) (spellings []Spelling, warnings []string) {
	add := func(s Spelling) {
		if !slices.ContainsFunc(spellings, func(other Spelling) bool { return other.Pattern == s.Pattern }) {
			spellings = append(spellings, s)
		}
	}
	add(Spelling{Name: "plain", Pattern: literal(needle, fold), Legible: true})
	if needle == "" || !utf8.ValidString(needle) {
		return spellings, nil
	}
	forms := []string{needle}
	if set&NFD != 0 {
		forms = append(forms, norm.NFC.String(needle), norm.NFD.String(needle))
	}
	for _, form := range forms {
		add(Spelling{Name: "nfd", Pattern: literal(form, fold), Legible: true})
		letters := caseVariants(form, fold)
		if set&Escapes != 0 {
			for _, pattern := range escaped(letters) {
				add(Spelling{Name: "escapes", Pattern: pattern})
			}
		}
		for _, e := range [...]charset.Encoding{charset.UTF8, charset.UTF16LE} {
			if set&Hex != 0 {
				add(Spelling{Name: "hex", Pattern: inHex(letters.stored(e), "")})
				add(Spelling{Name: "hex", Pattern: inHex(letters.stored(e), regSeparator), Wraps: true})
			}
			for phase := 0; set&Base64 != 0 && phase < 3; phase++ {
				pattern, few := inBase64(letters.stored(e), phase)
				if !few {
					pattern, _ = inBase64(caseVariants(form, false).stored(e), phase)
					warnings = append(warnings, fmt.Sprintf("%q has too many spellings in base64; it is sought there only in the case given", needle))
				}
				add(Spelling{Name: "base64", Pattern: pattern})
			}
		}
	}
	if set&Base64 != 0 && len(needle) < beyondChance {
		warnings = append(warnings, fmt.Sprintf("%q is too short to be told from chance in base64", needle))
	}
	return spellings, slices.Compact(warnings)
}

// beyondChance is the fewest bytes that a megabyte of base64 would hardly hold by accident.
const beyondChance = 4

// letters is a needle, with the ways to write each of its characters.
type letters [][]string

func caseVariants(needle string, fold bool) (l letters) {
	for _, r := range needle {
		variants := []string{string(r)}
		for _, other := range text.Orbit(nil, r)[1:] {
			// The few cases of another length, such as the Kelvin sign, would shift all that follows.
			if fold && utf8.RuneLen(other) == utf8.RuneLen(r) {
				variants = append(variants, string(other))
			}
		}
		l = append(l, variants)
	}
	return l
}

// stored returns the letters as the bytes that e stores.
func (l letters) stored(e charset.Encoding) letters {
	return l.each(func(letter string) []string {
		stored, _ := e.Encode(letter) // it is valid, and e is Unicode
		return []string{string(stored)}
	})
}

// each replaces each way to write a letter by what spell makes of it.
func (l letters) each(spell func(letter string) []string) letters {
	spelled := make(letters, len(l))
	for i, variants := range l {
		for _, variant := range variants {
			spelled[i] = append(spelled[i], spell(variant)...)
		}
	}
	return spelled
}

// join returns the pattern for letters that are patterns, with a separator between them.
func (l letters) join(separator string) string {
	parts := make([]string, len(l))
	for i, variants := range l {
		parts[i] = anyOf(variants)
	}
	return strings.Join(parts, separator)
}

func anyOf(patterns []string) string {
	if len(patterns) == 1 {
		return patterns[0]
	}
	return "(?:" + strings.Join(patterns, "|") + ")"
}

// literal returns the pattern for s itself.
func literal(s string, fold bool) string {
	var pattern strings.Builder
	for _, b := range []byte(s) {
		if strings.IndexByte(`\^$.|?*+()[]{}`, b) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(b)
	}
	if fold {
		return "(?i:" + pattern.String() + ")"
	}
	return pattern.String()
}
