package main

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

const (
	// unseenShare is the share of real text whose characters are spread by their
	// place in the code page, not by their count in the catalogues.
	unseenShare = 0.12

	// In bits: a byte that starts no pair, such as the first of three in EUC-JP,
	// and each half of a four-byte code in GB18030.
	loneByte, halfCode = 12, 16
	// privateCode is in bits. Such codes are rare, and fill whole rows that other pages use.
	privateCode = 28
)

func (l *language) wideTotal() float64 {
	total := 0.0
	for r, n := range l.tally.chars {
		if r >= utf8.RuneSelf {
			total += n
		}
	}
	return total
}

// zoneOf groups codes that are about equally common. The standards put their
// common characters in rows of their own, and later additions below trail 0xA1.
func zoneOf(code int) int {
	zone := code / model.Trails * 2
	if model.FirstTrail+code%model.Trails > 0xA0 {
		zone++
	}
	return zone
}

func (l *language) pairsFor(page charset.Encoding) *model.Pairs {
	pairs := new(model.Pairs)
	chars := make([]rune, len(pairs))
	var size, seen [0x100]float64
	allSeen := 0.0
	for code := range pairs {
		pairs[code] = byte(model.Impossible)
		stored := []byte{byte(0x80 + code/model.Trails), byte(model.FirstTrail + code%model.Trails)}
		if r, ok := oneChar(page, stored); ok {
			if unicode.Is(unicode.Co, r) {
				pairs[code] = byte(costOf(privateCode))
				continue
			}
			chars[code] = r
			size[zoneOf(code)]++
			if l.tally.chars[r] > 0 {
				seen[zoneOf(code)]++
				allSeen++
			}
		} else if _, ok := oneChar(page, append([]byte{0x81, '0'}, stored...)); ok {
			pairs[code] = byte(costOf(halfCode))
		}
	}
	total := l.wideTotal()
	for code, r := range chars {
		if r == 0 {
			continue
		}
		zone := zoneOf(code)
		p := (1-unseenShare)*l.tally.chars[r]/total + unseenShare*(seen[zone]/size[zone]+0.01)/allSeen
		if class, bits := l.classOf(r); class == narrowKana {
			p = math.Exp2(-bits - kanaStart/2)
		}
		pairs[code] = byte(costOf(-math.Log2(p)))
	}
	return pairs
}

func oneChar(page charset.Encoding, stored []byte) (rune, bool) {
	text := page.AppendUTF8(nil, stored)
	r, size := utf8.DecodeRune(text)
	return r, r != utf8.RuneError && size == len(text)
}

func startsPair(pairs *model.Pairs, lead int) bool {
	row := pairs[(lead-0x80)*model.Trails:][:model.Trails]
	return slices.Min(row) < byte(model.Impossible)
}
