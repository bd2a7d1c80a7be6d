package main

import (
	"maps"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

const (
	// ownShare is the least share of a language's text that makes a letter its own.
	ownShare = 4e-5
	// smoothing is the share of pairs taken to be unlike those in the catalogues.
	smoothing = 0.004

	// In bits: an ASCII letter among the 26, and a borrowed accent.
	anyLetter, borrowed = 4.2, 7
	// accentedCapital is in bits. In Greek, only the first letter of a word may be one.
	accentedCapital = 3
	// Half-width katakana are common in old files and absent from messages. In
	// bits: the first of a run, a further one, and one among them all.
	kanaStart, kanaNext, anyKana = 7, 0.4, 5.5
)

// A language is a source, learnt.
type language struct {
	source
	tally   *tally
	accents map[rune]float64
	own     map[rune]int // the classes of its letters
	learnt  *model.Language
}

// accentCosts returns the bits that each accented letter costs among those of all Latin languages.
func accentCosts(tallies []*tally) map[rune]float64 {
	shares, sum := map[rune]float64{}, 0.0
	for i, t := range tallies {
		weight := math.Exp2(-sources[i].rarity) / t.total()
		for r, n := range t.chars {
			if sources[i].script == latin && r >= utf8.RuneSelf && unicode.Is(unicode.Latin, r) {
				shares[r] += n * weight
				sum += n * weight
			}
		}
	}
	for r, share := range shares {
		shares[r] = min(-math.Log2(share/sum), rarestAccent)
	}
	return shares
}

const rarestAccent = 11

func learn(s source, t *tally, accents map[rune]float64) *language {
	l := &language{source: s, tally: t, accents: accents, own: map[rune]int{}}
	least := ownShare * t.total()
	for _, r := range slices.Sorted(maps.Keys(t.chars)) {
		own := false
		switch s.script {
		case latin:
			own = 'a' <= r && r <= 'z' || t.chars[r] >= least &&
				(unicode.Is(unicode.Latin, r) && unicode.IsLower(r) && r > 'º' || s.tonesApart && unicode.IsMark(r))
		case alphabetic: // with the punctuation of the script's own block
			own = 0x370 <= r && r < 0x1000 && t.chars[r] >= least/4
		}
		if own && asCapital(r) == r {
			l.own[r] = firstLetter + len(l.own)
		}
	}
	l.learnFollows()
	return l
}

// Greek in capitals has neither accents nor a final sigma. So that it reads as well
// as small letters do, a letter's forms share a class: each here is followed by its base.
var greekForms = []rune("άαέεήηίιόούυώωϊιϋυΐιΰυςσ")

// asCapital returns the small letter that r is the same as in capitals.
func asCapital(r rune) rune {
	if i := slices.Index(greekForms, r); i >= 0 {
		return greekForms[i|1]
	}
	return r
}

// formBits returns the cost of one of the language's letters among those of its class.
func (l *language) formBits(r rune) float64 {
	lower := unicode.ToLower(r)
	switch {
	case !slices.Contains(greekForms, lower) || r != lower && asCapital(lower) == lower:
		return 0
	case r != lower:
		return accentedCapital
	}
	all := 0.0
	for form, n := range l.tally.chars {
		if asCapital(form) == asCapital(r) {
			all += n
		}
	}
	return min(-math.Log2(l.tally.chars[r]/all), rarestAccent)
}

// classOf returns the class of r, and the bits that it costs within that.
func (l *language) classOf(r rune) (class int, bits float64) {
	lower := unicode.ToLower(r)
	if r == 'İ' && l.own['ı'] == 0 {
		lower = r
	}
	if class, ok := l.own[asCapital(lower)]; ok {
		return class, l.formBits(r)
	}
	if l.script == eastAsian && r >= utf8.RuneSelf {
		if 0xFF61 <= r && r <= 0xFF9F {
			return narrowKana, anyKana
		}
		return model.Wide, 0
	}
	if class, bits, ok := symbolClass(r); ok {
		return class, bits
	}
	if !unicode.Is(unicode.Latin, r) {
		return foreignLetter, 4
	}
	if r >= utf8.RuneSelf {
		accent, known := l.accents[lower]
		if !known {
			accent = rarestAccent
		}
		bits = borrowed + accent
	}
	if l.script != latin {
		return latinLetter, anyLetter + bits
	}
	base, _ := utf8.DecodeRuneInString(norm.NFD.String(string(lower)))
	base = unicode.ToLower(base)
	if base >= utf8.RuneSelf {
		base = 'o' // a letter such as ø or þ, which is built on no other
	}
	return l.own[base], bits
}

func (l *language) learnFollows() {
	n := firstLetter + len(l.own)
	pairs, rows, total := make([]float64, n*n), make([]float64, n), 0.0
	for pair, count := range l.tally.pairs {
		a, _ := l.classOf(pair[0])
		b, _ := l.classOf(pair[1])
		pairs[a*n+b] += count
		rows[a] += count
		total += count
	}
	learnt := func(a, b int) float64 {
		unseen := 10 + smoothing*rows[a]
		return -math.Log2((pairs[a*n+b] + unseen*max(rows[b]/total, 1e-4)) / (rows[a] + unseen))
	}
	l.learnt = &model.Language{Classes: n, Follows: make([]byte, n*n), Latin: l.script == latin}
	for a := model.Wide; a < n; a++ {
		for b := model.Wide; b < n; b++ {
			l.learnt.Follows[a*n+b] = byte(costOf(followBits(a, b, learnt)))
		}
	}
	l.learnt.Typical = costOf(l.typicalBits(learnt))
}

// followBits returns the cost of class b after class a.
func followBits(a, b int, learnt func(a, b int) float64) float64 {
	leaves, fromSymbol := symbolRules[a]
	enters, toSymbol := symbolRules[b]
	switch {
	case a == box && b == box:
		return boxAfterBox
	case a == narrowKana && b == narrowKana:
		return kanaNext
	case b == narrowKana:
		return kanaStart
	case toSymbol:
		return enters.entering(a)
	case fromSymbol:
		return leaves.leaving(b, learnt(space, b))
	case a == narrowKana:
		return learnt(model.Wide, b) + 1
	}
	return learnt(a, b)
}

// typicalBits returns the mean cost of a byte where the text is not ASCII.
func (l *language) typicalBits(learnt func(a, b int) float64) float64 {
	bits, bytes, wide := 0.0, 0.0, l.wideTotal()
	for pair, count := range l.tally.pairs {
		if pair[0] < utf8.RuneSelf && pair[1] < utf8.RuneSelf {
			continue
		}
		a, _ := l.classOf(pair[0])
		b, within := l.classOf(pair[1])
		if b == model.Wide {
			within = -math.Log2(l.tally.chars[pair[1]] / wide)
			bytes += count
		}
		bits += count * (followBits(a, b, learnt) + within)
		bytes += count
	}
	return min(bits/bytes, maxTypical)
}

// maxTypical keeps a language with few accents of its own from accepting any.
const maxTypical = 6

func (l *language) modelFor(page charset.Encoding, rarity float64) model.Model {
	m := model.Model{Page: page, Language: l.learnt, Prior: costOf(rarity), Class: new([256]byte), Detail: new([256]byte)}
	if page.MultiByte() {
		m.Pairs = l.pairsFor(page)
	}
	for b := 1; b < 256; b++ {
		r, _ := utf8.DecodeRuneInString(cedillas.Replace(string(page.AppendUTF8(nil, []byte{byte(b)}))))
		class, bits := l.classOf(r)
		if class == model.Wide && (r != utf8.RuneError || !startsPair(m.Pairs, b)) {
			class, bits = sign, loneByte
		}
		letterCase := model.Caseless
		switch {
		case class < firstLetter && class != latinLetter && class != foreignLetter:
		case unicode.IsUpper(r):
			letterCase = model.Upper
		case unicode.IsLower(r) && r != 'ß': // which also stands among capitals
			letterCase = model.Lower
		}
		m.Class[b], m.Detail[b] = byte(class), model.Detail(letterCase, costOf(bits))
	}
	return m
}
