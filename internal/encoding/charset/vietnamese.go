package charset

import (
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// Windows-1258 has no room for most Vietnamese vowels with a tone, and stores the
// tone as a mark after the vowel. It is decoded to composed text, which is what
// people type and what Vietnamese in Unicode nearly always is.
const (
	// toneMarks holds the bytes for grave, acute, tilde, hook above and dot below.
	toneMarks = "\xCC\xEC\xDE\xD2\xF2"
	// vowels holds each vowel, followed by its composition with each of the toneMarks.
	vowels = "aàáãảạăằắẵẳặâầấẫẩậeèéẽẻẹêềếễểệiìíĩỉị" +
		"oòóõỏọôồốỗổộơờớỡởợuùúũủụưừứữửựyỳýỹỷỵ" +
		"AÀÁÃẢẠĂẰẮẴẲẶÂẦẤẪẨẬEÈÉẼẺẸÊỀẾỄỂỆIÌÍĨỈỊ" +
		"OÒÓÕỎỌÔỒỐỖỔỘƠỜỚỠỞỢUÙÚŨỦỤƯỪỨỮỬỰYỲÝỸỶỴ"
)

// splitTone returns the vowel and the byte of the mark that r is composed of.
func splitTone(r rune) (vowel rune, mark byte, ok bool) {
	if r < 'À' || 'ư' < r && r < 'Ạ' || r > 'ỹ' {
		return 0, 0, false
	}
	place := 0
	for _, char := range vowels {
		switch tone := place % (1 + len(toneMarks)); {
		case tone == 0:
			vowel = char
		case char == r:
			return vowel, toneMarks[tone-1], true
		}
		place++
	}
	return 0, 0, false
}

// composeVowels returns s with each Vietnamese vowel as one character.
func composeVowels(s string) string {
	const markLead = 0xCC // in UTF-8, of every mark that a vowel takes
	if strings.IndexByte(s, markLead) < 0 {
		return s
	}
	var composed strings.Builder
	for s != "" {
		end := norm.NFC.NextBoundaryInString(s, true)
		letter := norm.NFC.String(s[:end])
		if r, _ := utf8.DecodeRuneInString(letter); !strings.ContainsRune(vowels, r) {
			letter = s[:end]
		}
		composed.WriteString(letter)
		s = s[end:]
	}
	return composed.String()
}

// A toneTable decodes windows-1258. It is a stateless transform.Transformer.
type toneTable struct {
	transform.NopResetter
	tones [256]uint8     // one more than a byte's place in toneMarks, or zero
	chars [256][8]packed // by byte, and by the tone of the next; zero where the two do not compose
}

var tones = sync.OnceValue(func() *toneTable {
	t := new(toneTable)
	for b, char := range &windows1258.byteTable().chars {
		t.chars[b][0] = char
		t.tones[b] = uint8(strings.IndexByte(toneMarks, byte(b)) + 1)
	}
	for _, r := range vowels {
		if vowel, mark, ok := splitTone(r); ok {
			b, _ := windows1258.runeTable().find(vowel)
			t.chars[b][t.tones[mark]] = pack(r)
		}
	}
	return t
})

// Transform converts as much of src as fits in dst. It holds back a last vowel
// until it is known what follows.
func (t *toneTable) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		forms := &t.chars[src[read]]
		char, size := forms[0], 1
		if read+1 == len(src) {
			if !atEOF && forms[1] != 0 {
				return written, read, transform.ErrShortSrc
			}
		} else if tone := t.tones[src[read+1]] & 7; tone != 0 && forms[tone] != 0 {
			char, size = forms[tone], 2
		}
		if !char.put(dst[written:]) {
			return written, read, transform.ErrShortDst
		}
		written, read = written+char.len(), read+size
	}
	return written, read, nil
}
