// Loose writes folds.bin, the table of package loose, from Unicode's data as the
// standard library and x/text have it. The format is described in that package.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
	"golang.org/x/text/width"
)

func main() {
	if err := os.WriteFile("folds.bin", newFolder().table(), 0o644); err != nil {
		log.Fatal(err)
	}
}

const (
	shortI, tatweel    = 'й', '\u0640'
	voiced, semiVoiced = '\u3099', '\u309A'
)

// A folder works out the keys of characters.
type folder struct {
	collator *collate.Collator
	ascii    map[string]string // one or two letters, by their primary collation key
}

func newFolder() *folder {
	f := &folder{collator: collate.New(language.Und, collate.Loose), ascii: map[string]string{}}
	for a := 'a'; a <= 'z'; a++ {
		f.ascii[f.primary(string(a))] = string(a)
		for b := 'a'; b <= 'z'; b++ {
			f.ascii[f.primary(string(a)+string(b))] = string(a) + string(b)
		}
	}
	return f
}

func (f *folder) primary(s string) string {
	return string(f.collator.KeyFromString(new(collate.Buffer), s))
}

func (f *folder) table() []byte {
	var chars, pairs bytes.Buffer
	for r := range rune(unicode.MaxRune + 1) {
		if !unicode.IsGraphic(r) && !unicode.Is(unicode.Cf, r) {
			continue
		}
		keys := f.fold(string(r))
		kind := '='
		if unicode.IsMark(r) || keys == string(voiced) || keys == string(semiVoiced) {
			kind = 'm'
		}
		if keys != string(r) || kind == 'm' {
			fmt.Fprintf(&chars, "%c%c%s\n", kind, r, keys)
		}
		// Hangul is composed by arithmetic.
		if parts := []rune(norm.NFD.String(string(r))); keys == string(r) && len(parts) > 1 && !unicode.In(r, unicode.Hangul, unicode.Sk) {
			last := len(parts) - 1
			fmt.Fprintf(&pairs, "+%c%s%c\n", r, norm.NFC.String(string(parts[:last])), parts[last])
		}
	}
	return append(chars.Bytes(), pairs.Bytes()...)
}

// fold returns the keys of s, which are their own keys.
func (f *folder) fold(s string) string {
	for {
		var decomposed, simple strings.Builder
		for _, r := range s {
			decomposed.WriteString(decompose(r))
		}
		for _, r := range decomposed.String() {
			simple.WriteString(f.simplify(r))
		}
		keys := norm.NFC.String(simple.String())
		if keys == s {
			return s
		}
		s = keys
	}
}

// decompose is NFKD, but for the characters of which that would make something else.
func decompose(r rune) string {
	if unicode.Is(unicode.Hangul, r) && width.LookupRune(r).Kind() == width.EastAsianHalfwidth {
		return width.Fold.String(string(r))
	}
	parts := norm.NFKD.String(string(r))
	mark, afterSpace := strings.CutPrefix(parts, " ")
	switch {
	case mark == string(voiced) || mark == string(semiVoiced):
		return mark
	case unicode.ToLower(r) == shortI, // the one accented letter that the default collation sets apart
		afterSpace && mark != "",                              // an accent on its own is no space
		strings.HasPrefix(runenames.Name(r), "HANGUL LETTER"): // these stand alone, where jamo would join up
		return string(r)
	}
	return parts
}

// simplify returns the keys of a character that is decomposed.
func (f *folder) simplify(r rune) string {
	const toHiragana = 'あ' - 'ア'
	name := runenames.Name(r)
	switch {
	case isInvisible(r) || isAccent(r) || r == tatweel:
		return ""
	case r == 'ı': // whose capital is I
		return "i"
	case r == '〜': // Japanese pages have one code for each of these and its key
		return "~"
	case r == '‖':
		return "∥"
	case 'ァ' <= r && r <= 'ヶ' || r == 'ヽ':
		return string(r + toHiragana)
	case unicode.Is(unicode.Zs, r):
		return " "
	case unicode.Is(unicode.Dash, r):
		return "-"
	case r == 'ʼ' || r == '׳':
		return "'"
	case r == '״':
		return `"`
	case unicode.Is(unicode.Quotation_Mark, r) && r >= utf8.RuneSelf && !strings.Contains(name, "BRACKET"):
		if strings.Contains(name, "SINGLE") {
			return "'"
		}
		return `"`
	case unicode.Is(unicode.Cherokee, r): // which x/text folds back and forth
		return string(unicode.ToUpper(r))
	}
	// Strokes and ligatures such as ł and æ have no decomposition, but collate as their letters.
	if unicode.Is(unicode.Latin, r) && f.ascii[f.primary(string(r))] != "" {
		return f.ascii[f.primary(string(r))]
	}
	return cases.Fold().String(string(r))
}

// isInvisible is Default_Ignorable_Code_Point, derived as in DerivedCoreProperties.txt.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Cf, unicode.Variation_Selector) &&
		!unicode.In(r, unicode.White_Space, unicode.Prepended_Concatenation_Mark) &&
		(r < 0xFFF9 || r > 0xFFFB) && (r < 0x13430 || r > 0x13440)
}

// isAccent reports whether r is a mark that writers may leave out. In other scripts,
// marks are vowels and parts of letters.
func isAccent(r rune) bool {
	return unicode.IsMark(r) && r != voiced && r != semiVoiced &&
		unicode.In(r, unicode.Inherited, unicode.Cyrillic, unicode.Hebrew, unicode.Arabic, unicode.Syriac)
}
