package loose

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/text"
)

//go:generate go run ../../dev/gen/loose

// folds has a line of UTF-8 for each character that is a mark or is not its own key: "m" for a
// mark or else "=", the character, and its keys. Then come lines of "+", a key, and the two
// that compose to it.
//
//go:embed folds.bin
var folds string

// An entry says how a character folds. Zero is for one that is its own key.
type entry uint32

const (
	valueMask entry = 1<<21 - 1 // its key or, with several, the place of its keys
	mapped    entry = 1 << (20 + iota)
	several
	ignorable
	composer // it may make another key of the one before it
	mark
	escape // it may start a colour code

	// contextual is for the characters that are not simply one key, wherever they stand.
	contextual = several | ignorable | composer | escape
)

// A table holds the entries of all characters.
type table struct {
	pageOf     [utf8.MaxRune>>8 + 1]uint8
	pages      [][256]entry // the first is empty
	expansions [][]rune
	composed   map[[2]rune]rune
	parts      map[rune][2]rune // the inverse
	irregular  []rune           // the characters that case folding alone does not turn into their key
}

var loadTable = sync.OnceValue(func() *table {
	t := &table{pages: make([][256]entry, 1, 1<<8), composed: map[[2]rune]rune{}, parts: map[rune][2]rune{}}
	var room [32]rune
	for line := range strings.Lines(folds) {
		runes := room[:0]
		for _, r := range line[1 : len(line)-1] {
			runes = append(runes, r)
		}
		if line[0] != '+' {
			t.add(runes[0], runes[1:], line[0] == 'm')
			continue
		}
		pair := [2]rune(runes[1:])
		t.composed[pair], t.parts[runes[0]] = runes[0], pair
		t.flag(pair[1], composer)
	}
	for jamo := rune(firstVowel); jamo < noFinal+finals; jamo++ {
		if jamo < firstVowel+vowels || jamo > noFinal {
			t.flag(jamo, composer)
		}
	}
	for _, r := range t.irregular { // such as the half-width voicing mark
		if e := t.entry(r); e&mapped != 0 {
			*t.slot(r) |= t.entry(e.key(r)) & composer
		}
	}
	t.flag(esc, escape)
	return t
})

func (t *table) add(r rune, keys []rune, isMark bool) {
	switch len(keys) {
	case 0:
		t.flag(r, ignorable)
	case 1:
		*t.slot(r) = mapped | entry(keys[0])
		if text.Fold(r) != text.Fold(keys[0]) {
			t.irregular = append(t.irregular, r)
		}
	default:
		t.flag(r, several|entry(len(t.expansions)))
		t.expansions = append(t.expansions, slices.Clone(keys))
	}
	if isMark {
		*t.slot(r) |= mark
	}
}

// flag adds one of the contextual flags to the entry of r.
func (t *table) flag(r rune, e entry) {
	slot := t.slot(r)
	if *slot&contextual == 0 {
		t.irregular = append(t.irregular, r)
	}
	*slot |= e
}

func (t *table) slot(r rune) *entry {
	if t.pageOf[r>>8] == 0 {
		t.pageOf[r>>8], t.pages = uint8(len(t.pages)), t.pages[:len(t.pages)+1]
	}
	return &t.pages[t.pageOf[r>>8]][byte(r)]
}

func (t *table) entry(r rune) entry {
	if page := uint32(r) >> 8; page < uint32(len(t.pageOf)) {
		return t.pages[t.pageOf[page]][byte(r)]
	}
	return 0
}

// key returns that of r, whose entry e is not for several.
func (e entry) key(r rune) rune {
	if e&mapped != 0 {
		return rune(e & valueMask)
	}
	return r
}

func (t *table) appendKeys(dst []rune, r rune, e entry) []rune {
	if e&several != 0 {
		return append(dst, t.expansions[e&valueMask]...)
	}
	return append(dst, e.key(r))
}

// A syllable of Hangul is an initial, a vowel and perhaps a final (Unicode, section 3.12).
const (
	firstSyllable, firstInitial, firstVowel, noFinal = 0xAC00, 0x1100, 0x1161, 0x11A7
	initials, vowels, finals                         = 19, 21, 28
)

func within(r, first, count rune) bool { return first <= r && r < first+count }

// compose returns the key that a and b make together.
func (t *table) compose(a, b rune) (rune, bool) {
	switch {
	case within(a, firstInitial, initials) && within(b, firstVowel, vowels):
		return firstSyllable + ((a-firstInitial)*vowels+b-firstVowel)*finals, true
	case within(a, firstSyllable, initials*vowels*finals) && (a-firstSyllable)%finals == 0 && within(b, noFinal+1, finals-1):
		return a + b - noFinal, true
	}
	key, ok := t.composed[[2]rune{a, b}]
	return key, ok
}

// split is the inverse of compose.
func (t *table) split(key rune) (a, b rune, ok bool) {
	switch n := key - firstSyllable; {
	case !within(key, firstSyllable, initials*vowels*finals):
		pair, ok := t.parts[key]
		return pair[0], pair[1], ok
	case n%finals != 0:
		return key - n%finals, noFinal + n%finals, true
	default:
		return firstInitial + n/finals/vowels, firstVowel + n/finals%vowels, true
	}
}
