package main

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

const western, central = "de fr es pt it sv da fi nl ca", "pl cs sk hu ro hr sl"

// groups gives, for each kind of script, rows of locales and the pages they are stored in.
var groups = []struct {
	name string
	rows [][2]string
}{
	{"Western", [][2]string{{western, "1252 iso-8859-15"}}},
	{"other Latin", [][2]string{{central, "1250 iso-8859-2"}, {"tr", "1254"}, {"lt lv et", "1257"}}},
	{"DOS and Mac Latin", [][2]string{{western, "850 macintosh"}, {"de sv", "437"}, {central, "852"}}},
	{"Cyrillic", [][2]string{{"ru", "1251 866 koi8-r iso-8859-5"}, {"uk", "1251 koi8-u"}, {"bg sr", "1251 iso-8859-5"}}},
	{"other alphabets", [][2]string{
		{"el", "1253 iso-8859-7"}, {"he", "1255 iso-8859-8"}, {"ar", "1256 iso-8859-6"}, {"fa", "1256"}, {"th", "874"},
	}},
	{"East Asian", [][2]string{{"ja", "shift_jis euc-jp"}, {"zh_CN", "gbk"}, {"zh_TW", "big5"}, {"ko", "euc-kr"}}},
}

type sample struct {
	group, source string
	page          charset.Encoding
	stored        []byte
}

func (s sample) readBy(page charset.Encoding) bool {
	return bytes.Equal(page.AppendUTF8(nil, s.stored), s.page.AppendUTF8(nil, s.stored))
}

func loadSamples(folder string) (files, lines []sample, err error) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, g := range groups {
		for _, row := range g.rows {
			for locale := range strings.FieldsSeq(row[0]) {
				paths, _ := filepath.Glob(filepath.Join(folder, locale, "*"))
				for _, path := range paths {
					text, err := os.ReadFile(path)
					if err != nil {
						return nil, nil, err
					}
					from := sample{group: g.name, source: locale + "/" + filepath.Base(path)}
					files = appendStored(files, from, string(text), row[1])
					for _, line := range pickLines(string(text), random) {
						lines = appendStored(lines, from, line, row[1])
					}
				}
			}
		}
	}
	return files, lines, nil
}

var standIns = strings.NewReplacer("ș", "ş", "ț", "ţ", "Ș", "Ş", "Ț", "Ţ", "ی", "ي")

// appendStored adds text in each of the pages, with "?" for what a page lacks.
// What is then valid UTF-8 needs no detection, and is left out.
func appendStored(samples []sample, s sample, text, pages string) []sample {
	text = standIns.Replace(text)
	for label := range strings.FieldsSeq(pages) {
		s.page, _ = charset.Lookup(label)
		s.stored = nil
		for _, r := range text {
			code, ok := s.page.Encode(string(r))
			if !ok {
				code = []byte{'?'}
			}
			s.stored = append(s.stored, code...)
		}
		if !utf8.Valid(s.stored) {
			samples = append(samples, s)
		}
	}
	return samples
}

const linesPerFile, wordsPerLine = 4, 5

var (
	markup = regexp.MustCompile(`<[^>]*>|\\f[A-Z]`)
	// Where words are not spaced, two Han or kana or four Thai letters count as one.
	word = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}]{1,2}|\p{Thai}{1,4}|[^\s\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]+`)
)

// pickLines returns some runs of five words that hold a letter beyond ASCII.
func pickLines(text string, random *rand.Rand) []string {
	var all []string
	for line := range strings.Lines(markup.ReplaceAllString(text, "")) {
		for words := range slices.Chunk(word.FindAllStringIndex(line, -1), wordsPerLine) {
			run := line[words[0][0]:words[len(words)-1][1]]
			if len(words) == wordsPerLine && strings.ContainsFunc(run, func(r rune) bool { return r >= utf8.RuneSelf && unicode.IsLetter(r) }) {
				all = append(all, run)
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(len(all), linesPerFile)]
}
