// Train writes model.bin from the message catalogues (.mo files) under the
// folders named. docs/internals/codepage-model.md lists the ones behind the committed model.
//
// Usage:
//
//	go run ./internal/dev/codepage/train FOLDER... > internal/encoding/codepage/model.bin
package main

import (
	"fmt"
	"log"
	"math"
	"os"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

// A source is a language to learn.
type source struct {
	locales    string  // whose catalogues hold it
	pages      string  // in which it is written
	rarity     float64 // in bits, among text in code pages
	script     script
	reversed   bool // stored in visual order
	tonesApart bool // stored with a tone as a mark after its vowel
}

type script int

const (
	latin script = iota
	alphabetic
	eastAsian
)

const (
	western  = "1252 iso-8859-15 850 437 macintosh"
	central  = "1250 iso-8859-2 852"
	baltic   = "1257 iso-8859-13 iso-8859-4 775"
	cyrillic = "1251 866 iso-8859-5 x-mac-cyrillic 855"
)

// English comes first: the detector measures ASCII words against it. It also
// stands in for the languages of the pages that no other row names.
var sources = []source{
	{locales: "en", pages: western + " 858 iso-8859-3 iso-8859-10 iso-8859-14 x-user-defined"},
	{locales: "de", pages: western + " 858", rarity: 1},
	{locales: "fr", pages: western + " 863", rarity: 1},
	{locales: "es", pages: western, rarity: 1},
	{locales: "pt pt_BR", pages: "1252 iso-8859-15 850 macintosh 860", rarity: 1},
	{locales: "it", pages: western, rarity: 2},
	{locales: "nl", pages: "1252 iso-8859-15 850 macintosh", rarity: 3},
	{locales: "sv", pages: western, rarity: 3},
	{locales: "da nb", pages: "1252 iso-8859-15 850 macintosh 865", rarity: 3},
	{locales: "fi", pages: western, rarity: 3},
	{locales: "ca", pages: "1252 iso-8859-15 850", rarity: 4},
	{locales: "is", pages: "1252 850", rarity: 6},
	{locales: "pl", pages: central, rarity: 2},
	{locales: "cs", pages: central, rarity: 3},
	{locales: "sk", pages: central, rarity: 4},
	{locales: "hu", pages: central, rarity: 3},
	{locales: "ro", pages: central + " iso-8859-16", rarity: 4},
	{locales: "hr sl sr@latin", pages: central, rarity: 3},
	{locales: "tr", pages: "1254 857", rarity: 2},
	{locales: "lt", pages: baltic, rarity: 5},
	{locales: "lv", pages: baltic, rarity: 5},
	{locales: "et", pages: baltic + " 1252 iso-8859-15", rarity: 5},
	{locales: "vi", pages: "1258", rarity: 8, tonesApart: true},
	{locales: "ru", pages: cyrillic + " koi8-r koi8-u", script: alphabetic},
	{locales: "uk be", pages: cyrillic + " koi8-u", rarity: 3, script: alphabetic},
	{locales: "bg", pages: "1251 866 iso-8859-5 koi8-r", rarity: 4, script: alphabetic},
	{locales: "sr mk", pages: "1251 iso-8859-5 855", rarity: 5, script: alphabetic},
	{locales: "el", pages: "1253 iso-8859-7 737", rarity: 3, script: alphabetic},
	{locales: "he", pages: "1255 iso-8859-8 862", rarity: 3, script: alphabetic},
	{locales: "he", pages: "1255 iso-8859-8 862", rarity: 7, script: alphabetic, reversed: true},
	{locales: "ar", pages: "1256 iso-8859-6 720", rarity: 3, script: alphabetic},
	{locales: "fa", pages: "1256", rarity: 5, script: alphabetic},
	{locales: "th", pages: "874", rarity: 3, script: alphabetic},
	{locales: "ja", pages: "shift_jis euc-jp", rarity: 1, script: eastAsian},
	{locales: "zh_CN", pages: "gbk gb18030", script: eastAsian},
	{locales: "zh_TW", pages: "big5", rarity: 2, script: eastAsian},
	{locales: "zh_TW", pages: "gbk gb18030", rarity: 7, script: eastAsian},
	{locales: "ko", pages: "euc-kr", rarity: 2, script: eastAsian},
}

// pageRarity is, in bits, how much rarer a page is than its languages' usual one.
var pageRarity = map[string]float64{
	"iso-8859-15": 2, "850": 4, "437": 4.5, "macintosh": 6, "iso-8859-2": 1, "852": 4, "866": 2, "koi8-r": 2,
	"koi8-u": 3, "iso-8859-5": 5, "iso-8859-7": 1, "iso-8859-8": 1, "iso-8859-6": 3, "euc-jp": 1, "gb18030": 1,
	"iso-8859-13": 1, "iso-8859-4": 3, "iso-8859-16": 3, "x-mac-cyrillic": 5, "855": 6, "858": 5, "860": 5, "862": 5,
	"863": 6, "865": 5, "iso-8859-3": 5, "iso-8859-10": 5, "iso-8859-14": 5, "x-user-defined": 8,
	"720": 5, "737": 4, "775": 5, "857": 6.5,
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(folders []string) error {
	catalogues, err := findCatalogues(folders)
	if err != nil {
		return err
	}
	tallies := make([]*tally, len(sources))
	for i, s := range sources {
		if tallies[i], err = countText(s, catalogues); err != nil {
			return fmt.Errorf("%s: %w", s.locales, err)
		}
	}
	accents := accentCosts(tallies)
	var models []model.Model
	for i, s := range sources {
		l := learn(s, tallies[i], accents)
		for label := range strings.FieldsSeq(s.pages) {
			page, err := charset.Lookup(label)
			if err != nil {
				return err
			}
			models = append(models, l.modelFor(page, s.rarity+pageRarity[label]))
		}
	}
	_, err = os.Stdout.Write(model.Marshal(models))
	return err
}

func costOf(bits float64) model.Cost {
	return min(model.Cost(math.Round(bits*float64(model.Bit))), model.Impossible)
}
