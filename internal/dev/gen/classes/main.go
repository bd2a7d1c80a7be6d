// Command classes writes package legible's table of the class of each UTF-16 unit.
package main

import (
	"log"
	"os"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/u16find/u16find/internal/encoding/legible"
)

func main() {
	common := commonSyllables()
	var numbers []byte
	var classes [][3]byte
	for r := range rune(1 << 16) {
		script, cost := price(r)
		if c, ok := common[r]; ok {
			cost = c
		}
		class := [3]byte{byte(script), byte(grade(cost)), byte(cost)}
		if !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
		numbers = append(numbers, byte(slices.Index(classes, class)))
	}
	for _, class := range classes {
		numbers = append(numbers, class[:]...)
	}
	if err := os.WriteFile("classes.bin", numbers, 0o644); err != nil {
		log.Fatal(err)
	}
}

func grade(cost legible.Cost) legible.Grade {
	switch {
	case cost <= everyday:
		return legible.Everyday
	case cost == control, cost == invalid:
		return legible.Invalid
	}
	return legible.Rare
}

func price(r rune) (legible.Script, legible.Cost) {
	in := ranges[sort.Search(len(ranges), func(i int) bool { return ranges[i].first > r })-1]
	switch {
	case r == '\n', r == '\r':
		return neutral, 8
	case r == '\t':
		return neutral, 15
	case r < ' ' && !legible.IsControl(byte(r)):
		return neutral, unusual
	case r >= 0x370 && r < 0x2000 && !unicode.IsGraphic(r):
		return unsorted, invalid
	case r == 0x0900, r == 0x0D00: // nearly unused, and a tab and a CR misread
		return unsorted, invalid
	case in.script == indic:
		return indic + legible.Script((r-0x900)>>7), in.cost
	}
	return in.script, in.cost
}

// commonSyllables prices the Han characters and Hangul syllables of everyday text.
// National standards put them in a first level of their own, which spares the
// project a corpus.
func commonSyllables() map[rune]legible.Cost {
	costs := map[rune]legible.Cost{}
	for _, level := range []struct {
		standard encoding.Encoding
		from, to int
		cost     legible.Cost
	}{
		{traditionalchinese.Big5, 0xA440, 0xC67E, everyday},
		{simplifiedchinese.GBK, 0xB0A1, 0xD7F9, 22},
		{japanese.EUCJP, 0xB0A1, 0xCFD3, 22},
		{korean.EUCKR, 0xB0A1, 0xC8FE, 22},
	} {
		for code := level.from; code <= level.to; code++ {
			if byte(code) < byte(level.from) { // a vendor's extension, not the standard
				continue
			}
			text, _ := level.standard.NewDecoder().Bytes([]byte{byte(code >> 8), byte(code)})
			if r, _ := utf8.DecodeRune(text); legible.IsSyllable(r) {
				costs[r] = level.cost
			}
		}
	}
	return costs
}
