// Package disguise spells a needle in the ways that programs hide text: base64,
// hexadecimal, escapes, defanged addresses and decomposed accents. Each spelling is a Perl regular
// expression, so that case and separators cost no list of variants. For a long
// list of needles they are written out only where the text calls for them.
package disguise

import (
	"fmt"
	"slices"
	"strings"
	"sync"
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
	Defanged

	All = NFD | Escapes | Hex | Base64 | Defanged
)

// Names lists what Parse takes, in the order of the constants.
const Names = "nfd escapes hex base64 defanged all"

// Parse reads a comma-separated list of names.
func Parse(list string) (set Set, err error) {
	for name := range strings.SplitSeq(list, ",") {
		name = strings.ToLower(strings.TrimSpace(name))
		switch i := slices.Index(strings.Fields(Names), name); {
		case name == "all":
			set = All
		case i < 0:
			return 0, fmt.Errorf("unknown spelling %q; want %s", name, strings.ReplaceAll(Names, " ", ", "))
		default:
			set |= 1 << i
		}
	}
	return set, nil
}

// Options say how needles are spelled.
type Options struct {
	Set  Set
	Fold bool
	// Word and Line apply where the needle's letters stand as they are.
	Word, Line bool
}

// A kind is the index in Kinds of a way to write a needle.
type kind int

const (
	plain kind = iota
	nfd
	defanged
	escapes
	hexadecimal
	radix64
)

// Kinds names the ways to write a needle. Of those that match at one place, the first counts.
var Kinds = [...]string{"plain", "nfd", "defanged", "escapes", "hex", "base64"}

// askedBy holds the disguise that asks for each kind.
var askedBy = [len(Kinds)]Set{nfd: NFD, defanged: Defanged, escapes: Escapes, hexadecimal: Hex, radix64: Base64}

// A Spelling is the pattern for all of one kind of ways to write a needle.
type Spelling struct{ Name, Pattern string }

// Spell returns the needle itself and its spellings. Some go on over line endings; see Set.Wraps.
func Spell(needle string, how Options) (spellings []Spelling) {
	for k, name := range Kinds {
		if pattern := how.pattern(needle, kind(k)); pattern != never {
			spellings = append(spellings, Spelling{name, pattern})
		}
	}
	return spellings
}

// never is the pattern for a kind that is not asked for, or adds nothing.
const never = "(*F)"

// forms returns the needle and, under NFD, its other normal forms.
func (o Options) forms(needle string) []string {
	forms := []string{needle}
	for _, normal := range [...]norm.Form{norm.NFC, norm.NFD} {
		if o.Set&NFD != 0 && utf8.ValidString(needle) && !normal.IsNormalString(needle) {
			forms = append(forms, normal.String(needle))
		}
	}
	return slices.Compact(forms)
}

// hiddenForms returns what may be in disguise: the forms and, under Defanged, the addresses
// that they stand for.
func (o Options) hiddenForms(needle string) []string {
	forms := o.forms(needle)
	for _, form := range forms {
		if o.Set&Defanged != 0 {
			if address := refanging.applyTo(form); address != form {
				forms = append(forms, address)
			}
		}
	}
	return forms
}

// asInJIS returns a needle with its signs as Japanese pages decode them. A search across lines
// has one pattern for lines in all pages, so that must spell both.
func asInJIS(needle string) string { return shiftJIS().Normalize(needle) }

var shiftJIS = sync.OnceValue(func() charset.Encoding {
	page, _ := charset.Lookup("shift_jis")
	return page
})

// pattern returns the pattern for a needle's spellings of one kind.
func (o Options) pattern(needle string, k kind) string {
	if k != plain && (o.Set&askedBy[k] == 0 || needle == "" || !utf8.ValidString(needle)) {
		return never
	}
	var legible, ways []string
	forms := o.hiddenForms(needle)
	for _, form := range forms {
		legible = append(legible, literal(form, o.Fold))
	}
	normal := len(o.forms(needle))
	switch k {
	case plain:
		return o.bounded(slices.Compact([]string{legible[0], literal(asInJIS(needle), o.Fold)}))
	case nfd:
		return o.bounded(legible[1:normal])
	case defanged:
		for _, form := range forms[:normal] {
			if way := defangedOrNot(refanging.applyTo(form), o.Fold); !slices.Contains(legible[:normal], way) {
				ways = append(ways, way)
			}
		}
		return o.bounded(ways)
	}
	for _, form := range forms {
		for _, way := range o.disguised(form, k) {
			if !slices.Contains(ways, way) && !slices.Contains(legible, way) {
				ways = append(ways, way)
			}
		}
	}
	if k == escapes && (o.Word || o.Line) { // text with nothing escaped must not get past these
		return "(?!" + anyOf(legible) + ")" + anyOf(ways)
	}
	return strings.Join(ways, "|")
}

// bounded returns the pattern for any of some ways to write a needle, under Word and Line.
func (o Options) bounded(ways []string) string {
	switch {
	case len(ways) == 0:
		return never
	case o.Line:
		return "^" + anyOf(ways) + "$"
	case o.Word:
		return `(?<!\w)` + anyOf(ways) + `(?!\w)`
	}
	return strings.Join(ways, "|")
}

// disguised returns the patterns for one form of a needle as escapes, hex or base64.
func (o Options) disguised(form string, k kind) (ways []string) {
	letters := caseVariants(form, o.Fold)
	if k == escapes {
		return append(escaped(letters), escapedBytes(form, letters)...)
	}
	var broken []string
	for _, e := range hiddenEncodings {
		stored := letters.stored(e)
		if k == hexadecimal {
			ways = append(ways, inHex(stored, ""), inHex(stored, regSeparator))
			continue
		}
		for phase := range 3 {
			cases := stored
			if tooMany(stored, phase) {
				cases = caseVariants(form, false).stored(e)
			}
			parts := inBase64(cases, phase)
			ways, broken = append(ways, joinIntact(parts)), append(broken, wrapped(parts, lineBreak))
		}
	}
	if broken != nil {
		ways = append(ways, inWrappedLine()+anyOf(broken))
	}
	return ways
}

// hiddenEncodings are those of the bytes that hex and base64 hide.
var hiddenEncodings = [...]charset.Encoding{charset.UTF8, charset.UTF16LE}

// Warnings returns what the user should know about a needle's spellings.
func Warnings(needle string, how Options) (warnings []string) {
	if how.Set&Base64 == 0 || needle == "" || !utf8.ValidString(needle) {
		return nil
	}
	// The cases of ASCII never come to too many.
	if how.Fold && utf8.RuneCountInString(needle) < len(needle) && slices.ContainsFunc(how.forms(needle), hasTooManyCases) {
		warnings = append(warnings, fmt.Sprintf("%q has too many spellings in base64; it is sought there only in the case given", needle))
	}
	if len(needle) < beyondChance {
		warnings = append(warnings, fmt.Sprintf("%q is too short to be told from chance in base64", needle))
	}
	return warnings
}

func hasTooManyCases(form string) bool {
	letters := caseVariants(form, true)
	return slices.ContainsFunc(hiddenEncodings[:], func(e charset.Encoding) bool {
		stored := letters.stored(e)
		return tooMany(stored, 0) || tooMany(stored, 1) || tooMany(stored, 2)
	})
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
